//! Carries out what a game asks of the clipboard, input methods, the pointer and gamepads' motors.
//! A replay gets none of it, since the answers are in its events.

use glam::Vec2;
use winit::event::DeviceEvent;

use super::Live;
use crate::game::{Game, PointerGrab, paste_events};
use crate::host::window::platform;

impl<G: Game> Live<G> {
    pub fn handle_device(&mut self, event: &DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = *event {
            self.shell.grab.mouse_moved_by(Vec2::new(x as f32, y as f32));
        }
    }

    /// Sends the coming tick the answers that have arrived.
    pub(super) fn answer_wishes(&mut self) {
        self.hear_input_method();
        self.keep_grab();
        let tick = &mut self.play.session.tick;
        self.shell.grab.report(tick);
        self.labels.report(tick);
        if let Some(text) = self.clipboard.take_pasted() {
            tick.pending.extend(paste_events(&text));
        }
    }

    /// Does what the last tick asked for once.
    pub(super) fn take_wishes(&mut self) {
        let wishes = &mut self.play.session.tick.wishes;
        if let Some(text) = wishes.copy.take().filter(|_| self.player_in_control) {
            self.clipboard.copy(text);
        }
        if std::mem::take(&mut wishes.paste) && self.player_in_control {
            self.clipboard.request_paste();
        }
        if let Some(icon) = wishes.icon.take() {
            self.shell.set_icon(icon);
        }
    }

    /// Keeps up what lasts, for as long as the player is at the controls.
    pub(super) fn keep_wishes(&mut self) {
        self.keep_grab();
        let tick = &self.play.session.tick;
        let caret = tick.wishes.ime_caret.filter(|_| self.player_in_control && !self.closed);
        if let Some(composes) = self.keyboard.allow_ime(caret.is_some()) {
            platform::allow_ime(&self.shell.window, composes);
        }
        self.shell.place_ime(caret, &tick.screen);
        #[cfg(feature = "gamepad")]
        {
            let is_playing = self.is_playing();
            let motors = |pad| if is_playing { tick.motors(pad) } else { (0.0, 0.0) };
            for (device, motors) in self.gamepads.pads.rumble(self.opened.elapsed(), motors) {
                self.gamepads.rumble(device, motors);
            }
        }
    }

    /// A browser's input method does not come through winit.
    pub(super) fn hear_input_method(&mut self) {
        for step in platform::take_ime_steps() {
            let events = self.keyboard.compose(&step);
            self.send(events);
        }
    }

    fn keep_grab(&mut self) {
        let wanted = if self.is_playing() { self.play.session.tick.wishes.grab } else { PointerGrab::Free };
        self.shell.want_grab(wanted);
    }

    fn is_playing(&self) -> bool {
        self.player_in_control && self.shell.state.focused && !self.closed
    }
}
