//! The draw list: quads, and the steps that say where and how each run of them is drawn.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::crowd;
use super::effect::{MAX_PARAMETERS, Shader};
use super::quad::{Features, Quad};
use super::style::Blend;
use super::surface::{Surface, SurfaceId};
use crate::art::pixels::Area;
use crate::base::Color;

/// Which shader reads the quads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Program {
    Sprites,
    Cells,
    /// Sprites through the effect at this index of `DrawList::effects`.
    Effect(usize),
}

/// What quads must share to be one draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub target: SurfaceId,
    pub clip: Area,
    /// `None` is the atlas.
    pub source: Option<SurfaceId>,
    pub blend: Blend,
    pub program: Program,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Batch {
    pub state: State,
    pub quads: Range<usize>,
    pub features: Features,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    Clear(SurfaceId, Color),
    Draw(Batch),
}

/// An effect with the values that it was drawn with.
pub(crate) struct EffectUse {
    pub shader: Arc<Shader>,
    /// A range of `DrawList::parameters`.
    pub parameters: Range<usize>,
    pub time: Duration,
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub quads: Vec<Quad>,
    pub steps: Vec<Step>,
    pub effects: Vec<EffectUse>,
    pub parameters: Vec<f32>,
    /// Every surface that the steps name, kept alive until they are drawn.
    pub surfaces: FxHashMap<SurfaceId, Surface>,
    /// The batch that quads are being added to. It joins `steps` when it closes.
    open: Option<State>,
    open_from: usize,
    open_features: Features,
    /// Whether the open batch takes sprites without options, which spares them the comparison.
    takes_plain: bool,
}

impl DrawList {
    /// Makes sure that the open batch has this state.
    #[inline]
    pub fn open(&mut self, state: &State) {
        if self.open.as_ref() != Some(state) {
            self.close();
            self.open = Some(*state);
            self.open_from = self.quads.len();
            self.takes_plain =
                state.source.is_none() && state.blend == Blend::Normal && state.program == Program::Sprites;
        }
    }

    /// Whether the open batch reads the atlas with the normal blend and no effect.
    /// A change of target or clip closes the batch.
    #[inline]
    pub fn takes_plain(&self) -> bool {
        self.takes_plain
    }

    /// Whether another quad fits without the list growing.
    #[inline]
    pub fn has_room(&self) -> bool {
        self.quads.len() != self.quads.capacity()
    }

    /// Adds a quad to the open batch.
    #[inline]
    pub fn push(&mut self, quad: Quad, features: Features) {
        self.quads.push(quad);
        self.open_features |= features;
    }

    /// Ends the open batch. `finish` joins it to the next again if they turn out alike.
    pub fn close(&mut self) {
        self.takes_plain = false;
        let features = std::mem::take(&mut self.open_features);
        if let Some(state) = self.open.take() {
            self.steps.push(Step::Draw(Batch { state, quads: self.open_from..self.quads.len(), features }));
        }
    }

    pub fn clear(&mut self, target: SurfaceId, color: Color) {
        self.close();
        self.steps.push(Step::Clear(target, color));
    }

    pub fn use_surface(&mut self, surface: &Surface) -> SurfaceId {
        self.surfaces.entry(surface.id()).or_insert_with(|| surface.clone());
        surface.id()
    }

    /// Draws with the same effect and values one after another get the same program.
    pub fn use_effect(&mut self, shader: &Arc<Shader>, parameters: &[f32], time: Duration) -> Program {
        let parameters = &parameters[..parameters.len().min(MAX_PARAMETERS)];
        let repeats = self.effects.last().is_some_and(|last| {
            Arc::ptr_eq(&last.shader, shader)
                && last.time == time
                && self.parameters[last.parameters.clone()] == *parameters
        });
        if !repeats {
            let start = self.parameters.len();
            self.parameters.extend_from_slice(parameters);
            let parameters = start..self.parameters.len();
            self.effects.push(EffectUse { shader: Arc::clone(shader), parameters, time });
        }
        Program::Effect(self.effects.len() - 1)
    }

    /// Readies the list for the GPU. Nothing may be added until it is reset.
    pub fn finish(&mut self) {
        self.close();
        self.merge();
        for step in &mut self.steps {
            if let Step::Draw(batch) = step {
                crowd::turn_if_crowded(batch, &mut self.quads);
            }
        }
    }

    /// Alike neighbours become one step.
    fn merge(&mut self) {
        self.steps.dedup_by(|next, kept| match (next, kept) {
            (Step::Draw(next), Step::Draw(kept)) if next.state == kept.state => {
                kept.quads.end = next.quads.end;
                kept.features |= next.features;
                true
            }
            (Step::Clear(next, color), Step::Clear(kept, kept_color)) if next == kept => {
                *kept_color = *color;
                true
            }
            _ => false,
        });
    }

    /// Empties the list and keeps its buffers.
    pub fn reset(&mut self) {
        self.close();
        self.quads.clear();
        self.steps.clear();
        self.effects.clear();
        self.parameters.clear();
        self.surfaces.clear();
    }
}
