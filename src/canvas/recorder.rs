//! The canvas itself: where its draws go, and when a list of them starts and ends.

use std::fmt;
use std::time::Duration;

use glam::Vec2;

use super::age::Moment;
use super::atlas::Atlas;
use super::caller::Callers;
use super::figures::Figures;
use super::geometry::Workspace;
use super::list::DrawList;
use super::options::{Prepared, SpriteOptions};
use super::order::Sorting;
use super::primitive::{Quad, Solid, pair};
use super::reductions::Reductions;
use super::scope::Scope;
use super::scratch::ScratchSurfaces;
use super::shape_options::ShapeOptions;
use super::style::{Blend, Style};
use super::surface::Surface;
use super::text::TextState;
use super::tile_sheets::TileSheets;
use super::view::View;
use crate::art::map::visible::Search;
use crate::base::{Color, Rect};

/// What a game draws on. Later calls draw over earlier ones, and none can fail: anything off screen or with
/// a non-finite coordinate draws nothing.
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
#[doc(alias("renderer", "graphics", "screen"))]
pub struct Canvas {
    pub(crate) list: DrawList,
    pub(crate) atlas: Atlas,
    pub(super) scope: Scope,
    /// The options of the sprite or shape that is being drawn. Kept here, they leave a builder small
    /// enough for registers, whatever the compiler makes of the calls around it.
    pub(super) sprite: SpriteOptions,
    pub(super) shape: ShapeOptions,
    pub(super) callers: Callers,
    pub(super) text: TextState,
    pub(super) prepared: Vec<Prepared>,
    pub(super) geometry: Workspace,
    pub(super) search: Search,
    pub(super) scratch: ScratchSurfaces,
    pub(super) sorting: Sorting,
    pub(super) tile_sheets: TileSheets,
    pub(super) reductions: Reductions,
    pub(super) now: Moment,
    pub(crate) figures: Figures,
    fraction: f32,
    time: Duration,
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
        Self {
            list: DrawList::default(),
            atlas: Atlas::default(),
            scope: Scope::default(),
            sprite: SpriteOptions::default(),
            shape: ShapeOptions::default(),
            callers: Callers::default(),
            text: TextState::default(),
            prepared: Vec::new(),
            geometry: Workspace::default(),
            search: Search::default(),
            scratch: ScratchSurfaces::default(),
            sorting: Sorting::default(),
            tile_sheets: TileSheets::default(),
            reductions: Reductions::default(),
            now: Moment::default(),
            figures: Figures::default(),
            fraction: 1.0,
            time: Duration::ZERO,
        }
    }

    /// The logical size of the picture, surface or viewport that is being drawn.
    pub fn size(&self) -> Vec2 {
        self.scope.size
    }

    /// How far this frame lies between the previous tick (0) and the latest (1). Interpolate by it for
    /// smooth motion on any display.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas, previous: Vec2, position: Vec2) {
    /// canvas.circle(previous.lerp(position, canvas.fraction()), 4.0, Color::WHITE);
    /// # }
    /// ```
    #[doc(alias("interpolation", "alpha"))]
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The game time after the last tick.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The window's frames per second, averaged over half a second so that it can be read.
    ///
    /// It is 0 for the first half second, and wherever a picture must be the same on every machine:
    /// in screenshots, GIFs, tests and [`Tick::paint`](crate::Tick::paint).
    ///
    /// ```
    /// fn draw_figures(canvas: &mut keyblit::Canvas) {
    ///     let (rate, calls) = (canvas.frame_rate(), canvas.draw_calls());
    ///     canvas.text(format_args!("{rate:.0} fps, {calls} draw calls"), (2.0, 2.0));
    /// }
    /// ```
    #[doc(alias = "fps")]
    pub fn frame_rate(&self) -> f32 {
        self.figures.frame_rate
    }

    /// How many draw calls the GPU got for the window's previous frame. Like
    /// [`frame_rate`](Self::frame_rate), it is 0 unless this frame is for a window. A test gets the count from
    /// [`Harness::draw`](crate::testing::Harness::draw).
    pub fn draw_calls(&self) -> usize {
        self.figures.draw_calls
    }

    /// The bounding box of what is in view, under the current camera, transform and clip. Use it for
    /// culling.
    pub fn visible(&self) -> Rect {
        if self.scope.clip.is_empty() {
            return Rect::default();
        }
        Rect::around(self.scope.clip.to_rect().corners().map(|corner| self.scope.view.unproject(corner)))
    }

    /// Replaces everything inside the clip with `color`. A frame starts as opaque black.
    ///
    /// ```
    /// # use keyblit::*;
    /// # fn draw(canvas: &mut Canvas) {
    /// canvas.clear(Color::hex(0x1a1833));
    /// # }
    /// ```
    #[doc(alias("clear_background", "ClearBackground"))]
    #[track_caller]
    pub fn clear(&mut self, color: Color) {
        self.note_caller();
        let Scope { target, clip, .. } = self.scope;
        // A clear has no room for its line, and a quad has.
        if clip.size == target.size && !self.callers.is_tracing {
            self.list.clear(target, color);
        } else {
            let quad = Quad::level(pair(clip.position.as_vec2(), clip.end().as_vec2()));
            let style = Style { tint: color, blend: Blend::Replace, ..Style::default() };
            self.within(Scope { effect: None, ..self.scope }, |canvas| {
                canvas.stamp_solid(Solid::Quad(quad), &style)
            });
        }
    }

    pub(crate) fn view(&self) -> &View {
        &self.scope.view
    }

    /// Records `draw` onto `target`, over what that holds.
    pub(crate) fn record(&mut self, target: &Surface, setup: FrameSetup, draw: impl FnOnce(&mut Self)) {
        self.now.time += setup.time.saturating_sub(self.time);
        self.atlas.set_moment(self.now);
        self.fraction = setup.fraction;
        self.time = setup.time;
        self.figures = Figures::default();

        let target = self.list.use_surface(target);
        self.list.early.late.clear();
        self.list.early.late.push(target);
        self.scratch.empty_sheets();
        self.within(Scope::whole(target, setup.size, setup.density), draw);
        self.list.commit();
    }

    /// Empties the list once it has been drawn, and frees what is no longer wanted.
    pub(crate) fn start_list(&mut self) {
        self.now.list += 1;
        self.list.reset();
        self.sprite.release();
        self.scratch.free_idle(self.now);
        self.tile_sheets.free_idle(self.now);
        self.reductions.free_idle(self.now);
        self.text.glyphs.start_list();
        self.atlas.start_list(self.now);
    }

    /// The memory of the kept layers in the list.
    pub(crate) fn kept_bytes(&self) -> usize {
        self.scratch.kept_bytes(self.now)
    }

    /// Draws on another target, or under another clip.
    pub(super) fn within<R>(&mut self, scope: Scope, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.scope, scope);
        self.list.doubt_batch();
        let result = draw(self);
        self.scope = outer;
        self.list.doubt_batch();
        result
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Canvas").field("size", &self.size()).finish_non_exhaustive()
    }
}
