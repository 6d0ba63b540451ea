//! Puts an effect, with its parameters and inputs, into the draw list.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::effect::{Effect, EffectInput, Shader};
use super::primitive::{Place, Source};
use super::record::{MAX_INPUTS, OWN_PARAMETERS, Record};
use super::surface::SurfaceId;
use crate::art::pixels::Area;

/// How many of the latest uses are looked through for one that can be shared.
const RECENT_USES: usize = 8;

/// What each input reads: a surface, or for `None`, the atlas.
pub(crate) type InputTextures = [Option<SurfaceId>; MAX_INPUTS as usize];

/// An effect with the values that all primitives of a batch share.
pub(crate) struct EffectUse {
    pub shader: Arc<Shader>,
    /// A range of `EffectUses::parameters`.
    pub parameters: Range<usize>,
    pub shared: Shared,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shared {
    pub time: Duration,
    pub margin: u32,
    /// Whether a record of parameters follows each primitive.
    pub has_own_parameters: bool,
    /// How many records of inputs follow that.
    pub input_count: u32,
    pub textures: InputTextures,
}

/// An effect as the current draw list knows it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EffectRef {
    /// An index of `EffectUses::all`.
    pub index: u32,
    /// Where the records that follow each of its primitives start and end.
    trailer: (u32, u32),
}

/// The effects of one draw list.
#[derive(Default)]
pub(crate) struct EffectUses {
    pub all: Vec<EffectUse>,
    pub parameters: Vec<f32>,
    trailers: Vec<Record>,
}

impl EffectUses {
    pub fn get(&self, index: u32) -> &EffectUse {
        &self.all[index as usize]
    }

    /// The records that follow each primitive.
    pub(super) fn trailer(&self, effect: EffectRef) -> &[Record] {
        &self.trailers[effect.trailer.0 as usize..effect.trailer.1 as usize]
    }

    /// Uses get the same index, and so the same batch, unless they differ in their surfaces or in
    /// many parameters. `locate` says where an input will be when the list is drawn.
    pub(super) fn add(
        &mut self,
        effect: &Effect,
        parameters: &[f32],
        time: Duration,
        mut locate: impl FnMut(&EffectInput) -> Option<(Option<SurfaceId>, Source)>,
    ) -> EffectRef {
        let start = self.trailers.len() as u32;
        let has_own_parameters =
            effect.shader.reads_parameters && parameters.len() <= OWN_PARAMETERS as usize;
        if has_own_parameters {
            self.trailers.push(Record::parameters(parameters));
        }

        let input_count = effect.inputs.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut textures = InputTextures::default();
        for (input, texture) in effect.inputs[..input_count].iter().zip(&mut textures) {
            let missing = Source { place: Place(0), area: Area::default(), key: None };
            let source;
            (*texture, source) = input.as_ref().and_then(&mut locate).unwrap_or((None, missing));
            self.trailers.push(Record::input(source));
        }

        let input_count = input_count as u32;
        let shared = Shared { time, margin: effect.margin, has_own_parameters, input_count, textures };
        let index = self.share(&effect.shader, if has_own_parameters { &[] } else { parameters }, shared);
        EffectRef { index: index as u32, trailer: (start, self.trailers.len() as u32) }
    }

    fn share(&mut self, shader: &Arc<Shader>, parameters: &[f32], shared: Shared) -> usize {
        let is_alike = |earlier: &EffectUse| {
            Arc::ptr_eq(&earlier.shader, shader)
                && earlier.shared == shared
                && self.parameters[earlier.parameters.clone()] == *parameters
        };
        let recent = self.all.len().saturating_sub(RECENT_USES)..self.all.len();
        recent.rev().find(|&index| is_alike(&self.all[index])).unwrap_or_else(|| {
            let start = self.parameters.len();
            self.parameters.extend_from_slice(parameters);
            let parameters = start..self.parameters.len();
            self.all.push(EffectUse { shader: Arc::clone(shader), parameters, shared });
            self.all.len() - 1
        })
    }

    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.parameters.clear();
        self.trailers.clear();
    }
}
