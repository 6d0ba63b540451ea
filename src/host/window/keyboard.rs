//! Turns key presses into keys and text, by each desktop's rules.

use winit::event::Ime;
use winit::keyboard::ModifiersState;

use super::desktop::Desktop;
use crate::game::{Event, Key};

/// What a key did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Down,
    Repeat,
    Up,
}

#[derive(Debug)]
pub(super) struct Keyboard {
    pub modifiers: ModifiersState,
    desktop: Desktop,
    held: Vec<Key>,
    /// Whether the last tick read text.
    pub reads_text: bool,
    /// Whether the game allows input methods, and shows their unfinished text.
    shows_unfinished: bool,
    /// Whether the desktop may compose text from several keys.
    composes: bool,
    /// The unfinished text that the game has been sent.
    unfinished: String,
}

impl Keyboard {
    pub fn new(desktop: Desktop) -> Self {
        Self {
            modifiers: ModifiersState::empty(),
            desktop,
            held: Vec::new(),
            reads_text: false,
            shows_unfinished: false,
            composes: false,
            unfinished: String::new(),
        }
    }

    /// `key` is `None` if keyblit has no name for it. `text` is what the layout has there.
    pub fn stroke<'a>(
        &mut self,
        key: Option<Key>,
        stroke: Stroke,
        text: &'a str,
    ) -> impl Iterator<Item = Event> + use<'a> {
        self.held.retain(|&held| Some(held) != key);
        self.held.extend(key.filter(|_| stroke != Stroke::Up));
        let change = key.map(|key| match stroke {
            Stroke::Down => Event::Down(key.into()),
            Stroke::Repeat => Event::Repeat(key),
            Stroke::Up => Event::Up(key.into()),
        });
        change.into_iter().chain(typed(if stroke != Stroke::Up && self.types() { text } else { "" }))
    }

    /// Takes in whether the game allows input methods, and returns a change in whether the desktop may
    /// compose text.
    ///
    /// Input methods take keys away from a game that is being played. But macOS combines dead keys only
    /// for a window that allows them, so there it is enough to read text.
    pub fn allow_ime(&mut self, is_allowed: bool) -> Option<bool> {
        self.shows_unfinished = is_allowed;
        if !is_allowed {
            self.unfinished.clear();
        }
        let composes = is_allowed || (self.reads_text && self.desktop == Desktop::MacOs);
        (std::mem::replace(&mut self.composes, composes) != composes).then_some(composes)
    }

    pub fn compose(&mut self, step: &Ime) -> Vec<Event> {
        let (unfinished, finished) = match step {
            Ime::Preedit(text, _) => (text.as_str(), ""),
            Ime::Commit(text) => ("", text.as_str()),
            Ime::Enabled | Ime::Disabled => ("", ""),
        };
        // Until the text is done winit reports the release of modifiers only, so other keys would stick.
        let stuck = self.held.extract_if(.., |key| !unfinished.is_empty() && !is_modifier(*key));
        let mut events: Vec<Event> = stuck.map(|key| Event::Up(key.into())).collect();
        if self.shows_unfinished && unfinished != self.unfinished {
            events.push(Event::ComposingCleared);
            events.extend(unfinished.chars().filter(|c| !c.is_control()).map(Event::Composing));
            unfinished.clone_into(&mut self.unfinished);
        }
        events.extend(typed(finished));
        events
    }

    /// Whether a key types with the modifiers that are held, rather than being a command.
    /// winit counts AltGr as none of them.
    fn types(&self) -> bool {
        let (control, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        let is_command = match self.desktop {
            // Ctrl+Alt is another AltGr.
            Desktop::Windows => control != alt,
            // Option is its AltGr.
            Desktop::MacOs => control,
            Desktop::X11 | Desktop::Wayland => control || alt,
            // AltGr may come as either of those two.
            Desktop::Browser => control && !alt,
        };
        !is_command && !self.modifiers.super_key()
    }
}

fn typed(text: &str) -> impl Iterator<Item = Event> {
    text.chars().filter(|c| !c.is_control()).map(Event::Text)
}

fn is_modifier(key: Key) -> bool {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    [ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight]
        .contains(&key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_type_nothing_and_each_desktops_altgr_does() {
        let (control, alt) = (ModifiersState::CONTROL, ModifiersState::ALT);
        let chords = [ModifiersState::SHIFT, control, alt, control | alt, ModifiersState::SUPER];
        for (desktop, expected) in [
            (Desktop::X11, [true, false, false, false, false]),
            (Desktop::Wayland, [true, false, false, false, false]),
            (Desktop::Windows, [true, false, false, true, false]),
            (Desktop::MacOs, [true, false, true, false, false]),
        ] {
            let types = chords.map(|modifiers| {
                let mut keyboard = Keyboard { modifiers, ..Keyboard::new(desktop) };
                let events: Vec<_> = keyboard.stroke(Some(Key::Q), Stroke::Down, "@").collect();
                assert_eq!(events[0], Event::Down(Key::Q.into()));
                events.contains(&Event::Text('@'))
            });
            assert_eq!(types, expected, "{desktop:?}");
        }
    }

    #[test]
    fn unasked_only_macos_composes_and_only_while_the_game_reads_text() {
        let changes = |desktop| {
            let mut keyboard = Keyboard::new(desktop);
            [false, true, true, false].map(|is_read| {
                keyboard.reads_text = is_read;
                keyboard.allow_ime(false)
            })
        };
        assert_eq!(changes(Desktop::MacOs), [None, Some(true), None, Some(false)]);
        assert_eq!(changes(Desktop::Windows), [None; 4]);
    }

    #[test]
    fn an_input_methods_unfinished_text_is_sent_when_it_changes() {
        let mut keyboard = Keyboard::new(Desktop::Windows);
        assert_eq!([true, true].map(|is_allowed| keyboard.allow_ime(is_allowed)), [Some(true), None]);
        let unfinished = |text: &str| Ime::Preedit(text.into(), None);
        let steps =
            [unfinished(""), unfinished("に"), unfinished("に"), Ime::Commit("二".into()), unfinished("")];
        let events: Vec<_> = steps.iter().flat_map(|step| keyboard.compose(step)).collect();
        let cleared = Event::ComposingCleared;
        assert_eq!(events, [cleared, Event::Composing('に'), cleared, Event::Text('二')]);
        assert_eq!(keyboard.allow_ime(false), Some(false));
    }

    #[test]
    fn a_dead_key_on_macos_combines_and_leaves_no_key_stuck() {
        let mut keyboard = Keyboard::new(Desktop::MacOs);
        assert_eq!(keyboard.stroke(Some(Key::F), Stroke::Down, "f").count(), 2);
        assert_eq!(keyboard.stroke(Some(Key::AltLeft), Stroke::Down, "").count(), 1);
        // What winit sends for Option+E and then E.
        let steps = [
            Ime::Enabled,
            Ime::Preedit("´".into(), Some((2, 2))),
            Ime::Preedit(String::new(), None),
            Ime::Commit("é".into()),
        ];
        let events: Vec<_> = steps.iter().flat_map(|step| keyboard.compose(step)).collect();
        assert_eq!(events, [Event::Up(Key::F.into()), Event::Text('é')]);
    }
}
