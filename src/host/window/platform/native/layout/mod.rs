//! Asks the desktop what its keyboard layout has on each key.

#[cfg(target_os = "linux")]
mod x11;

use std::sync::mpsc::{self, Receiver, Sender};

use winit::event::KeyEvent;
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;

use crate::game::Key;
use crate::host::window::desktop::Desktop;
use crate::host::window::input;

/// Characters by winit's scan codes.
type Characters = Vec<(u32, char)>;

pub(in crate::host::window) struct Layout {
    desktop: Desktop,
    was_asked: bool,
    sender: Sender<Characters>,
    answers: Receiver<Characters>,
}

impl Layout {
    pub fn new(desktop: Desktop) -> Self {
        let (sender, answers) = mpsc::channel();
        Self { desktop, was_asked: false, sender, answers }
    }

    /// The key of an event, with what it would type without modifiers.
    pub fn pressed(&self, event: &KeyEvent) -> Option<(Key, char)> {
        let character = event.key_without_modifiers().to_text()?.parse().ok()?;
        Some((input::key(event.physical_key)?, character))
    }

    pub fn ask(&mut self) {
        // XWayland does not hear of a switch of layouts, so later on a press knows better.
        if !std::mem::replace(&mut self.was_asked, true) || self.desktop != Desktop::Wayland {
            read_layout(self.sender.clone());
        }
    }

    /// The whole layout once it has arrived, and else nothing.
    pub fn answer(&mut self) -> Vec<(Key, char)> {
        let named = |(code, character)| Some((input::key(PhysicalKey::from_scancode(code))?, character));
        self.answers.try_iter().flatten().filter_map(named).collect()
    }
}

/// On a thread, since a Wayland desktop may have to start its X server first.
#[cfg(target_os = "linux")]
fn read_layout(answer: Sender<Characters>) {
    std::thread::spawn(move || match x11::read_layout() {
        Ok(characters) => _ = answer.send(characters),
        Err(error) => log::debug!("cannot read the keyboard's layout: {error}"),
    });
}

/// On this thread, since each thread has a layout of its own.
#[cfg(windows)]
fn read_layout(answer: Sender<Characters>) {
    use winsafe::MapVirtualKey;
    use winsafe::co::MAPVK;

    let character = |code: u32| {
        // The top bit marks a dead key.
        let number = MapVirtualKey(MapVirtualKey(code, MAPVK::VSC_TO_VK), MAPVK::VK_TO_CHAR) & 0xffff;
        Some((code, char::from_u32(number)?))
    };
    _ = answer.send((1..0x80).filter_map(character).collect());
}

/// macOS tells its layout only to unsafe code.
#[cfg(not(any(target_os = "linux", windows)))]
fn read_layout(_: Sender<Characters>) {}
