//! What a game has asked of its window and devices, for a host to carry out.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::art::Image;
use crate::base::Rect;

/// What the game has asked for since the window last looked.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Requests {
    pub title: bool,
    pub size: bool,
    pub scale: Option<u32>,
    pub fullscreen: Option<bool>,
    pub vsync: Option<bool>,
    pub pointer_visible: Option<bool>,
}

/// How the window holds on to the pointer. See [`Tick::set_pointer_grab`](crate::Tick::set_pointer_grab).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PointerGrab {
    /// The pointer goes wherever the player moves it.
    #[default]
    Free,
    /// The pointer cannot leave the window. macOS and browsers cannot do that, and leave it free.
    Confined,
    /// The pointer is hidden and stands still, and [`Tick::locked_motion`](crate::Tick::locked_motion) tells
    /// how the mouse moves.
    Locked,
}

/// What the game has asked of the devices. A host takes what is done once, and compares the rest.
#[derive(Debug, Default)]
pub(crate) struct Wishes {
    /// Whether the game has ever asked for a label.
    pub labels: AtomicBool,
    pub copy: Option<String>,
    pub paste: bool,
    /// Where the latest update had its text cursor, if it allowed input methods.
    pub ime_caret: Option<Rect>,
    pub grab: PointerGrab,
    pub icon: Option<Image>,
    /// By pad: the strengths of its two motors, and the game time at which they stop.
    pub rumbles: BTreeMap<u8, ((f32, f32), Duration)>,
}
