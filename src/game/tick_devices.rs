//! What a game gets only by asking: the clipboard, input methods, the mouse's motion, rumble and an icon.

use std::time::Duration;

use glam::Vec2;

use super::{Event, PointerGrab, Tick};
use crate::art::Image;
use crate::base::Rect;

/// The most characters of one paste. Each is an event, and a line of a replay.
const MAX_PASTED_CHARACTERS: usize = 65_536;

/// The clipboard and input methods.
impl Tick {
    /// Puts text on the system's clipboard. Replays and headless runs leave the clipboard alone.
    pub fn copy(&mut self, text: &str) {
        self.wishes.copy = Some(text.into());
    }

    /// Asks for the clipboard's text, which [`pasted`](Self::pasted) gives in a later tick.
    ///
    /// ```
    /// use keyblit::{Key, Tick};
    ///
    /// fn edit(tick: &mut Tick, name: &mut String) {
    ///     let command = [Key::ControlLeft, Key::SuperLeft];
    ///     if (tick.held(command) || tick.released(command)) && tick.pressed(Key::V) {
    ///         tick.request_paste();
    ///     }
    ///     name.push_str(tick.pasted());
    /// }
    /// ```
    pub fn request_paste(&mut self) {
        self.wishes.paste = true;
    }

    /// The clipboard's text in the one tick in which it arrives, and else nothing. It is cut at 65,536
    /// characters, and has no control characters but `\n` and `\t`.
    pub fn pasted(&self) -> &str {
        &self.controls.pasted
    }

    /// Lets the player type with an input method, as for Chinese and Japanese, until the next tick.
    /// Its list of candidates opens beside `caret`, the text cursor's logical rectangle.
    ///
    /// Call it on every tick while a text field is being edited, and only then: keys that an input
    /// method uses do not reach the game. Finished text arrives in [`text`](Self::text).
    pub fn allow_ime(&mut self, caret: impl Into<Rect>) {
        self.wishes.ime_caret = Some(caret.into());
    }

    /// The text that an input method has not finished yet. Show it underlined, at the text cursor.
    pub fn composing(&self) -> &str {
        &self.controls.composing
    }
}

/// The pointer's grab, rumble and the icon.
impl Tick {
    /// Keeps the pointer in the window, locks it, or frees it. Asking for the same again changes nothing.
    ///
    /// ```
    /// use keyblit::{PointerGrab, Tick};
    ///
    /// fn aim(tick: &mut Tick, angle: &mut f32) {
    ///     tick.set_pointer_grab(PointerGrab::Locked);
    ///     *angle += 0.005 * tick.locked_motion().x;
    /// }
    /// ```
    pub fn set_pointer_grab(&mut self, grab: PointerGrab) {
        if std::mem::replace(&mut self.wishes.grab, grab) != grab {
            self.controls.grabbed = grab != PointerGrab::Free;
        }
    }

    /// Whether the pointer is confined or locked. The system can refuse that or end it, as a browser
    /// does at Escape and a desktop at a loss of focus. The grab comes back with the focus or a click.
    pub fn pointer_grabbed(&self) -> bool {
        self.controls.grabbed
    }

    /// How far the mouse moved since the last tick, with y down, while the pointer is
    /// [locked](PointerGrab::Locked). The unit is the mouse's own, about a screen pixel.
    #[doc(alias("mouse delta", "relative motion"))]
    pub fn locked_motion(&self) -> Vec2 {
        self.controls.motion
    }

    /// Shakes the numbered gamepad for a stretch of game time, in place of its earlier rumble. `strong`
    /// is the slow motor and `weak` the fast one, each from 0 to 1. A pad without motors ignores it.
    pub fn rumble(&mut self, pad: u8, strong: f32, weak: f32, duration: Duration) {
        let strength = |wanted: f32| if wanted > 0.0 { wanted.min(1.0) } else { 0.0 };
        let end = self.time().saturating_add(duration);
        self.wishes.rumbles.insert(pad, ((strength(strong), strength(weak)), end));
    }

    /// Sets the icon of the window, or of a browser's tab. Wayland and macOS ignore it.
    pub fn set_icon(&mut self, icon: &Image) {
        self.wishes.icon = Some(icon.clone());
    }

    /// How a pad's strong and weak motors run from the last update until the next.
    pub(crate) fn motors(&self, pad: u8) -> (f32, f32) {
        // The clock has moved on since that update, and even the shortest rumble lasts a tick.
        let last_update = self.time().saturating_sub(self.delta()) + Duration::from_micros(1);
        let running = self.wishes.rumbles.get(&pad).filter(|&&(_, end)| last_update < end);
        running.map_or((0.0, 0.0), |&(strengths, _)| strengths)
    }
}

/// A clipboard's text as a game gets it.
pub(crate) fn paste_events(text: &str) -> impl Iterator<Item = Event> {
    let characters = text.chars().filter(|c| !c.is_control() || ['\n', '\t'].contains(c));
    characters.take(MAX_PASTED_CHARACTERS).map(Event::Paste)
}
