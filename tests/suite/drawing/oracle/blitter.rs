//! Draws a scene one pixel at a time, from the rules in the manual.

use keyblit::{Blend, Color};

use super::bitmap::{Bitmap, Dot};
use super::geometry::{Point, View, both, bounds, corners};
use super::scene::{Draw, Scope};
use super::shapes::ShapePainter;
use super::sprites;
use super::texture::Texture;

/// `size` is logical.
pub fn render(size: (i32, i32), density: i32, ground: Color, draws: &[Draw]) -> Bitmap {
    let mut target = Bitmap::new((size.0 * density, size.1 * density), ground);
    let density = density.into();
    Blitter { target: &mut target, view: View::screen(density), density }.draw_all(draws);
    target
}

struct Blitter<'a> {
    target: &'a mut Bitmap,
    view: View,
    density: f64,
}

impl Blitter<'_> {
    fn draw_all<'d>(&mut self, draws: impl IntoIterator<Item = &'d Draw>) {
        for draw in draws {
            let (view, clip) = (self.view, self.target.clip);
            match draw {
                Draw::Clear(color) => {
                    self.target.paint(&[clip.0, clip.1], Blend::Replace, |_| Some(Dot::of(*color)));
                }
                Draw::Sprite(art, look) => {
                    sprites::sprite(self.target, &view, Texture::Image(art, art.key()), 1.0, look);
                }
                Draw::Shape(shape, pen) => ShapePainter { target: self.target, view, pen: *pen }.draw(*shape),
                Draw::Map(map) => sprites::map(self.target, &view, map),
                Draw::Scope(scope, draws) => {
                    if self.scope(scope, draws).is_none() {
                        self.target.leave_undecided(&[clip.0, clip.1]);
                    }
                    (self.view, self.target.clip) = (view, clip);
                }
            }
        }
    }

    /// `None` if rounding decides where the camera or the clip lies.
    fn scope(&mut self, scope: &Scope, draws: &[Draw]) -> Option<()> {
        match scope {
            Scope::Camera(lens) => {
                self.view = View::through(*lens, self.target.size.into(), self.density)?;
                self.draw_all(draws);
            }
            Scope::Clip { at, size } => {
                let corners = corners((*at).into(), Point::from(*at) + (*size).into());
                let (min, max) = bounds(&corners.map(|corner| self.view.project(corner)));
                let (start, end) = self.target.clip;
                let (min, max) = (min.snapped()?.max(start), max.snapped()?.min(end));
                let is_empty = size.min_element() <= 0.0 || min.x >= max.x || min.y >= max.y;
                self.target.clip = if is_empty { (both(0.0), both(0.0)) } else { (min, max) };
                self.draw_all(draws);
            }
            Scope::Layer(look) => {
                let mut layer = Bitmap::new(self.target.size, Color::TRANSPARENT);
                layer.clip = self.target.clip;
                Blitter { target: &mut layer, view: self.view, density: self.density }.draw_all(draws);
                let screen = View::screen(self.density);
                sprites::sprite(self.target, &screen, Texture::Painted(&layer), self.density, look);
            }
            Scope::Surface(size, look) => {
                let surface = render(*size, 1, Color::TRANSPARENT, draws);
                sprites::sprite(self.target, &self.view, Texture::Painted(&surface), 1.0, look);
            }
            Scope::Sorting => {
                let mut groups: Vec<&Draw> = draws.iter().collect();
                groups.sort_by(|a, b| a.depth().partial_cmp(&b.depth()).expect("no depth is NaN"));
                self.draw_all(groups);
            }
            Scope::Depth(_) => self.draw_all(draws),
        }
        Some(())
    }
}
