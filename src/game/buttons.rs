//! The things that can be pressed, with the names that replays know them by.

use glam::Vec2;

/// Declares an enum whose variants' names are also their names in text.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl $name {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant,)*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                }
            }

            /// The variant of this name, in any letter case.
            pub(crate) fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name))
            }
        }
    };
}

named! {
    /// A position on the keyboard, named after the key that a US layout has there.
    ///
    /// `Key::W` is the key above `Key::S` on every layout. For what the player typed, see
    /// [`Tick::text`](crate::Tick::text).
    #[allow(missing_docs, reason = "each name is the key's description")]
    Key {
        A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1,
        Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4, F5, F6, F7, F8,
        F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24, Left, Right, Up,
        Down, Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
        ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
        ContextMenu, CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Backquote, Minus, Equal,
        BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash, IntlBackslash,
        IntlRo, IntlYen, Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7,
        Numpad8, Numpad9, NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal,
        NumpadComma, NumpadEqual, NumpadEnter,
    }
}

named! {
    /// A button of the mouse.
    MouseButton {
        /// The main button.
        Left,
        /// The button that opens menus.
        Right,
        /// The wheel, pressed.
        Middle,
        /// The nearer thumb button.
        Back,
        /// The further thumb button.
        Forward,
    }
}

named! {
    /// A button of a gamepad, by position. By itself it means that button on any pad; see
    /// [`Input::Pad`](crate::Input::Pad) to tell players apart.
    PadButton {
        /// The bottom face button: A on an Xbox pad.
        South,
        /// The right face button: B on an Xbox pad.
        East,
        /// The left face button: X on an Xbox pad.
        West,
        /// The top face button: Y on an Xbox pad.
        North,
        /// Left on the direction pad.
        Left,
        /// Right on the direction pad.
        Right,
        /// Up on the direction pad.
        Up,
        /// Down on the direction pad.
        Down,
        /// The left stick, pushed more than half way left.
        StickLeft,
        /// The left stick, pushed more than half way right.
        StickRight,
        /// The left stick, pushed more than half way up.
        StickUp,
        /// The left stick, pushed more than half way down.
        StickDown,
        /// The front button on the left shoulder.
        LeftBumper,
        /// The front button on the right shoulder.
        RightBumper,
        /// The rear button on the left shoulder.
        LeftTrigger,
        /// The rear button on the right shoulder.
        RightTrigger,
        /// The left stick, clicked.
        LeftThumb,
        /// The right stick, clicked.
        RightThumb,
        /// The right of the two middle buttons.
        Start,
        /// The left of the two middle buttons.
        Select,
        /// The right stick, pushed more than half way left.
        RightStickLeft,
        /// The right stick, pushed more than half way right.
        RightStickRight,
        /// The right stick, pushed more than half way up.
        RightStickUp,
        /// The right stick, pushed more than half way down.
        RightStickDown,
    }
}

impl PadButton {
    /// The stick and the direction that this stands for, if it is no real button.
    pub(crate) fn direction(self) -> Option<(Stick, Vec2)> {
        Some(match self {
            Self::StickLeft => (Stick::Left, Vec2::NEG_X),
            Self::StickRight => (Stick::Left, Vec2::X),
            Self::StickUp => (Stick::Left, Vec2::NEG_Y),
            Self::StickDown => (Stick::Left, Vec2::Y),
            Self::RightStickLeft => (Stick::Right, Vec2::NEG_X),
            Self::RightStickRight => (Stick::Right, Vec2::X),
            Self::RightStickUp => (Stick::Right, Vec2::NEG_Y),
            Self::RightStickDown => (Stick::Right, Vec2::Y),
            _ => return None,
        })
    }
}

named! {
    /// One of a gamepad's two sticks.
    Stick {
        /// The stick under the left thumb.
        Left,
        /// The stick under the right thumb.
        Right,
    }
}
