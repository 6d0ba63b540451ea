//! How the window is doing, for a game to show.

/// All zero except in a frame for a window, so that they reach no update, screenshot or golden.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Figures {
    pub frame_rate: f32,
    pub draw_calls: usize,
}
