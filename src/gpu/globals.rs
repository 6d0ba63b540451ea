//! The values that a whole batch shares: `Globals` in `shaders/record.wgsl`.

use crate::canvas::effect_use::EffectUse;
use crate::canvas::list::DrawList;
use crate::canvas::record::MAX_PARAMETERS;
use crate::canvas::track::{Action, State};

/// What comes before the parameters, in 32-bit words.
const HEAD_WORDS: usize = 8;

/// The size of one set, and the step between two of them, in 32-bit words.
const WORDS: usize = HEAD_WORDS + MAX_PARAMETERS as usize;
const ALIGNMENT_WORDS: usize = 64;

pub(super) const BYTES: u64 = 4 * WORDS as u64;

/// The sets of one draw list, one after another.
#[derive(Default)]
pub(super) struct Globals {
    words: Vec<u32>,
    /// For each step of the list, where its set starts, in bytes.
    pub offsets: Vec<u32>,
}

impl Globals {
    pub fn gather(&mut self, list: &DrawList) {
        self.words.clear();
        self.offsets.clear();
        let (mut start, mut last) = (0, None);
        for step in &list.steps {
            if let Action::Draw(State { target, effect, .. }) = step.action
                && last.replace((target.size, effect)) != Some((target.size, effect))
            {
                start = self.words.len().next_multiple_of(ALIGNMENT_WORDS);
                self.words.resize(start, 0);
                self.words.extend(target.size.as_vec2().to_array().map(f32::to_bits));
                if let Some(index) = effect {
                    let EffectUse { parameters, shared, .. } = list.effects.get(index);
                    let parameters = &list.effects.parameters[parameters.clone()];
                    self.words.extend([
                        shared.time.as_secs_f32().to_bits(),
                        parameters.len() as u32,
                        shared.has_own_parameters.into(),
                        shared.input_count,
                        (shared.margin as f32).to_bits(),
                    ]);
                    self.words.resize(start + HEAD_WORDS, 0);
                    self.words.extend_from_slice(bytemuck::cast_slice(parameters));
                }
            }
            self.offsets.push(4 * start as u32);
        }
        self.words.resize(start + WORDS, 0);
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }
}
