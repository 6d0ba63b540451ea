//! The draw list: records, and the steps that say where and how each run of them is drawn.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::early::Early;
use super::effect_use::{EffectRef, EffectUses};
use super::record::Record;
use super::style::Blend;
use super::surface::{Surface, SurfaceId};
use super::track::{Action, State, Track};
use crate::base::Color;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub action: Action,
    pub records: Range<usize>,
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub steps: Vec<Step>,
    pub effects: EffectUses,
    /// Every surface that the steps name, kept alive until they are drawn.
    pub surfaces: FxHashMap<SurfaceId, Surface>,
    /// All records of the list, and the marks that are not yet steps.
    pub(super) track: Track,
    /// What is drawn before `track`.
    pub(super) early: Early,
    /// Whether the open batch reads the atlas with the normal blend and no effect, for the current
    /// target and clip. Most draws then need not look at it.
    takes_plain: bool,
    /// Whether a mesh has been drawn, whose triangles are two records each.
    pub(super) has_meshes: bool,
}

impl DrawList {
    pub fn records(&self) -> &[Record] {
        &self.track.records
    }

    pub fn primitive_count(&self) -> usize {
        match self.has_meshes || !self.effects.all.is_empty() {
            true => self.records().iter().filter(|record| record.draws()).count(),
            false => self.records().len(),
        }
    }

    /// Makes sure that the open batch has this state.
    #[inline]
    pub(super) fn open(&mut self, state: &State) {
        self.track.open(state);
        self.takes_plain = state.source.is_none()
            && state.blend == Blend::Normal
            && state.effect.is_none()
            && !state.has_cells
            && state.caller.is_none();
    }

    #[inline(always)]
    pub(super) fn takes_plain(&self) -> bool {
        self.takes_plain
    }

    /// Has the next draw look at the open batch, after a change of target, clip or track.
    pub(super) fn doubt_batch(&mut self) {
        self.takes_plain = false;
    }

    /// Whether this many records fit without the list growing.
    #[inline(always)]
    pub(super) fn has_room(&self, count: usize) -> bool {
        self.track.records.capacity() - self.track.records.len() >= count
    }

    /// Adds a record to the open batch.
    #[inline(always)]
    pub(super) fn push(&mut self, record: Record) {
        self.track.records.push(record);
    }

    /// Ends a primitive with what its effect needs for each.
    #[inline(never)]
    pub(super) fn push_trailer(&mut self, effect: EffectRef) {
        self.track.records.extend_from_slice(self.effects.trailer(effect));
    }

    pub(super) fn clear(&mut self, target: SurfaceId, color: Color) {
        self.doubt_batch();
        self.track.mark(Action::Clear(target, color));
    }

    pub(super) fn use_surface(&mut self, surface: &Surface) -> SurfaceId {
        self.surfaces.entry(surface.id()).or_insert_with(|| surface.clone());
        surface.id()
    }

    /// Whether all from this mark on may be drawn early.
    pub(super) fn may_move(&self, first_mark: usize) -> bool {
        self.early.may_take(&self.track.marks[first_mark..], &self.effects)
    }

    /// Turns what has been recorded into steps.
    pub(super) fn commit(&mut self) {
        let Self { steps, track, early, .. } = self;
        let early = early.in_order();
        // The early records go last, so that the many others need not move.
        let offset = track.records.len();
        for (&action, records) in early.runs_from(0) {
            add_step(steps, Step { action, records: records.start + offset..records.end + offset });
        }
        for (&action, records) in track.runs_from(0) {
            add_step(steps, Step { action, records });
        }
        track.records.extend_from_slice(&early.records);
        track.marks.clear();
        early.clear();
        self.doubt_batch();
    }

    /// The surfaces that the steps read or write, each at least once. The scratch surface of a layer
    /// that was packed or unseen is not among them.
    pub fn surfaces_in_use(&self) -> impl Iterator<Item = &Surface> {
        let of_steps = self.steps.iter().flat_map(|step| match step.action {
            Action::Draw(state) => [Some(state.target), state.source],
            Action::Clear(target, _) => [Some(target), None],
        });
        let of_effects = self.effects.all.iter().flat_map(|effect| effect.shared.textures);
        of_steps.chain(of_effects).flatten().map(|surface| &self.surfaces[&surface])
    }

    /// The bytes of the surfaces that only this list keeps alive.
    pub fn orphaned_bytes(&self) -> usize {
        self.surfaces.values().filter(|surface| surface.is_last_handle()).map(Surface::bytes).sum()
    }

    /// Empties the list and keeps its buffers.
    pub(super) fn reset(&mut self) {
        self.doubt_batch();
        self.track.clear();
        self.early.clear();
        self.steps.clear();
        self.has_meshes = false;
        self.effects.clear();
        self.surfaces.clear();
    }
}

/// Alike neighbours become one step.
fn add_step(steps: &mut Vec<Step>, step: Step) {
    match (steps.last_mut(), step.action) {
        (_, Action::Draw(_)) if step.records.is_empty() => {}
        (Some(last), Action::Draw(_))
            if last.action == step.action && last.records.end == step.records.start =>
        {
            last.records.end = step.records.end;
        }
        (Some(last @ Step { action: Action::Clear(..), .. }), Action::Clear(target, _))
            if last.action.target() == target =>
        {
            *last = step;
        }
        _ => steps.push(step),
    }
}
