//! What keys and buttons are called on the screen.

use std::sync::atomic::Ordering::Relaxed;

use super::{Input, Key, MouseButton, PadButton, Tick};

/// Labels.
impl Tick {
    /// What to call an input on the screen, such as "Z", "Left Shift", "Right Click" or "Pad A".
    ///
    /// A key that types is called after the player's layout, so `Key::W` is "Z" in France. The layout
    /// arrives after the first call and can change, so ask on every tick in which a label shows.
    pub fn label(&self, input: impl Into<Input>) -> String {
        self.wishes.labels.store(true, Relaxed);
        match input.into() {
            Input::Key(key) => self.character_on(key).map_or_else(|| key_label(key), capital),
            Input::Mouse(button) => mouse_label(button).into(),
            Input::Pad(_, button) | Input::AnyPad(button) => pad_label(button).into(),
        }
    }

    /// What the game takes the key to type.
    pub(crate) fn character_on(&self, key: Key) -> Option<char> {
        self.controls.labels.get(&key).copied().or(key.us_character())
    }
}

impl Key {
    /// What the key types in the US layout, if that depends on the layout. Digits do not count, since
    /// they are printed on their keys even where they need Shift.
    pub(crate) fn us_character(self) -> Option<char> {
        Some(match self {
            Self::Backquote => '`',
            Self::Minus => '-',
            Self::Equal => '=',
            Self::BracketLeft => '[',
            Self::BracketRight => ']',
            Self::Backslash | Self::IntlRo => '\\',
            Self::Semicolon => ';',
            Self::Quote => '\'',
            Self::Comma => ',',
            Self::Period => '.',
            Self::Slash => '/',
            Self::IntlBackslash => '<',
            Self::IntlYen => '¥',
            _ => self.name().parse::<char>().ok()?.to_ascii_lowercase(),
        })
    }
}

/// ß, whose capital is two letters, stays as it is.
fn capital(character: char) -> String {
    let upper = character.to_uppercase();
    if upper.len() == 1 { upper.collect() } else { character.into() }
}

fn key_label(key: Key) -> String {
    let label = match key {
        Key::Escape => "Esc",
        Key::PageUp => "Page Up",
        Key::PageDown => "Page Down",
        Key::ShiftLeft => "Left Shift",
        Key::ShiftRight => "Right Shift",
        Key::ControlLeft => "Left Ctrl",
        Key::ControlRight => "Right Ctrl",
        Key::AltLeft => "Left Alt",
        Key::AltRight => "Right Alt",
        Key::SuperLeft => "Left Super",
        Key::SuperRight => "Right Super",
        Key::ContextMenu => "Menu",
        Key::CapsLock => "Caps Lock",
        Key::NumLock => "Num Lock",
        Key::ScrollLock => "Scroll Lock",
        Key::PrintScreen => "Print Screen",
        Key::NumpadAdd => "Num +",
        Key::NumpadSubtract => "Num -",
        Key::NumpadMultiply => "Num *",
        Key::NumpadDivide => "Num /",
        Key::NumpadDecimal => "Num .",
        Key::NumpadComma => "Num ,",
        Key::NumpadEqual => "Num =",
        _ => key.name().trim_start_matches("Digit"),
    };
    label.replace("Numpad", "Num ")
}

fn mouse_label(button: MouseButton) -> &'static str {
    match button {
        MouseButton::Left => "Left Click",
        MouseButton::Right => "Right Click",
        MouseButton::Middle => "Middle Click",
        MouseButton::Back => "Mouse 4",
        MouseButton::Forward => "Mouse 5",
    }
}

/// As on an Xbox pad.
fn pad_label(button: PadButton) -> &'static str {
    match button {
        PadButton::South => "Pad A",
        PadButton::East => "Pad B",
        PadButton::West => "Pad X",
        PadButton::North => "Pad Y",
        PadButton::Left => "Pad Left",
        PadButton::Right => "Pad Right",
        PadButton::Up => "Pad Up",
        PadButton::Down => "Pad Down",
        PadButton::StickLeft => "Stick Left",
        PadButton::StickRight => "Stick Right",
        PadButton::StickUp => "Stick Up",
        PadButton::StickDown => "Stick Down",
        PadButton::RightStickLeft => "R-Stick Left",
        PadButton::RightStickRight => "R-Stick Right",
        PadButton::RightStickUp => "R-Stick Up",
        PadButton::RightStickDown => "R-Stick Down",
        PadButton::LeftBumper => "Pad LB",
        PadButton::RightBumper => "Pad RB",
        PadButton::LeftTrigger => "Pad LT",
        PadButton::RightTrigger => "Pad RT",
        PadButton::LeftThumb => "Pad LS",
        PadButton::RightThumb => "Pad RS",
        PadButton::Start => "Pad Start",
        PadButton::Select => "Pad Select",
    }
}
