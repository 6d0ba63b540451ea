//! How the timeline is set: its panel, pause, speed and loop.

/// Speeds are in sixteenths of the game's own.
pub(super) const NORMAL_SPEED: u32 = 16;
pub(super) const MAX_SPEED: u32 = 4 * NORMAL_SPEED;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mode {
    pub is_open: bool,
    pub is_paused: bool,
    pub is_at_top: bool,
    pub speed: u32,
    pub loop_start: Option<u64>,
    pub loop_end: Option<u64>,
}

impl Mode {
    pub const PLAYING: Self = Self {
        is_open: false,
        is_paused: false,
        is_at_top: false,
        speed: NORMAL_SPEED,
        loop_start: None,
        loop_end: None,
    };

    /// The first and last tick of the loop.
    pub fn stretch(&self) -> Option<(u64, u64)> {
        self.loop_start.zip(self.loop_end).filter(|(start, end)| start < end)
    }
}
