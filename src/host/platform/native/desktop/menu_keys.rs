//! The keys of macOS's application menu. winit's own menu is off, since its Quit cannot be refused.

use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    Quit,
    Hide,
    HideOthers,
}

#[derive(Default)]
pub(super) struct MenuKeys {
    modifiers: ModifiersState,
}

impl MenuKeys {
    /// Acts on the menu's keys, and returns the event that the game's window should get.
    pub fn filter(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Option<WindowEvent> {
        match &event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event: key, .. }
                if cfg!(target_os = "macos") && key.state.is_pressed() =>
            {
                match command(self.modifiers, &key.logical_key, key.physical_key) {
                    Some(_) if key.repeat => return None,
                    Some(Command::Quit) => return Some(WindowEvent::CloseRequested),
                    Some(which) => {
                        hide(event_loop, which);
                        return None;
                    }
                    None => {}
                }
            }
            _ => {}
        }
        Some(event)
    }
}

/// Shortcuts go by the layout's letters, and by position on a layout without Latin ones.
fn command(modifiers: ModifiersState, logical: &Key, physical: PhysicalKey) -> Option<Command> {
    let is = |letter: &str, position: KeyCode| match logical.to_text() {
        Some(text) if text.is_ascii() => text.eq_ignore_ascii_case(letter),
        _ => physical == position,
    };
    let command_alone = modifiers == ModifiersState::SUPER;
    if command_alone && is("q", KeyCode::KeyQ) {
        Some(Command::Quit)
    } else if command_alone && is("h", KeyCode::KeyH) {
        Some(Command::Hide)
    } else if modifiers == ModifiersState::SUPER | ModifiersState::ALT && is("h", KeyCode::KeyH) {
        Some(Command::HideOthers)
    } else {
        None
    }
}

#[cfg(target_os = "macos")]
fn hide(event_loop: &ActiveEventLoop, which: Command) {
    use winit::platform::macos::ActiveEventLoopExtMacOS;
    if which == Command::HideOthers {
        event_loop.hide_other_applications();
    } else {
        event_loop.hide_application();
    }
}

#[cfg(not(target_os = "macos"))]
fn hide(_: &ActiveEventLoop, _: Command) {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn command_q_is_found_on_every_layout() {
        let cmd = ModifiersState::SUPER;
        for (modifiers, text, position, expected) in [
            (cmd, "q", KeyCode::KeyQ, Some(Command::Quit)),
            // French, then Russian.
            (cmd, "q", KeyCode::KeyA, Some(Command::Quit)),
            (cmd, "a", KeyCode::KeyQ, None),
            (cmd, "й", KeyCode::KeyQ, Some(Command::Quit)),
            (ModifiersState::empty(), "q", KeyCode::KeyQ, None),
            (cmd | ModifiersState::SHIFT, "Q", KeyCode::KeyQ, None),
            (cmd, "h", KeyCode::KeyH, Some(Command::Hide)),
            (cmd | ModifiersState::ALT, "h", KeyCode::KeyH, Some(Command::HideOthers)),
        ] {
            assert_eq!(command(modifiers, &Key::Character(text.into()), position.into()), expected, "{text}");
        }
    }
}
