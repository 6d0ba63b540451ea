//! Draws a finished layer, at the cost of what it holds.
//!
//! A layer is recorded as if it had a whole scratch surface. If its content turns out to be small, that
//! moves to a room on a shared sheet, and all of a sheet is drawn before the picture. So a hundred small
//! layers take one more render pass, and not two hundred.

use glam::{IVec2, UVec2, Vec4, Vec4Swizzles};

use super::primitive::{INWARDS, Quad, pair};
use super::record::Record;
use super::recorder::Canvas;
use super::scope::Scope;
use super::scratch::Room;
use super::stamp::Texture;
use super::style::{Blend, Style};
use super::surface::SurfaceId;
use super::track::{Action, Mark, State, Track};
use crate::art::pixels::Area;
use crate::base::Color;

/// A layer goes on a sheet if it covers at most one part in this many of its target.
const SMALL_SHARE: u32 = 4;

impl Canvas {
    /// Returns the scratch surface that `draw` was recorded on, and the mark at which that starts.
    pub(super) fn record_layer(&mut self, draw: impl FnOnce(&mut Self)) -> (SurfaceId, usize) {
        let Scope { target, depth, .. } = self.scope;
        let layer = self.list.use_surface(self.scratch.whole(depth, target.size, self.now));
        let first_mark = self.list.track.marks.len();
        self.list.clear(layer, Color::TRANSPARENT);
        self.within(Scope { target: layer, depth: depth + 1, ..self.scope }, draw);
        (layer, first_mark)
    }

    pub(super) fn finish_layer(&mut self) {
        let options = self.sprite.among(u32::MAX);
        let clear_pixels_matter = options.effect().is_some_and(|effect| !effect.shader.is_local)
            || options.slicing().is_some()
            || matches!(options.style().blend, Blend::Replace | Blend::Mask);
        // The content has been through the scope's effect already.
        self.within(Scope { effect: None, ..self.scope }, |canvas| {
            if clear_pixels_matter {
                canvas.lay_out_layer(canvas.scope.density);
            } else {
                canvas.draw_content_only();
            }
        });
    }

    /// Draws on the current layer, and then cuts that down to a mask. Only the mask's box costs time.
    pub(super) fn draw_masked(&mut self, mask: impl FnOnce(&mut Self), draw: impl FnOnce(&mut Self)) {
        let callers = self.callers;
        // The scope's effect is for what is shown.
        let (layer, first_mark) =
            self.within(Scope { effect: None, ..self.scope }, |canvas| canvas.record_layer(mask));
        let content = content_of(&self.list.track, first_mark, layer);
        let (mut surface, mut offset) = (layer, IVec2::ZERO);
        if content.is_empty() {
            self.forget_layer(first_mark);
        } else if let Some(moved) = self.move_to_sheet(layer, first_mark, content) {
            (surface, offset) = moved;
        }

        // One deeper, so that layers in `draw` leave the mask's scratch surface alone.
        let scope = Scope { depth: self.scope.depth + 1, ..self.scope };
        let scope = scope.clipped_to(content.intersection(scope.clip));
        self.within(scope, draw);
        self.callers = callers;
        self.within(Scope { effect: None, ..scope }, |canvas| {
            let quad = Quad::level(pair(content.position.as_vec2(), content.end().as_vec2()));
            let style = Style { blend: Blend::Mask, ..Style::default() };
            canvas.stamp_quad(Texture::Surface(surface), content.moved(offset), quad, &style);
        });
    }

    fn draw_content_only(&mut self) {
        let (layer, first_mark) = (self.sprite.surface, self.sprite.first_mark);
        let content = content_of(&self.list.track, first_mark, layer);
        let framing = self.framing(self.scope.shown_of(layer, self.scope.density), self.scope.density);
        let shown = content.intersection(framing.area);
        if shown.is_empty() {
            return self.forget_layer(first_mark);
        }

        let (surface, offset) =
            self.move_to_sheet(layer, first_mark, content).unwrap_or((layer, IVec2::ZERO));
        let fraction = |texel: UVec2| (texel - framing.area.position).as_vec2() / framing.area.size.as_vec2();
        self.for_shadow_and_sprite(|canvas, placement, style| {
            let mut quad = canvas.quad_of(framing, placement);
            if shown != framing.area {
                quad = quad.part(fraction(shown.position), fraction(shown.end()));
            }
            canvas.stamp_quad(Texture::Surface(surface), shown.moved(offset), quad, style);
        });
    }

    /// Drops a layer that shows nothing, unless a kept one may still lie among its draws.
    fn forget_layer(&mut self, first_mark: usize) {
        if self.list.may_move(first_mark) {
            self.list.track.cut_at(first_mark);
        }
    }

    /// Returns the sheet, and how far the content has moved.
    fn move_to_sheet(
        &mut self,
        layer: SurfaceId,
        first_mark: usize,
        content: Area,
    ) -> Option<(SurfaceId, IVec2)> {
        let is_small = content.size.element_product() <= layer.size.element_product() / SMALL_SHARE;
        let reads_screen = |mark: &Mark| match mark.action {
            Action::Draw(State { effect: Some(index), .. }) => {
                self.list.effects.get(index).shader.reads_screen
            }
            _ => false,
        };
        if !is_small
            || !self.list.may_move(first_mark)
            || self.list.track.marks[first_mark..].iter().any(reads_screen)
        {
            return None;
        }
        let Room { sheet, position } =
            self.scratch.room(self.scope.depth, content.size, layer.size, self.now)?;
        let sheet = self.list.use_surface(sheet);
        let offset = position.as_ivec2() - content.position.as_ivec2();
        let (track, early) = (&mut self.list.track, self.list.early.packed(self.scope.depth));
        if position == UVec2::ZERO {
            early.mark(Action::Clear(sheet, Color::TRANSPARENT));
        }

        for (action, records) in track.runs_from(first_mark + 1) {
            let (records, first) = (&track.records[records], early.records.len());
            match *action {
                Action::Draw(state) if state.target == layer => {
                    // Where the clip cuts nothing, layers on one sheet share a batch.
                    let is_uncut = extent_of(records).cmpge(inwards(state.clip)).all();
                    let clip = match is_uncut {
                        true => Area::whole(sheet.size),
                        false => state.clip.intersection(content).moved(offset),
                    };
                    early.add(&Action::Draw(State { target: sheet, clip, ..state }), records);
                    early.records[first..].iter_mut().for_each(|record| record.move_by(offset));
                }
                _ => early.add(action, records),
            }
        }
        track.cut_at(first_mark);
        Some((sheet, offset))
    }
}

/// The pixels of `layer` that were drawn on, with a clear pixel around them for smoothing to read.
fn content_of(track: &Track, first_mark: usize, layer: SurfaceId) -> Area {
    let whole = Area::whole(layer.size);
    let mut extent = Vec4::INFINITY;
    for (action, records) in track.runs_from(first_mark + 1).filter(|(action, _)| action.target() == layer) {
        match action {
            Action::Clear(..) => return whole,
            Action::Draw(state) => {
                extent = extent.min(extent_of(&track.records[records]).max(inwards(state.clip)))
            }
        }
    }
    let edges = (extent.floor() - 1.0) * INWARDS;
    let (start, end) = (edges.xy().as_uvec2().min(layer.size), edges.zw().as_uvec2().min(layer.size));
    Area { position: start, size: end.saturating_sub(start) }
}

fn extent_of(records: &[Record]) -> Vec4 {
    records.iter().fold(Vec4::INFINITY, |extent, record| extent.min(record.extent()))
}

fn inwards(area: Area) -> Vec4 {
    pair(area.position.as_vec2(), -area.end().as_vec2())
}
