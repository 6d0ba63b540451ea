//! The game, its ticks and its input.

mod buttons;
mod clock;
mod devices;
mod event;
mod input;
mod input_state;
mod labels;
mod readback;
pub(crate) mod replay;
mod requests;
mod saved;
mod tick;
mod tick_devices;
mod tick_input;
mod tick_sound;
mod tick_window;
mod touch;
mod viewport;

pub use buttons::{Key, MouseButton, PadButton, Stick};
pub(crate) use clock::FixedStep;
pub(crate) use devices::Devices;
pub use event::Event;
pub use input::{Binding, Input};
pub use readback::Readback;
pub(crate) use replay::{Recorder, Replay};
pub use requests::PointerGrab;
pub use saved::Saved;
pub(crate) use saved::{SaveFolder, Store};
pub use tick::Tick;
pub(crate) use tick_devices::paste_events;
pub use touch::{Touch, TouchPhase};
pub use viewport::{Density, Scaling};
pub(crate) use viewport::{MAX_SCALE, Screen, Viewport};

use crate::base::Result;
use crate::canvas::Canvas;

/// A game: state that `update` changes and `draw` shows. Start it with [`run`](crate::run).
///
/// ```
/// use keyblit::{Canvas, Color, Game, Key, Tick};
///
/// struct Slider {
///     x: f32,
/// }
///
/// impl Game for Slider {
///     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
///         self.x += 2.0 * tick.axis(Key::Left, Key::Right);
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.rect((self.x, 8.0, 16.0, 4.0), Color::WHITE);
///     }
/// }
/// ```
pub trait Game: 'static {
    /// Plays one tick. An error ends the game, and [`run`](crate::run) returns it.
    fn update(&mut self, tick: &mut Tick) -> Result;

    /// Draws the game as it is now. This may run any number of times per tick, or not at all.
    fn draw(&self, canvas: &mut Canvas);

    /// Runs once after the last update, unless that failed or panicked. It is the last chance to save,
    /// and comes after a signal, a lost display or a failure of the GPU too.
    fn exit(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }
}

/// Lets a program choose among games while it runs.
impl<G: Game + ?Sized> Game for Box<G> {
    fn update(&mut self, tick: &mut Tick) -> Result {
        G::update(self, tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        G::draw(self, canvas);
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        G::exit(self, tick)
    }
}
