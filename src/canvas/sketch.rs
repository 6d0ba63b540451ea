//! Draws without a GPU, and sums up what was drawn as a fingerprint.
//!
//! A fingerprint covers each primitive and how it is drawn. Images count by their pixels, and surfaces
//! by what was drawn on them. No address and no source line is part of it, so other builds get the same.

use std::borrow::Cow;
use std::sync::Weak;

use crc32fast::Hasher;
use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::atlas::Atlas;
use super::effect_use::EffectUses;
use super::list::DrawList;
use super::recorder::{Canvas, FrameSetup};
use super::surface::{Surface, SurfaceId};
use super::track::{Action, State};
use crate::base::Color;

/// What was painted and drawn for one tick.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Drawing {
    pub fingerprint: u32,
    /// In the order in which a GPU would draw them.
    pub strokes: Vec<Stroke>,
}

/// The draws that one line made in a row.
#[derive(Debug, PartialEq)]
pub(crate) struct Stroke {
    pub file: Cow<'static, str>,
    pub line: u32,
    /// Of the drawing up to the end of these draws.
    pub fingerprint: u32,
}

pub(crate) struct Sketch {
    canvas: Canvas,
    picture: Surface,
    /// The fingerprint of what each surface holds.
    surfaces: FxHashMap<SurfaceId, (Weak<UVec2>, u32)>,
    drawing: Drawing,
}

impl Sketch {
    pub fn new() -> Self {
        let mut canvas = Canvas::new();
        canvas.atlas = Atlas::of_contents();
        Self {
            canvas,
            picture: Surface::of_size(UVec2::ONE),
            surfaces: FxHashMap::default(),
            drawing: Drawing::default(),
        }
    }

    pub fn paint(&mut self, surface: &Surface, setup: FrameSetup, draw: impl FnOnce(&mut Canvas)) {
        self.canvas.set_tracing(true);
        self.canvas.record(surface, setup, draw);
        self.sum_up();
    }

    /// Draws a frame, and returns it with the painting since the last one.
    pub fn frame(&mut self, setup: FrameSetup, draw: impl FnOnce(&mut Canvas)) -> Drawing {
        let size = (setup.size * setup.density).round().max(Vec2::ONE).as_uvec2();
        if self.picture.id().size != size {
            self.picture = Surface::of_size(size);
        }
        self.drawing.fingerprint = mix(self.drawing.fingerprint, &size.to_array());
        self.paint(&self.picture.clone(), setup, |canvas| {
            canvas.list.clear(canvas.scope.target, Color::BLACK);
            draw(canvas);
        });
        self.surfaces.retain(|_, (surface, _)| surface.strong_count() > 0);
        std::mem::take(&mut self.drawing)
    }

    /// Adds the canvas's list to the drawing, and empties it.
    fn sum_up(&mut self) {
        let Self { canvas, surfaces, drawing, .. } = self;
        let list: &DrawList = &canvas.list;
        for step in &list.steps {
            let held = |surface: SurfaceId| surfaces.get(&surface).map_or(0, |&(_, held)| held);
            let target = step.action.target();
            let now_held = match step.action {
                Action::Clear(_, Color { r, g, b, a }) => {
                    let held = mix(0, &[r, g, b, a].map(u32::from));
                    drawing.fingerprint = mix(drawing.fingerprint, &[held]);
                    held
                }
                Action::Draw(state) => {
                    let way = way_of(&state, &list.effects, held);
                    let mut held = held(target);
                    // One at a time, so that it does not matter where lines end the batches.
                    for record in &list.records()[step.records.clone()] {
                        let primitive = [mix(way, &record.portable_words())];
                        (held, drawing.fingerprint) =
                            (mix(held, &primitive), mix(drawing.fingerprint, &primitive));
                    }
                    drawing.strokes.extend(state.caller.map(|caller| Stroke {
                        file: caller.file().into(),
                        line: caller.line(),
                        fingerprint: drawing.fingerprint,
                    }));
                    held
                }
            };
            surfaces.insert(target, (list.surfaces[&target].liveness(), now_held));
        }
        canvas.start_list();
    }
}

/// All of a batch's state that its pixels depend on. `held` gives a surface's fingerprint.
fn way_of(state: &State, effects: &EffectUses, held: impl Fn(SurfaceId) -> u32) -> u32 {
    let (clip, source) = (state.clip, state.source.map_or(0, &held));
    let way =
        mix(0, &[clip.position.x, clip.position.y, clip.size.x, clip.size.y, state.blend as u32, source]);
    let Some(effect) = state.effect.map(|index| effects.get(index)) else { return way };

    // Git may have changed the line ends of a shader's file.
    let mut hasher = Hasher::new_with_initial(way);
    effect.shader.source.lines().for_each(|line| hasher.update(line.as_bytes()));
    let parameters = &effects.parameters[effect.parameters.clone()];
    let way = parameters.iter().fold(hasher.finalize(), |way, number| mix(way, &[(number + 0.0).to_bits()]));
    mix(mix(way, &[effect.shared.margin]), &effect.shared.textures.map(|input| input.map_or(0, &held)))
}

/// A step of MurmurHash3 for each word. Kept fingerprints depend on it.
fn mix(mut hash: u32, words: &[u32]) -> u32 {
    for word in words {
        hash ^= word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593);
        hash = hash.rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64);
    }
    hash
}
