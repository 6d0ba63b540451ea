use glam::{IVec2, Vec2};

use super::{Input, Key, PadButton, Stick, TouchPhase};

/// Something that happened since the last tick. Replays are lists of these.
///
/// Most games ask [`Tick::pressed`](crate::Tick::pressed) and its like instead, and read
/// [`Tick::events`](crate::Tick::events) only where order matters, as when rebinding controls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key or button went down.
    Down(Input),
    /// A key or button came up, or its window or gamepad went away.
    Up(Input),
    /// The keyboard repeated a held key.
    Repeat(Key),
    /// A character was typed.
    Text(char),
    /// The pointer moved to this logical position.
    Pointer(Vec2),
    /// The wheel turned by this many lines. Positive y is away from the player.
    Wheel(Vec2),
    /// A stick of the numbered gamepad moved to this position.
    Stick(u8, Stick, Vec2),
    /// The numbered gamepad was plugged in (true) or unplugged (false).
    Pad(u8, bool),
    /// The window gained (true) or lost (false) the keyboard.
    Focus(bool),
    /// The logical size followed the window to this.
    Resize(IVec2),
    /// The density followed the window to this.
    Density(u32),
    /// The player turned fullscreen on or off, by a flag, a shortcut or the desktop.
    Fullscreen(bool),
    /// The player turned vsync on or off by a flag.
    Vsync(bool),
    /// The window now shows each logical pixel this many times as wide, rounded down.
    Scale(u32),
    /// The player asked to close the window. The game ends after this tick, unless it calls
    /// [`Tick::keep_open`](crate::Tick::keep_open).
    Close,
    /// The GPU was reset, and every surface is transparent again.
    SurfacesLost,
    /// Saved data could not be written. The cause is on stderr, and it is tried again at exit.
    SaveFailed,
    /// The numbered finger came down, moved or left, at this logical position. If it is the first finger,
    /// the [`Pointer`](Self::Pointer) and left button events that it stands for follow.
    Touch(u8, TouchPhase, Vec2),
    /// A trigger of the numbered gamepad is now pulled this far, from 0 to 1.
    Trigger(u8, PadButton, f32),
    /// The player's layout has this character on this key. See [`Tick::label`](crate::Tick::label).
    Label(Key, char),
    /// One character of the clipboard's text, after [`Tick::request_paste`](crate::Tick::request_paste).
    Paste(char),
    /// One more character of an input method's [unfinished text](crate::Tick::composing).
    Composing(char),
    /// An input method's unfinished text is gone, or is about to be sent anew.
    ComposingCleared,
    /// The mouse moved this far while the pointer was [locked](crate::PointerGrab::Locked).
    Motion(Vec2),
    /// The pointer was let go (false), or is grabbed again (true).
    Grab(bool),
}
