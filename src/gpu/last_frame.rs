//! Notices that a frame is the same as the last, so that a paused game lets the GPU rest.

use crate::canvas::Canvas;
use crate::canvas::list::{DrawList, Step};
use crate::canvas::record::Record;

/// A busier frame is not worth copying on the chance that it repeats.
const MAX_RECORDS: usize = 1 << 14;

/// What one frame took, with any painting that was waiting for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FrameStats {
    pub draw_calls: usize,
    pub quads: usize,
    /// The pixels and cells that went to the atlas. Quads are not counted.
    pub uploaded_bytes: usize,
    /// All textures and buffers.
    pub gpu_bytes: u64,
    /// How many frames in a row, up to this one, were the same as the frame before them.
    pub repeats: u32,
}

#[derive(Default)]
pub(super) struct LastFrame {
    records: Vec<Record>,
    steps: Vec<Step>,
    /// `None` unless the picture holds just what the records and steps draw.
    stats: Option<FrameStats>,
}

fn words(records: &[Record]) -> &[u32] {
    bytemuck::cast_slice(records)
}

impl LastFrame {
    pub fn copy(&mut self, list: &DrawList) {
        self.records.clear();
        self.steps.clear();
        // An effect sees the time, so it may differ although its draw does not.
        if list.records().len() <= MAX_RECORDS && list.effects.all.is_empty() {
            self.records.extend_from_slice(list.records());
            self.steps.extend_from_slice(&list.steps);
        }
    }

    /// The list that was copied has been drawn.
    pub fn drawn(&mut self, stats: FrameStats) {
        self.stats = Some(FrameStats { uploaded_bytes: 0, ..stats });
    }

    pub fn forget(&mut self) {
        self.stats = None;
    }

    /// The figures of the last frame, if what `canvas` has recorded would draw it again.
    pub fn repeated_by(&mut self, Canvas { list, atlas, .. }: &Canvas) -> Option<FrameStats> {
        let stats = self.stats.as_mut()?;
        let is_same = atlas.uploads.is_empty()
            && list.steps == self.steps
            && words(list.records()) == words(&self.records);
        (is_same && atlas.check().is_ok()).then(|| {
            stats.repeats = stats.repeats.wrapping_add(1);
            *stats
        })
    }
}
