//! The draw list: records, and the steps that say where and how each run of them is drawn.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::effect::Shader;
use super::record::{MAX_PARAMETERS, OWN_PARAMETERS, Record};
use super::style::{Blend, EffectRef};
use super::surface::{Surface, SurfaceId};
use super::track::{Action, State, Track};
use crate::base::Color;

/// How many of the latest effects are looked through for one that can be shared.
const RECENT_EFFECTS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    pub action: Action,
    pub records: Range<usize>,
}

/// An effect with the values that all its primitives share.
pub(crate) struct EffectUse {
    pub shader: Arc<Shader>,
    /// A range of `DrawList::parameters`. Empty if each primitive brings its own.
    pub parameters: Range<usize>,
    pub time: Duration,
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub steps: Vec<Step>,
    pub effects: Vec<EffectUse>,
    pub parameters: Vec<f32>,
    /// Every surface that the steps name, kept alive until they are drawn.
    pub surfaces: FxHashMap<SurfaceId, Surface>,
    /// All records of the list, and the marks that are not yet steps.
    pub(super) track: Track,
    /// What is drawn before `track`, so as not to interrupt it: the contents of small layers.
    pub(super) early: Track,
    /// Whether the open batch reads the atlas with the normal blend and no effect, for the current
    /// target and clip. Most draws then need not look at it.
    takes_plain: bool,
}

impl DrawList {
    pub fn records(&self) -> &[Record] {
        &self.track.records
    }

    /// Makes sure that the open batch has this state.
    #[inline]
    pub(super) fn open(&mut self, state: &State) {
        self.track.open(state);
        self.takes_plain = state.source.is_none()
            && state.blend == Blend::Normal
            && state.effect.is_none()
            && !state.has_cells;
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

    /// Ends a primitive with its effect's parameters, if it has its own.
    #[inline(always)]
    pub(super) fn push_parameters(&mut self, effect: Option<EffectRef>) {
        if let Some(EffectRef { own: Some((start, count)), .. }) = effect {
            self.push(Record::parameters(&self.parameters[start as usize..][..count.into()]));
        }
    }

    pub(super) fn clear(&mut self, target: SurfaceId, color: Color) {
        self.doubt_batch();
        self.track.mark(Action::Clear(target, color));
    }

    pub(super) fn use_surface(&mut self, surface: &Surface) -> SurfaceId {
        self.surfaces.entry(surface.id()).or_insert_with(|| surface.clone());
        surface.id()
    }

    /// Draws with the same effect get the same index, unless they have many parameters that differ.
    pub(super) fn use_effect(
        &mut self,
        shader: &Arc<Shader>,
        parameters: &[f32],
        time: Duration,
    ) -> EffectRef {
        let parameters = &parameters[..parameters.len().min(MAX_PARAMETERS as usize)];
        let (own, shared) = match parameters.len() <= OWN_PARAMETERS as usize {
            true => (parameters, &[][..]),
            false => (&[][..], parameters),
        };
        let is_alike = |earlier: &EffectUse| {
            Arc::ptr_eq(&earlier.shader, shader)
                && earlier.time == time
                && self.parameters[earlier.parameters.clone()] == *shared
        };
        let recent = self.effects.len().saturating_sub(RECENT_EFFECTS);
        let index = (recent..self.effects.len()).rfind(|&index| is_alike(&self.effects[index]));
        let index = index.unwrap_or_else(|| {
            let parameters = self.keep_parameters(shared);
            self.effects.push(EffectUse { shader: Arc::clone(shader), parameters, time });
            self.effects.len() - 1
        });
        let own = (!own.is_empty()).then(|| (self.keep_parameters(own).start as u32, own.len() as u8));
        EffectRef { index: index as u32, own }
    }

    fn keep_parameters(&mut self, parameters: &[f32]) -> Range<usize> {
        let start = self.parameters.len();
        self.parameters.extend_from_slice(parameters);
        start..self.parameters.len()
    }

    /// Turns what has been recorded into steps.
    pub(super) fn commit(&mut self) {
        let Self { steps, track, early, .. } = self;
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
        self.effects.clear();
        self.parameters.clear();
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
