//! What is drawn before the picture, so as not to interrupt its render pass: small layers and kept ones.

use super::effect_use::EffectUses;
use super::surface::SurfaceId;
use super::track::{Action, Mark, Track};

#[derive(Default)]
pub(super) struct Early {
    track: Track,
    /// The small layers that are not yet in `track`, by depth. Each reads only deeper ones and kept
    /// layers, so all of one depth can be drawn together.
    packed: Vec<Track>,
    /// The surfaces that cannot be read early: the one that is being painted, and those made from it.
    pub late: Vec<SurfaceId>,
}

impl Early {
    /// Whether the draws of these marks show the same wherever in the list they are.
    pub fn may_take(&self, marks: &[Mark], effects: &EffectUses) -> bool {
        let is_late =
            |surface: Option<SurfaceId>| surface.is_some_and(|surface| self.late.contains(&surface));
        !marks.iter().any(|mark| match mark.action {
            Action::Clear(..) => false,
            Action::Draw(state) => {
                is_late(state.source)
                    || state
                        .effect
                        .is_some_and(|index| effects.get(index).shared.textures.into_iter().any(is_late))
            }
        })
    }

    /// Where the small layers of a depth go.
    pub fn packed(&mut self, depth: usize) -> &mut Track {
        self.packed.resize_with(self.packed.len().max(depth + 1), Track::default);
        &mut self.packed[depth]
    }

    /// All so far, in the order of drawing.
    pub fn in_order(&mut self) -> &mut Track {
        for layers in self.packed.iter_mut().rev().filter(|layers| !layers.marks.is_empty()) {
            self.track.take_from(layers, 0);
        }
        &mut self.track
    }

    pub fn clear(&mut self) {
        self.track.clear();
        self.packed.iter_mut().for_each(Track::clear);
    }
}
