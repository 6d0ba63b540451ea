//! Cameras that follow, tweens, timers and fades.

mod camera;
mod easing;
mod motion;
