//! What the readers of files with several frames share.

use crate::base::{Result, bail};

/// Frames of more pixels than this are unpacked once without being painted, so that damage near the end
/// of the file is found before the frames before it have taken time and memory.
#[cfg(any(feature = "aseprite", feature = "gif"))]
pub(super) const PIXELS_WORTH_A_CHECK: u64 = 1 << 20;

/// Refuses frames that together take more memory than the largest image. Call it before allocating.
pub(super) fn check_total_pixels(pixels: u64) -> Result {
    const LIMIT: u64 = (crate::art::image::MAX_SIDE as u64).pow(2);
    if pixels > LIMIT {
        bail!("its frames take {pixels} pixels in all, which is more than the limit of {LIMIT}");
    }
    Ok(())
}

#[cfg(any(feature = "aseprite", feature = "sheet-json"))]
impl crate::art::animation::sheet::Tag {
    /// A tag as Aseprite means it: `to` is included, and a `repeat` of 0 is for ever.
    pub(super) fn of_aseprite(
        name: String,
        (from, to): (usize, usize),
        playback: crate::art::Playback,
        repeat: u32,
        frame_count: usize,
    ) -> Self {
        use crate::art::Repeat;
        // A tag may reach past the end, as it does when only some frames were exported.
        let end = to.saturating_add(1).min(frame_count);
        let run = from.min(end)..end;
        let repeat = if repeat == 0 { Repeat::Forever } else { Repeat::Times(repeat) };
        Self { name, runs: vec![run], playback, repeat }
    }
}
