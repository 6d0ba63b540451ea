//! Lists of inputs, and the devices that inputs belong to.

use crate::game::Input;

/// What a player holds. An action has a binding to show and to change for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard and the mouse.
    Keyboard,
    /// A gamepad.
    Pad,
}

impl Device {
    /// The device that has this key or button.
    pub fn of(input: impl Into<Input>) -> Self {
        match input.into() {
            Input::Pad(..) | Input::AnyPad(_) => Self::Pad,
            Input::Key(_) | Input::Mouse(_) => Self::Keyboard,
        }
    }
}

/// One input, or a tuple, array, slice or `&Vec` of them.
///
/// Unlike a [`Binding`](crate::Binding), it can be listed. A tuple has at most 12 parts, which can be lists too.
///
/// ```
/// use keyblit::controls::Inputs;
/// use keyblit::{Binding, Key, MouseButton};
///
/// let all = (Key::W, Key::A, Key::S, Key::D, Key::Space, [Key::Q, Key::E], MouseButton::Left);
/// assert!(all.includes(MouseButton::Left.into()));
/// assert_eq!(all.into_inputs().len(), 8);
/// ```
pub trait Inputs {
    /// The inputs, in order.
    fn into_inputs(self) -> Vec<Input>;
}

impl<T: Into<Input> + Copy> Inputs for T {
    fn into_inputs(self) -> Vec<Input> {
        vec![self.into()]
    }
}

impl<T: Into<Input> + Copy> Inputs for &[T] {
    fn into_inputs(self) -> Vec<Input> {
        self.iter().map(|&input| input.into()).collect()
    }
}

impl<T: Into<Input> + Copy, const N: usize> Inputs for [T; N] {
    fn into_inputs(self) -> Vec<Input> {
        self.as_slice().into_inputs()
    }
}

impl<T: Into<Input> + Copy, const N: usize> Inputs for &[T; N] {
    fn into_inputs(self) -> Vec<Input> {
        self.as_slice().into_inputs()
    }
}

impl<T: Into<Input> + Copy> Inputs for &Vec<T> {
    fn into_inputs(self) -> Vec<Input> {
        self.as_slice().into_inputs()
    }
}

macro_rules! tuple_inputs {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Inputs),*> Inputs for ($($part,)*) {
            fn into_inputs(self) -> Vec<Input> {
                [$(self.$index.into_inputs()),*].concat()
            }
        }
    )*};
}

tuple_inputs! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10)
    (A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11)
}
