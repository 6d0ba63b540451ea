//! What the probes of windows and of browsers ask of the devices, each at a function key.

use keyblit::{Color, Image, Key, PointerGrab, Result, Tick};

#[derive(Default)]
pub struct Wishes {
    is_typing: bool,
}

impl Wishes {
    pub fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(Key::F1) {
            tick.copy("né\r\n日本");
        }
        let is_command = tick.held(Key::ControlLeft) || tick.released(Key::ControlLeft);
        if tick.pressed(Key::F2) || (is_command && tick.pressed(Key::V)) {
            tick.request_paste();
        }
        if tick.pressed(Key::F3) {
            tick.label(Key::W);
        }
        self.is_typing ^= tick.pressed(Key::F6);
        if self.is_typing {
            tick.allow_ime((10.0, 20.0, 1.0, 8.0));
        }
        let grabs =
            [(Key::F7, PointerGrab::Free), (Key::F8, PointerGrab::Confined), (Key::F9, PointerGrab::Locked)];
        for (key, grab) in grabs {
            if tick.pressed(key) {
                tick.set_pointer_grab(grab);
            }
        }
        if tick.pressed(Key::F10) {
            tick.set_icon(&Image::new(4, 4, Color::rgb(1, 2, 3))?);
        }
        Ok(())
    }
}
