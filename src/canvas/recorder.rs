//! The canvas itself: where its draws go, and when a list of them starts and ends.

use std::fmt;
use std::time::Duration;

use glam::{UVec2, Vec2};

use super::atlas::Atlas;
use super::list::{DrawList, Program, State};
use super::sorting::Sorting;
use super::style::{Blend, Style};
use super::surface::{ScratchSurfaces, Surface, SurfaceId};
use super::view::View;
use crate::art::Image;
use crate::art::pixels::{Area, Pixels};
use crate::base::{Color, Rect};

/// What a game draws on. Each call adds to the frame in paint order, and none can fail:
/// whatever lies outside the picture or has a non-finite coordinate draws nothing.
///
/// ```
/// use keyblit::{Canvas, Color, Image, Shadow};
///
/// fn draw(canvas: &mut Canvas, hero: &Image) {
///     canvas.clear(Color::hex(0x141828));
///     canvas.rect((0.0, 200.0, 320.0, 40.0), Color::GRAY);
///     canvas.sprite(hero, (40.0, 184.0)).shadow(Shadow::offset(2.0, 2.0));
/// }
/// ```
pub struct Canvas {
    pub(crate) list: DrawList,
    pub(crate) atlas: Atlas,
    pub(super) scope: Scope,
    pub(super) scratch: ScratchSurfaces,
    pub(super) sorting: Sorting,
    /// What shapes are drawn with: the middle of 3x3 white texels, so rounding cannot leave them.
    pub(super) white: Image,
    fraction: f32,
    time: Duration,
}

/// All that a `with_` call changes and puts back.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    pub target: SurfaceId,
    /// The logical size of the target.
    pub size: Vec2,
    pub density: f32,
    pub view: View,
    /// In the target's pixels.
    pub clip: Area,
    /// `clip` again, as the corners that culling compares with. Inside out when it is empty.
    pub bounds: [Vec2; 2],
    /// How many scratch layers are open.
    pub depth: usize,
}

impl Scope {
    pub fn whole(target: SurfaceId, size: Vec2, density: f32) -> Self {
        let scope = Self {
            target,
            size,
            density,
            view: View::screen(size, density),
            ..Self::default()
        };
        scope.clipped_to(Area::whole(target.size))
    }

    pub fn clipped_to(self, clip: Area) -> Self {
        let bounds = match clip.is_empty() {
            true => [Vec2::INFINITY, Vec2::NEG_INFINITY],
            false => [clip.position.as_vec2(), clip.end().as_vec2()],
        };
        Self { clip, bounds, ..self }
    }

    /// Whether any of the box between two corners, in the target's pixels, can be seen.
    #[inline]
    pub fn shows(&self, min: Vec2, max: Vec2) -> bool {
        let [start, end] = self.bounds;
        min.x < end.x && min.y < end.y && max.x > start.x && max.y > start.y
    }

    /// How a sprite without options is drawn here.
    #[inline]
    pub fn state(&self) -> State {
        State {
            target: self.target,
            clip: self.clip,
            source: None,
            blend: Blend::Normal,
            program: Program::Sprites,
        }
    }
}

/// How a frame is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FrameSetup {
    /// The logical size. The picture has this times the density, rounded.
    pub size: Vec2,
    pub density: f32,
    /// How far the frame lies between the last two ticks, from 0 to 1.
    pub fraction: f32,
    pub time: Duration,
}

impl Canvas {
    pub(crate) fn new() -> Self {
        let white = Image::whole(Pixels::filled(UVec2::splat(3), Color::WHITE));
        Self {
            list: DrawList::default(),
            atlas: Atlas::default(),
            scope: Scope::default(),
            scratch: ScratchSurfaces::default(),
            sorting: Sorting::default(),
            white: white.region((1.0, 1.0, 1.0, 1.0)),
            fraction: 1.0,
            time: Duration::ZERO,
        }
    }

    /// The logical size of the picture or surface that is being drawn.
    pub fn size(&self) -> Vec2 {
        self.scope.size
    }

    /// How far this frame lies between the tick before last (0) and the last (1).
    /// Draw at `previous.lerp(current, fraction)` for smooth motion on any display.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The game time after the last tick.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The rectangle around all that can be seen, under the current camera and clip.
    pub fn visible(&self) -> Rect {
        if self.scope.clip.is_empty() {
            return Rect::default();
        }
        Rect::around(self.scope.clip.to_rect().corners().map(|corner| self.scope.view.unproject(corner)))
    }

    /// Replaces everything inside the clip with `color`. A frame starts as opaque black.
    pub fn clear(&mut self, color: Color) {
        let Scope { target, clip, .. } = self.scope;
        if clip.size == target.size {
            self.list.clear(target, color);
        } else {
            let [top_left, top_right, bottom_left, _] = clip.to_rect().corners();
            let style = Style { tint: color, blend: Blend::Replace, ..Style::default() };
            self.push_solid([top_left, top_right, bottom_left], &style, None);
        }
    }

    pub(crate) fn view(&self) -> &View {
        &self.scope.view
    }

    /// Records `draw` onto `target`, over what that holds.
    pub(crate) fn record(&mut self, target: &Surface, setup: FrameSetup, draw: impl FnOnce(&mut Self)) {
        self.fraction = setup.fraction;
        self.time = setup.time;
        let target = self.list.use_surface(target);
        self.within(Scope::whole(target, setup.size, setup.density), draw);
    }

    /// Empties the list once it has been drawn, and frees what is no longer wanted.
    pub(crate) fn start_list(&mut self) {
        self.list.reset();
        self.atlas.start_list();
        self.scratch.start_list();
    }

    pub(super) fn within<R>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.scope, scope);
        self.list.close();
        let result = draw(self);
        self.scope = outer;
        self.list.close();
        result
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Canvas").field("size", &self.size()).finish_non_exhaustive()
    }
}
