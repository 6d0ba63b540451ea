//! Finds the draws of a traced list that touch one pixel.
//!
//! Each primitive whose box holds the pixel is drawn once more, moved so that the pixel falls on a cell
//! of its own. So the GPU decides, and keys, cut-outs, map cells and effects need no second version here.

use std::ops::Range;
use std::panic::Location;

use glam::{IVec2, UVec2};

use super::list::{DrawList, Step};
use super::primitive::pair;
use super::surface::{Surface, SurfaceId};
use super::track::{Action, State};
use crate::art::Image;
use crate::art::pixels::Area;
use crate::base::Color;

/// Only this many primitives are tried, from the top. Every GPU has surfaces that are wider.
const MAX_CANDIDATES: usize = 2000;

/// What the cells hold at first. Every blend changes it, and hardly any art has this colour.
const BLANK: Color = Color::rgba(201, 93, 154, 131);

/// A primitive that may touch the pixel.
struct Candidate {
    step: usize,
    state: State,
    records: Range<usize>,
    /// On the primitive's own target.
    pixel: UVec2,
    /// For a layer, how many of the next candidates lie in it.
    inner_count: usize,
}

pub(crate) struct Probe {
    /// A cell for each candidate, and a last one that nothing draws on.
    pub surface: Surface,
    /// Topmost first, each layer before its content.
    candidates: Vec<Candidate>,
}

impl Probe {
    /// Adds the probe's draws to a committed list.
    pub fn add_to(list: &mut DrawList, target: SurfaceId, pixel: UVec2) -> Self {
        let mut candidates = Vec::new();
        gather(list, list.steps.len(), target, pixel, &mut candidates);
        let surface = Surface::of_size(UVec2::new(candidates.len() as u32 + 1, 1));
        let target = list.use_surface(&surface);

        let mut steps: Vec<_> = std::mem::take(&mut list.steps).into_iter().enumerate().collect();
        for (index, candidate) in candidates.iter().enumerate() {
            let cell = UVec2::new(index as u32, 0);
            let (records, offset) = (&mut list.track.records, cell.as_ivec2() - candidate.pixel.as_ivec2());
            let first = records.len();
            records.extend_from_within(candidate.records.clone());
            records[first..].iter_mut().for_each(|record| record.move_by(offset));
            let state = State {
                target,
                clip: Area { position: cell, size: UVec2::ONE },
                ..candidate.state
            };
            steps.push((candidate.step, Step { action: Action::Draw(state), records: first..records.len() }));
        }
        // Each copy follows its original, since a layer's surface may be used again for the next layer.
        steps.sort_by_key(|&(index, _)| index);
        list.steps.push(Step { action: Action::Clear(target, BLANK), records: 0..0 });
        list.steps.extend(steps.into_iter().map(|(_, step)| step));
        Self { surface, candidates }
    }

    /// The lines whose draws have changed their `cells`. A layer's content comes before the layer.
    pub fn lines(&self, cells: &Image) -> Vec<&'static Location<'static>> {
        let mut lines = Vec::new();
        self.collect(0..self.candidates.len(), cells, &mut lines);
        lines
    }

    fn collect(&self, mut range: Range<usize>, cells: &Image, lines: &mut Vec<&'static Location<'static>>) {
        let cell = |index: usize| cells.pixel(IVec2::new(index as i32, 0));
        while let Some(index) = range.next() {
            let Candidate { state, inner_count, .. } = self.candidates[index];
            let inner = range.start..range.start + inner_count;
            range.start = inner.end;
            if cell(index) != cell(self.candidates.len()) {
                self.collect(inner, cells, lines);
                let is_new = |new: &&Location| {
                    !lines.iter().any(|old| (old.file(), old.line()) == (new.file(), new.line()))
                };
                lines.extend(state.caller.filter(is_new));
            }
        }
    }
}

/// Lists what the steps before `end` may have drawn on `pixel` of `target`, since it was last cleared.
fn gather(list: &DrawList, end: usize, target: SurfaceId, pixel: UVec2, found: &mut Vec<Candidate>) {
    let center = pixel.as_vec2() + 0.5;
    // A pixel to spare, since the shader snaps some quads.
    let limit = pair(center, -center) + 1.0;
    let steps = list.steps[..end].iter().enumerate().rev().filter(|(_, step)| step.action.target() == target);

    for (step, Step { action, records }) in steps {
        let Action::Draw(state) = *action else { return };
        if !state.clip.to_rect().contains(center) {
            continue;
        }
        let mut end = records.end;
        for first in records.clone().rev().filter(|&index| list.records()[index].draws()) {
            let (record, records) = (list.records()[first], first..std::mem::replace(&mut end, first));
            if found.len() == MAX_CANDIDATES {
                return;
            }
            if !record.extent().cmple(limit).all() {
                continue;
            }
            let index = found.len();
            found.push(Candidate { step, state, records, pixel, inner_count: 0 });
            if let Some((source, texel)) = state.source.zip(record.texel_at(center)) {
                gather(list, step, source, texel.as_uvec2(), found);
                found[index].inner_count = found.len() - index - 1;
            }
        }
    }
}
