//! Named actions over keys, buttons and sticks, which the player can rebind and the game can save.
//!
//! ```
//! use keyblit::controls::Controls;
//! use keyblit::{Key, PadButton, Tick, Vec2};
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Act {
//!     Left,
//!     Right,
//!     Jump,
//! }
//!
//! fn start(tick: &mut Tick) -> Controls<Act> {
//!     let mut controls = Controls::new()
//!         .with(Act::Left, (Key::A, PadButton::StickLeft))
//!         .with(Act::Right, (Key::D, PadButton::StickRight))
//!         .with(Act::Jump, (Key::Space, PadButton::South));
//!     controls.load(tick, "controls");
//!     controls
//! }
//!
//! fn steer(tick: &Tick, controls: &Controls<Act>, velocity: &mut Vec2) {
//!     velocity.x = 2.0 * controls.axis(tick, Act::Left, Act::Right);
//!     if controls.pressed(tick, Act::Jump) {
//!         velocity.y = -5.0;
//!     }
//! }
//! ```

mod bindings;
mod inputs;
mod play;
mod saving;

pub use bindings::{Action, Controls};
pub use inputs::{Device, Inputs};
