use std::fmt;
use std::str::FromStr;

use super::{Key, MouseButton, PadButton};
use crate::base::{Error, Result};

/// A key, a mouse button or a gamepad button.
///
/// It prints and parses as its name in replays, which suits saved controls too.
///
/// ```
/// use keyblit::{Input, Key, PadButton};
///
/// assert_eq!("space".parse::<Input>()?, Input::Key(Key::Space));
/// assert_eq!(Input::Pad(1, PadButton::South).to_string(), "Pad1South");
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// A key, named like `Left`.
    Key(Key),
    /// A mouse button, named like `MouseLeft`.
    Mouse(MouseButton),
    /// A button of one gamepad, named like `Pad0South`. A new pad takes the lowest free number from 0.
    Pad(u8, PadButton),
    /// A button of any gamepad, named like `PadSouth`. Pressed by a test or a replay, it is pad 0's.
    AnyPad(PadButton),
}

impl Input {
    /// This input as one that a device can report.
    pub(crate) fn actual(self) -> Self {
        match self {
            Self::AnyPad(button) => Self::Pad(0, button),
            other => other,
        }
    }
}

impl From<Key> for Input {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Input {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Input {
    fn from(button: PadButton) -> Self {
        Self::AnyPad(button)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Key(key) => f.pad(key.name()),
            Self::Mouse(button) => f.pad(&format!("Mouse{}", button.name())),
            Self::Pad(pad, button) => f.pad(&format!("Pad{pad}{}", button.name())),
            Self::AnyPad(button) => f.pad(&format!("Pad{}", button.name())),
        }
    }
}

impl FromStr for Input {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let lower = name.to_ascii_lowercase();
        let input = if let Some(button) = lower.strip_prefix("mouse") {
            MouseButton::named(button).map(Self::Mouse)
        } else if let Some(rest) = lower.strip_prefix("pad") {
            pad_input(rest)
        } else {
            Key::named(name).map(Self::Key)
        };
        input.ok_or_else(|| {
            let examples = "A, Digit1, Left, Escape, ShiftLeft, MouseLeft and PadSouth";
            Error::new(format!("unknown key or button {name:.40}: names are like {examples}"))
        })
    }
}

fn pad_input(text: &str) -> Option<Input> {
    let (number, button) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let button = PadButton::named(button)?;
    Some(if number.is_empty() { Input::AnyPad(button) } else { Input::Pad(number.parse().ok()?, button) })
}

/// The inputs that do one thing in a game: one input, or a tuple, array, slice or `&Vec` of them.
///
/// ```
/// use keyblit::{Key, MouseButton, PadButton, Tick};
///
/// fn jumps(tick: &Tick) -> bool {
///     tick.pressed((Key::Space, MouseButton::Left, PadButton::South))
/// }
/// ```
pub trait Binding {
    /// Whether `input` is one of these.
    fn includes(&self, input: Input) -> bool;
}

impl<T: Into<Input> + Copy> Binding for T {
    fn includes(&self, input: Input) -> bool {
        match ((*self).into(), input) {
            (Input::AnyPad(wanted), Input::Pad(_, button)) => wanted == button,
            (wanted, _) => wanted == input,
        }
    }
}

impl<T: Binding> Binding for &[T] {
    fn includes(&self, input: Input) -> bool {
        self.iter().any(|binding| binding.includes(input))
    }
}

impl<T: Binding, const N: usize> Binding for [T; N] {
    fn includes(&self, input: Input) -> bool {
        self.as_slice().includes(input)
    }
}

impl<T: Binding, const N: usize> Binding for &[T; N] {
    fn includes(&self, input: Input) -> bool {
        self.as_slice().includes(input)
    }
}

impl<T: Binding> Binding for &Vec<T> {
    fn includes(&self, input: Input) -> bool {
        self.as_slice().includes(input)
    }
}

macro_rules! tuple_binding {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Binding),*> Binding for ($($part,)*) {
            fn includes(&self, input: Input) -> bool {
                $(self.$index.includes(input))||*
            }
        }
    };
}

tuple_binding!(A 0, B 1);
tuple_binding!(A 0, B 1, C 2);
tuple_binding!(A 0, B 1, C 2, D 3);
tuple_binding!(A 0, B 1, C 2, D 3, E 4);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10);
tuple_binding!(A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back_in_any_case() {
        let keys = Key::ALL.iter().map(|&key| Input::from(key));
        let mouse = MouseButton::ALL.iter().map(|&button| Input::from(button));
        let pads = PadButton::ALL.iter().flat_map(|&button| [button.into(), Input::Pad(12, button)]);
        for input in keys.chain(mouse).chain(pads) {
            assert_eq!(input.to_string().to_uppercase().parse::<Input>().unwrap(), input);
        }
        for name in ["", "Pad", "Pad3", "Pad256South", "Mouse", "Lëft"] {
            assert!(name.parse::<Input>().is_err(), "{name}");
        }
    }
}
