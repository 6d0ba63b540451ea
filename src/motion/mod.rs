//! Easings, tweens, timers and fades.
//!
//! They are plain values. Lengths are in ticks, and each `update` is one tick, so whatever is not
//! updated is paused. The same calls give the same bits on every platform.
//!
//! ```
//! use keyblit::motion::{Ease, Timer, Tween};
//!
//! let mut height = Tween::new(0.0, 80.0, 30).with_ease(Ease::OutQuad);
//! let mut drip = Timer::every(5);
//! let mut drops = 0;
//! for _ in 0..15 {
//!     height.update();
//!     if drip.update() {
//!         drops += 1;
//!     }
//! }
//! assert_eq!((height.value(), drops), (60.0, 3));
//! ```

mod ease;
mod fade;
mod interpolated;
mod mix;
mod timer;
mod tween;

pub use ease::Ease;
pub use fade::Fade;
pub use interpolated::Interpolated;
pub use mix::Mix;
pub use timer::Timer;
pub use tween::Tween;
