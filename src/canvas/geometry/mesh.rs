//! Draws indexed triangles.

use std::fmt;

use glam::Vec2;

use super::vertex::Vertex;
use crate::art::Image;
use crate::art::pixels::Area;
use crate::base::{Color, Rect};
use crate::canvas::primitive::{Corner, Shading, Solid};
use crate::canvas::scope::Sight;
use crate::canvas::stamp::Texture;
use crate::canvas::{Blend, Canvas, Filter, Style, Surface};

/// A pixel's centre that lies exactly between two texels takes the later one, as a sprite's does,
/// if it is looked up this many texels further on.
const TIE_BREAK: f32 = 1.0 / 256.0;

/// The options of a mesh or a light. It is drawn when this is dropped, at the end of the statement.
pub struct MeshDraw<'a> {
    canvas: &'a mut Canvas,
    /// `None` for the light that the canvas has just worked out.
    triangles: Option<(&'a [Vertex], &'a [u32])>,
    source: Source<'a>,
    style: Style,
    opacity: f32,
    shading: Shading,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    None,
    /// That of a light, which the shader works out.
    Glow,
    Image(&'a Image),
    Surface(&'a Surface),
}

impl Canvas {
    /// Draws a triangle for each three `indices` of `vertices`, facing either way. Triangles that share
    /// a side leave no gap and never overlap. One with an index out of range, or a vertex that is not
    /// finite, is left out.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, flag: &keyblit::Image) {
    /// use keyblit::geometry::Vertex;
    ///
    /// let vertices = [
    ///     Vertex::at((10.0, 10.0)).with_uv((0.0, 0.0)),
    ///     Vertex::at((70.0, 16.0)).with_uv((1.0, 0.0)),
    ///     Vertex::at((70.0, 50.0)).with_uv((1.0, 1.0)),
    ///     Vertex::at((10.0, 44.0)).with_uv((0.0, 1.0)),
    /// ];
    /// canvas.mesh(&vertices, &[0, 1, 2, 0, 2, 3]).image(flag);
    /// # }
    /// ```
    #[doc(alias("draw_mesh", "SDL_RenderGeometry"))]
    #[track_caller]
    pub fn mesh<'a>(&'a mut self, vertices: &'a [Vertex], indices: &'a [u32]) -> MeshDraw<'a> {
        self.note_caller();
        MeshDraw::new(self, Some((vertices, indices)), Source::None)
    }

    /// Adds a round light that fades to nothing at `radius`, and does not reach behind `walls`. Each wall
    /// is its two ends, and they may cross. An [`image`](MeshDraw::image) gives the light another look.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, torch: keyblit::Vec2, walls: &[[keyblit::Vec2; 2]]) {
    /// use keyblit::{Blend, Color};
    ///
    /// // After the scene: darkness, with a light in it.
    /// canvas
    ///     .with_layer(|canvas| {
    ///         canvas.clear(Color::hex(0x202038));
    ///         canvas.light(torch, 90.0, walls, Color::hex(0xffd9a0));
    ///     })
    ///     .blend(Blend::Multiply);
    /// # }
    /// ```
    #[track_caller]
    pub fn light<'w>(
        &mut self,
        position: impl Into<Vec2>,
        radius: f32,
        walls: impl IntoIterator<Item = &'w [Vec2; 2]>,
        color: Color,
    ) -> MeshDraw<'_> {
        self.note_caller();
        let position = position.into();
        if self.visible().overlaps(Rect::at(position, Vec2::ZERO).grown(radius)) {
            self.geometry.light.work_out(position, radius, walls);
        } else {
            self.geometry.light.clear();
        }
        MeshDraw::new(self, None, Source::Glow).tint(color).blend(Blend::Add)
    }

    fn texture_of<'a>(&mut self, source: Source<'a>) -> Option<Texture<'a>> {
        match source {
            Source::None | Source::Glow => None,
            Source::Image(image) => Some(Texture::Image(image)),
            Source::Surface(surface) => {
                let surface = self.list.use_surface(surface);
                Some(Texture::Surface(self.readable(surface, Area::whole(surface.size))))
            }
        }
    }
}

impl<'a> MeshDraw<'a> {
    fn new(canvas: &'a mut Canvas, triangles: Option<(&'a [Vertex], &'a [u32])>, source: Source<'a>) -> Self {
        let style = Style::default();
        Self {
            canvas,
            triangles,
            source,
            style,
            opacity: 1.0,
            shading: Shading::Straight,
        }
    }

    /// Textures the triangles with an image, or a region of one.
    pub fn image(mut self, image: &'a Image) -> Self {
        self.source = Source::Image(image);
        self
    }

    /// Textures the triangles with a surface. It may be the surface that is being painted.
    pub fn surface(mut self, surface: &'a Surface) -> Self {
        self.source = Source::Surface(surface);
        self
    }

    /// Multiplies the whole mesh by a colour, alpha included.
    pub fn tint(mut self, color: Color) -> Self {
        self.style.tint = color;
        self
    }

    /// From 0, invisible, to 1, opaque.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.opacity = opacity;
        self
    }

    /// Overrides the image's colour key. `None` turns it off.
    pub fn color_key(mut self, key: impl Into<Option<Color>>) -> Self {
        self.style.key = Some(key.into());
        self
    }

    /// The texture filter: nearest by default.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.style.filter = filter;
        self
    }

    /// By default, normal for a mesh and add for a light.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.style.blend = blend;
        self
    }

    /// Whether the vertices' colours are premultiplied by their alphas, as egui's are. Off by default.
    pub fn premultiplied(mut self, premultiplied: bool) -> Self {
        self.shading = if premultiplied { Shading::Premultiplied } else { Shading::Straight };
        self
    }

    fn draw(&mut self, vertices: &[Vertex], indices: &[u32]) {
        let style = Style { tint: self.style.tint.with_opacity(self.opacity), ..self.style };
        let texture = self.canvas.texture_of(self.source).map(|texture| (texture, texture.area()));
        let size = texture.map_or(Vec2::ZERO, |(_, area)| area.size.as_vec2());
        let (shading, size, offset) = match self.source {
            Source::Glow => (Shading::Glow, Vec2::splat(2.0), -1.0),
            _ => (self.shading, size, if style.filter == Filter::Nearest { TIE_BREAK } else { 0.0 }),
        };
        let may_be_solid =
            texture.is_none() && style.tint == Color::WHITE && matches!(shading, Shading::Straight);

        let view = self.canvas.scope.view;
        let corner = |index: u32| {
            let &Vertex { position, uv, color } = vertices.get(index as usize)?;
            let texel = uv * size + offset;
            texel.is_finite().then(|| Corner { position: view.project(position), texel, color })
        };
        for &[a, b, c] in indices.as_chunks().0 {
            let (Some(a), Some(b), Some(c)) = (corner(a), corner(b), corner(c)) else { continue };
            // A triangle of one colour takes half the room, and a lighter shader.
            if may_be_solid && a.color == b.color && b.color == c.color {
                let solid = Solid::Triangle([a.position, b.position, c.position]);
                if self.canvas.try_solid(solid, &Style { tint: a.color, ..style }) != Sight::Oversize {
                    continue;
                }
            }
            self.canvas.stamp_triangle([a, b, c], shading, texture, &style);
        }
    }
}

impl Drop for MeshDraw<'_> {
    fn drop(&mut self) {
        if let Some((vertices, indices)) = self.triangles {
            return self.draw(vertices, indices);
        }
        let light = std::mem::take(&mut self.canvas.geometry.light);
        self.draw(&light.vertices, &light.indices);
        self.canvas.geometry.light = light;
    }
}

impl fmt::Debug for MeshDraw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("MeshDraw").field("blend", &self.style.blend).finish_non_exhaustive()
    }
}
