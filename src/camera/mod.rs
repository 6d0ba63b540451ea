//! A camera that follows something, with a dead zone, easing and shake.
//!
//! ```
//! use keyblit::camera::Follow;
//! use keyblit::{Canvas, Image, Tick, Vec2};
//!
//! let follow = Follow::at((100.0, 80.0)).with_dead_zone((32.0, 24.0)).with_easing(0.1);
//!
//! fn update(follow: &mut Follow, tick: &Tick, hero: Vec2) {
//!     follow.update(tick, hero);
//! }
//!
//! fn draw(follow: &Follow, canvas: &mut Canvas, hero: &Image) {
//!     canvas.with_camera(follow.camera(canvas), |canvas| {
//!         canvas.sprite(hero, follow.target(canvas)).centered();
//!     });
//! }
//! ```

mod axis;
mod follow;
mod shake;
#[cfg(test)]
mod tests;

pub use follow::Follow;
pub use shake::Shake;
