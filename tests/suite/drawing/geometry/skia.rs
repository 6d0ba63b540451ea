//! Random shapes and meshes, beside what tiny-skia makes of them.

use std::f32::consts::TAU;

use keyblit::geometry::{Cap, Gradient, Join, Path, PathDraw, Vertex};
use keyblit::{Affine2, Canvas, Color, Filter, Image, Random, Rect, Vec2};
use tiny_skia as skia;

use super::{GLAZE, Stage, anywhere, assert_near, pixels};

const SIDE: u32 = 48;

/// tiny-skia draws this many times as large, since its own antialiasing is coarse.
const FINE: usize = 8;

#[derive(Clone, Debug)]
enum Shape {
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Curve([Vec2; 4]),
    /// Two parts, each a quadratic and a line.
    Leaves([Vec2; 8]),
    Ellipse(Vec2, Vec2),
    Arc(Vec2, f32, [f32; 2]),
    Sector(Vec2, f32, [f32; 2]),
    RoundedRect(Rect, f32),
}

#[derive(Debug)]
struct Case {
    shape: Shape,
    pen: Option<(f32, Join, Cap)>,
    is_even_odd: bool,
    transform: Affine2,
}

impl Case {
    fn new(random: &mut Random, index: usize) -> Self {
        let (count, side) = (random.int(3..9), SIDE as f32);
        let (radius, start) = (random.float(6.0..22.0), random.float(-7.0..7.0));
        let angles = [start, start + random.float(-6.0..6.0)];
        let mut point = || anywhere(random, side);
        let shape = match index % 8 {
            0 => Shape::Polygon((0..count).map(|_| point()).collect()),
            1 => Shape::Polyline((0..count).map(|_| point()).collect()),
            2 => Shape::Curve([(); 4].map(|()| point())),
            3 => Shape::Leaves([(); 8].map(|()| point())),
            4 => Shape::Ellipse(point(), point() / 3.0 + 8.0),
            5 => Shape::Arc(point(), radius, angles),
            6 => Shape::Sector(point(), radius, angles),
            _ => Shape::RoundedRect(Rect::at(point() / 2.0, point() / 2.0 + 8.0), radius / 2.0),
        };
        let is_stroked =
            matches!(shape, Shape::Polyline(_) | Shape::Curve(_) | Shape::Arc(..)) || random.chance(0.5);
        let join = [Join::Miter, Join::Round, Join::Bevel][random.int(0..3) as usize];
        let cap = [Cap::Butt, Cap::Round, Cap::Square][random.int(0..3) as usize];
        // Where a curve turns more tightly than its width, rasterisers agree only on what a round pen covers.
        let is_curved = matches!(shape, Shape::Curve(_) | Shape::Leaves(_));
        let (join, cap) = if is_curved { (Join::Round, Cap::Round) } else { (join, cap) };

        let scale = Vec2::new(
            random.float(0.8..1.5),
            random.float(0.8..1.5) * if random.chance(0.5) { -1.0 } else { 1.0 },
        );
        let middle = Vec2::splat(side / 2.0);
        let bent = Affine2::from_scale_angle_translation(scale, random.float(0.0..TAU), middle)
            * Affine2::from_translation(-middle);
        Self {
            shape,
            pen: is_stroked.then(|| (random.float(1.5..7.0), join, cap)),
            is_even_odd: random.chance(0.5),
            transform: if random.chance(0.5) { bent } else { Affine2::IDENTITY },
        }
    }

    fn draw(&self, canvas: &mut Canvas, color: Color, is_smooth: bool) {
        canvas.with_transform(self.transform, |canvas| {
            let draw = self.shape.draw(canvas, color).even_odd(self.is_even_odd).smooth(is_smooth);
            if let Some((width, join, cap)) = self.pen {
                draw.stroke(width).join(join).cap(cap);
            }
        });
    }

    /// How much tiny-skia covers of each part of each pixel.
    fn coverage(&self) -> skia::Mask {
        let (mut path, fine) = (self.shape.for_skia(), FINE as f32);
        if let Some((width, join, cap)) = self.pen {
            let line_join = match join {
                Join::Miter => skia::LineJoin::Miter,
                Join::Round => skia::LineJoin::Round,
                _ => skia::LineJoin::Bevel,
            };
            let line_cap = match cap {
                Cap::Butt => skia::LineCap::Butt,
                Cap::Round => skia::LineCap::Round,
                _ => skia::LineCap::Square,
            };
            path = path
                .stroke(&skia::Stroke { width, line_join, line_cap, ..Default::default() }, 4.0 * fine)
                .unwrap();
        }
        let is_even_odd = self.is_even_odd && self.pen.is_none();
        let rule = if is_even_odd { skia::FillRule::EvenOdd } else { skia::FillRule::Winding };
        let mut mask = skia::Mask::new(SIDE * FINE as u32, SIDE * FINE as u32).unwrap();
        mask.fill_path(&path, rule, true, skia_transform(self.transform).post_scale(fine, fine));
        mask
    }
}

impl Shape {
    fn draw<'a>(&self, canvas: &'a mut Canvas, color: Color) -> PathDraw<'a> {
        match *self {
            Self::Polygon(ref points) => canvas.polygon(points, color),
            Self::Polyline(ref points) => canvas.polyline(points, color),
            Self::Curve(points) => canvas.curve(points, color),
            Self::Leaves([a, b, c, d, e, f, g, h]) => {
                let first = Path::at(a).quadratic_to(b, c).line_to(d).close();
                canvas.path(&first.move_to(e).quadratic_to(f, g).line_to(h), color)
            }
            Self::Ellipse(center, radii) => canvas.ellipse(center, radii, color),
            Self::Arc(center, radius, [start, end]) => canvas.arc(center, radius, start..end, color),
            Self::Sector(center, radius, [start, end]) => canvas.sector(center, radius, start..end, color),
            Self::RoundedRect(rect, radius) => canvas.rounded_rect(rect, radius, color),
        }
    }

    fn for_skia(&self) -> skia::Path {
        let mut path = skia::PathBuilder::new();
        match *self {
            Self::Polygon(ref points) | Self::Polyline(ref points) => {
                points.iter().for_each(|&point| go_to(&mut path, point))
            }
            Self::Curve([a, b, c, d]) => {
                path.move_to(a.x, a.y);
                path.cubic_to(b.x, b.y, c.x, c.y, d.x, d.y);
            }
            Self::Leaves(points) => {
                for (part, [a, b, c, d]) in points.as_chunks().0.iter().enumerate() {
                    path.move_to(a.x, a.y);
                    path.quad_to(b.x, b.y, c.x, c.y);
                    path.line_to(d.x, d.y);
                    if part == 0 {
                        path.close();
                    }
                }
            }
            Self::Ellipse(center, radii) => {
                let (corner, size) = (center - radii, 2.0 * radii);
                path.push_oval(skia::Rect::from_xywh(corner.x, corner.y, size.x, size.y).unwrap());
            }
            Self::Arc(center, radius, angles) => add_arc(&mut path, center, radius, angles),
            Self::Sector(center, radius, angles) => {
                go_to(&mut path, center);
                add_arc(&mut path, center, radius, angles);
            }
            Self::RoundedRect(rect, radius) => {
                let radius = radius.min(rect.size().min_element() / 2.0);
                for (quarter, share) in [Vec2::ONE, Vec2::Y, Vec2::ZERO, Vec2::X].into_iter().enumerate() {
                    let center = rect.position() + radius + share * (rect.size() - 2.0 * radius);
                    add_arc(
                        &mut path,
                        center,
                        radius,
                        [quarter, quarter + 1].map(|turns| turns as f32 * TAU / 4.0),
                    );
                }
            }
        }
        if matches!(self, Self::Polygon(_) | Self::Sector(..) | Self::RoundedRect(..)) {
            path.close();
        }
        path.finish().unwrap()
    }
}

fn go_to(path: &mut skia::PathBuilder, point: Vec2) {
    match path.last_point() {
        None => path.move_to(point.x, point.y),
        Some(last) if point.distance(Vec2::new(last.x, last.y)) < 1e-3 => {}
        Some(_) => path.line_to(point.x, point.y),
    }
}

/// tiny-skia has no arcs, so this is sixteen quadratic curves.
fn add_arc(path: &mut skia::PathBuilder, center: Vec2, radius: f32, [start, end]: [f32; 2]) {
    let step = (end - start) / 16.0;
    let at = |steps: f32, radius: f32| center + radius * Vec2::from_angle(start + steps * step);
    go_to(path, at(0.0, radius));
    for index in 0..16 {
        let (control, to) =
            (at(index as f32 + 0.5, radius / (step / 2.0).cos()), at(index as f32 + 1.0, radius));
        path.quad_to(control.x, control.y, to.x, to.y);
    }
}

fn skia_transform(transform: Affine2) -> skia::Transform {
    let [a, b, c, d, e, f] = transform.to_cols_array();
    skia::Transform::from_row(a, b, c, d, e, f)
}

/// The mean coverage, from 0 to 255, of the middle of a pixel: `side` of its parts each way.
fn covered(mask: &skia::Mask, (x, y): (i32, i32), side: usize) -> u8 {
    let [left, top] = [x, y].map(|pixel| pixel as usize * FINE + (FINE - side) / 2);
    let rows = mask.data().chunks(mask.width() as usize).skip(top).take(side);
    (rows.flat_map(|row| &row[left..left + side]).map(|&part| usize::from(part)).sum::<usize>()
        / (side * side)) as u8
}

#[test]
fn shapes_cover_what_tiny_skias_do_and_no_pixel_twice() {
    let (mut stage, mut random) = (Stage::new(SIDE, SIDE), Random::new(1));
    let mut painted = 0;
    for index in 0..240 {
        let case = Case::new(&mut random, index);
        let mask = case.coverage();
        for color in [Color::WHITE, GLAZE] {
            let hard = stage.paint(Color::BLACK, |canvas| case.draw(canvas, color, false));
            for (place, got) in pixels(&hard) {
                // A centre that is within an eighth of a pixel of the edge may go either way.
                let is_right = match covered(&mask, place, 2) {
                    0 => got.r == 0,
                    255 => got.r.abs_diff(color.a) <= 1,
                    _ => got.r == 0 || got.r.abs_diff(color.a) <= 1,
                };
                assert!(is_right, "case {index}, hard, has {got:?} at {place:?}: {case:?}");
                painted += usize::from(got.r > 0);
            }
        }
        let smooth = stage.paint(Color::BLACK, |canvas| case.draw(canvas, Color::WHITE, true));
        for (place, got) in pixels(&smooth) {
            let wanted = covered(&mask, place, FINE);
            assert!(
                got.r.abs_diff(wanted) <= 32,
                "case {index}, smooth, has {got:?} for {wanted} at {place:?}: {case:?}"
            );
        }
    }
    assert!(painted > 100_000, "only {painted} pixels were compared");
}

fn skia_color(color: Color) -> skia::Color {
    skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

/// All of a picture, in one of tiny-skia's shaders.
fn shaded(shader: skia::Shader) -> Image {
    let mut pixmap = skia::Pixmap::new(SIDE, SIDE).unwrap();
    let whole = skia::Rect::from_xywh(0.0, 0.0, SIDE as f32, SIDE as f32).unwrap();
    let paint = skia::Paint { shader, force_hq_pipeline: true, ..Default::default() };
    pixmap.fill_rect(whole, &paint, skia::Transform::identity(), None);
    Image::from_rgba(SIDE, SIDE, pixmap.take()).unwrap()
}

#[test]
fn gradients_have_tiny_skias_colours() {
    let (mut stage, mut random) = (Stage::new(SIDE, SIDE), Random::new(2));
    for index in 0..24 {
        let transform = Case::new(&mut random, 0).transform;
        let [from, to] = [(); 2].map(|()| anywhere(&mut random, SIDE as f32));
        // White is what a source without texels holds, and so could be taken for a key.
        let colors =
            [Color::hex(random.int(0..1 << 24) as u32), if index < 4 { Color::WHITE } else { Color::BLUE }];
        let stops = vec![
            skia::GradientStop::new(0.0, skia_color(colors[0])),
            skia::GradientStop::new(1.0, skia_color(colors[1])),
        ];
        let ([start, end], pad) =
            ([from, to].map(|point| skia::Point::from_xy(point.x, point.y)), skia::SpreadMode::Pad);
        let (gradient, shader) = match index % 2 {
            0 => (
                Gradient::linear(from, to, colors[0], colors[1]),
                skia::LinearGradient::new(start, end, stops, pad, skia_transform(transform)),
            ),
            _ => (
                Gradient::radial(from, 20.0, colors[0], colors[1]),
                skia::RadialGradient::new(start, start, 20.0, stops, pad, skia_transform(transform)),
            ),
        };
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.with_transform(transform, |canvas| {
                _ = canvas.ellipse((24.0, 24.0), (70.0, 80.0), gradient).smooth(index % 4 > 1)
            });
        });
        pixels(&picture)
            .zip(pixels(&shaded(shader.unwrap())))
            .for_each(|(got, wanted)| assert_near(got.1, wanted.1, 2));
    }
}

#[test]
fn a_textured_triangle_is_tiny_skias_pattern_within_its_outline() {
    let (mut stage, mut random) = (Stage::new(SIDE, SIDE), Random::new(3));
    let image =
        Image::from_fn(8, 6, |x, y| Color::rgb(36 * x as u8, 50 * y as u8, 60 * ((x + y) % 2) as u8 + 9))
            .unwrap();
    let pixmap = skia::Pixmap::from_vec(image.to_rgba(), skia::IntSize::from_wh(8, 6).unwrap()).unwrap();
    let mut compared = 0;
    for _ in 0..24 {
        let corners = [(); 3].map(|()| anywhere(&mut random, SIDE as f32));
        let to_picture = Affine2::from_scale_angle_translation(
            anywhere(&mut random, 4.0) + 3.0,
            random.float(0.0..TAU),
            corners[0],
        ) * Affine2::from_translation(-image.size() / 2.0);
        let vertices = corners.map(|corner| {
            Vertex::at(corner).with_uv(to_picture.inverse().transform_point2(corner) / image.size())
        });
        let picture = stage.paint(Color::BLACK, |canvas| {
            _ = canvas.mesh(&vertices, &[0, 1, 2]).image(&image).filter(Filter::Smooth)
        });

        let (pad, bilinear) = (skia::SpreadMode::Pad, skia::FilterQuality::Bilinear);
        let pattern =
            shaded(skia::Pattern::new(pixmap.as_ref(), pad, bilinear, 1.0, skia_transform(to_picture)));
        let outline = Case {
            shape: Shape::Polygon(corners.into()),
            pen: None,
            is_even_odd: false,
            transform: Affine2::IDENTITY,
        };
        let mask = outline.coverage();
        for ((place, got), (_, wanted)) in pixels(&picture).zip(pixels(&pattern)) {
            match covered(&mask, place, 2) {
                0 => assert_eq!(got, Color::BLACK),
                255 => assert_near(got, wanted, 2),
                _ => {}
            }
            compared += usize::from(got != Color::BLACK);
        }
    }
    assert!(compared > 2000, "only {compared} pixels were compared");
}
