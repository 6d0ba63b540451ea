//! A test's stand-ins for the clipboard, an input method and a gamepad's motors.

use super::Harness;
use crate::base::Rect;
use crate::game::{Event, Game, paste_events};

/// The clipboard, input methods and rumble. The system's own are never touched.
impl<G: Game> Harness<G> {
    /// Puts text on the clipboard. The game gets it in the tick after it asks.
    pub fn set_clipboard(&mut self, text: &str) -> &mut Self {
        (self.clipboard, self.session.tick.wishes.copy) = (text.into(), None);
        self
    }

    /// What the game or the test last put on the clipboard.
    pub fn clipboard(&self) -> &str {
        self.session.tick.wishes.copy.as_deref().unwrap_or(&self.clipboard)
    }

    /// Replaces an input method's unfinished text. To finish it, compose `""` and
    /// [type](Self::type_text) the result.
    pub fn compose(&mut self, text: &str) -> &mut Self {
        self.send(Event::ComposingCleared).session.tick.pending.extend(text.chars().map(Event::Composing));
        self
    }

    /// Where the last tick had its text cursor, if it allowed input methods.
    pub fn ime_caret(&self) -> Option<Rect> {
        self.session.tick.wishes.ime_caret
    }

    /// How hard the last tick left the strong and the weak motor of the numbered gamepad running.
    pub fn rumble(&self, pad: u8) -> (f32, f32) {
        self.session.tick.motors(pad)
    }

    /// Does what the last tick asked. A replay brings its own answer.
    pub(super) fn serve_clipboard(&mut self) {
        if let Some(text) = self.session.tick.wishes.copy.take() {
            self.clipboard = text;
        }
        if std::mem::take(&mut self.session.tick.wishes.paste) && !self.session.is_replaying() {
            self.session.tick.pending.extend(paste_events(&self.clipboard));
        }
    }
}
