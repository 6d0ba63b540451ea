//! Each new way to draw. The poster is opaque, and no pixel's centre is near an edge, so it is exact on any GPU.

use std::f32::consts::{FRAC_PI_2, PI};
use std::time::Duration;

use keyblit::geometry::{self, Cap, Gradient, Join, Path, Vertex};
use keyblit::testing::{self, Golden, Harness};
use keyblit::text::{Anchor, Layout, Span};
use keyblit::*;

const NIGHT: Color = Color::rgb(26, 24, 51);

const STENCIL: &str = "
fn effect(pixel: Pixel) -> vec4f {
    let ink = sample_input(0, pixel.position % input_size(0));
    return select(pixel.color, ink, pixel.position.x < parameter(0));
}";

const STRIPES: &str = "
fn effect(pixel: Pixel) -> vec4f {
    let is_dark = screen_position().y % 4.0 < 2.0 && screen_size().x > 0.0;
    return select(pixel.color, sample_input_smooth(1, vec2f(4.0)), is_dark);
}";

struct Poster {
    flags: Vec<Image>,
    paper: Surface,
    copy: Readback,
    stencil: Effect,
    stripes: Effect,
    speech: Layout,
    sparks: [Particles; 3],
}

/// It looks different in every flip and turn.
fn flag(color: Color) -> Result<Image> {
    Image::from_fn(8, 8, |x, y| match (x, y) {
        (0..2, _) => Color::WHITE,
        (_, 0..4) => color,
        _ => Color::TRANSPARENT,
    })
}

impl Poster {
    fn new(tick: &mut Tick) -> Result<Self> {
        let flags = vec![flag(Color::RED)?, flag(Color::GREEN)?];
        let checks = Image::from_fn(4, 4, |x, y| if x / 2 == y / 2 { Color::YELLOW } else { Color::BLUE })?;
        let paper = Surface::new(8, 8)?;
        tick.paint(&paper, |canvas| canvas.clear(Color::MAGENTA));

        let big = Font::default().with_size(20.0);
        let spans = [
            Span::new("Bring "),
            Span::new("three").with_color(Color::CYAN),
            Span::new(" 3").with_font(&big),
            Span::new(" gems from the vault"),
        ];
        let still = || {
            Particles::new(7).with_speed(0.0..0.0).with_life(Duration::from_secs(1)..Duration::from_secs(1))
        };
        let mut sparks = [
            still().with_frames(flags.clone()).with_frame_time(Duration::from_millis(100)),
            still()
                .with_image(flags[0].clone())
                .with_rotation(FRAC_PI_2..FRAC_PI_2)
                .with_spin(PI / 16.0..PI / 16.0),
            still()
                .with_image(flags[0].clone())
                .with_speed(0.25..0.25)
                .with_direction(FRAC_PI_2..FRAC_PI_2)
                .with_alignment(true),
        ];
        for (sparks, x) in sparks.iter_mut().zip([120.0, 134.0, 148.0]) {
            sparks.burst((x, 12.0), 1);
        }
        Ok(Self {
            copy: tick.read_later(&paper),
            stencil: Effect::new(STENCIL)?.with_image(0, &checks).with_parameters(&[4.0]).with_margin(2),
            stripes: Effect::new(STRIPES)?.with_surface(1, &paper),
            speech: Layout::new(&Font::default(), spans).with_color(Color::YELLOW).with_wrap(80.0),
            flags,
            paper,
            sparks,
        })
    }

    fn draw_sprites(&self, canvas: &mut Canvas) {
        let at = |x: f32| SpriteInstance::at((x, 8.0));
        let instances = [
            at(4.0),
            at(16.0).with_frame(1).with_flip_x(true).with_flip_y(true),
            at(28.0).with_size((16.0, 8.0)).with_tint(Color::YELLOW),
            at(56.0).with_origin((4.0, 2.0)).with_scale(2.0),
            at(72.0).centered().with_rotation(PI).with_scale_xy((1.0, 2.0)),
        ];
        canvas.sprites(&self.flags, instances).blend(Blend::Normal).filter(Filter::Nearest);
        canvas.sprite(&self.flags[1], (82.0, 8.0)).pivot((86.0, 12.0)).rotation(FRAC_PI_2);
        canvas.with_transform(
            Transform::at((104.0, 12.0)).with_origin((2.0, 2.0)).with_scale(2.0),
            |canvas| {
                assert_eq!(canvas.to_screen((3.0, 2.0)), Vec2::new(106.0, 12.0));
                assert_eq!(canvas.to_world((106.0, 12.0)), Vec2::new(3.0, 2.0));
                assert_eq!(canvas.transform().translation, Vec2::new(100.0, 8.0));
                canvas.with_transform(
                    Transform::at((4.0, 4.0)).with_rotation(PI).with_scale_xy((1.0, 0.5)),
                    |canvas| {
                        canvas.sprite(&self.flags[0], (0.0, 0.0));
                    },
                );
            },
        );
        for sparks in &self.sparks {
            sparks.draw(canvas);
        }
    }

    fn draw_shapes(&self, canvas: &mut Canvas) {
        canvas.polygon([(14.0, 0.0), (24.0, 20.0), (14.0, 15.0), (4.0, 20.0)], Color::YELLOW);
        canvas
            .polyline([(32.0, 16.0), (32.0, 4.0), (44.0, 4.0)], Color::CYAN)
            .stroke(4.0)
            .join(Join::Miter)
            .cap(Cap::Square);
        let outer =
            Path::at((52.0, 0.0)).line_to((72.0, 0.0)).line_to((72.0, 20.0)).line_to((52.0, 20.0)).close();
        let holed = outer.move_to((56.0, 4.0)).line_to((68.0, 4.0)).line_to((56.0, 10.0)).close();
        canvas.path(&holed, Color::GREEN).even_odd(true);
        canvas.rounded_rect((76.0, 6.0, 16.0, 8.0), 0.0, Color::RED).rotation(FRAC_PI_2);

        let corners = |x: f32| {
            [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
                .map(|(u, v)| Vertex::at((x + 16.0 * u, 16.0 * v)).with_uv((u, v)))
        };
        let quad = [0, 1, 2, 1, 2, 3];
        canvas
            .mesh(&corners(94.0), &quad)
            .image(&self.flags[0])
            .color_key(Color::WHITE)
            .filter(Filter::Nearest);
        canvas.mesh(&corners(114.0), &quad).surface(&self.paper).tint(Color::CYAN).opacity(1.0);
        canvas
            .mesh(&corners(134.0).map(|corner| corner.with_color(Color::WHITE)), &quad)
            .premultiplied(true)
            .blend(Blend::Normal);
    }

    fn draw_layers(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.flags[0], (6.0, 52.0)).scale(2.0).effect(&self.stencil);
        canvas.with_effect(&self.stripes, |canvas| {
            canvas.rect((30.0, 50.0, 16.0, 20.0), Color::WHITE);
        });
        let kept =
            canvas.keep_layer(1.0, |canvas| _ = canvas.sprite(&self.flags[1], (52.0, 52.0)).scale(2.0));
        canvas.layer(&kept);
        canvas.with_mask(
            |canvas| _ = canvas.circle((84.0, 60.0), 8.0, Color::WHITE),
            |canvas| _ = canvas.surface(kept.surface(), (26.0, 2.0)),
        );
        canvas.with_viewport((100.0, 50.0, 50.0, 20.0), |canvas| {
            canvas.clear(Color::GRAY);
            canvas.with_camera(Camera::at((0.0, 0.0)).with_zoom(2.0).with_center((500.0, 500.0)), |canvas| {
                canvas.with_sorting(|sorter| {
                    sorter.at(2.0, |canvas| canvas.sprite(&self.flags[0], (500.0, 500.0)));
                    sorter.at(1.0, |canvas| canvas.sprite(&self.flags[1], (497.0, 498.0)));
                });
            });
        });
    }

    fn draw_text(&self, canvas: &mut Canvas) {
        let shadow = Shadow::offset(1.0, 1.0).with_color(Color::BLUE).with_opacity(1.0);
        canvas.layout(&self.speech, (4.0, 74.0)).reveal(22).opacity(1.0).shadow(shadow).animate(|letter| {
            if letter.span == 1 {
                letter.rect.y -= (letter.index % 2) as f32;
            }
        });
        let spaced = Font::default().with_letter_spacing(2.0);
        canvas.text("Exit", (156.0, 118.0)).font(&spaced).align(Align::Right).anchor(Anchor::Bottom);
        let score =
            Layout::new(&Font::default(), ["12"]).with_align(Align::Center).with_anchor(Anchor::Middle);
        canvas.layout(&score, (124.0, 88.0)).scale(2.0).outline(Color::RED).outline_width(1.0);
    }
}

impl Game for Poster {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.sparks.iter_mut().for_each(|sparks| sparks.update(tick));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(NIGHT);
        self.draw_sprites(canvas);
        canvas.with_transform(Affine2::from_translation(Vec2::new(0.0, 24.0)), |canvas| {
            self.draw_shapes(canvas)
        });
        self.draw_layers(canvas);
        self.draw_text(canvas);
    }
}

#[test]
fn the_poster_keeps_its_pixels() -> Result {
    let mut game = Harness::new(Config::new("Poster", 160, 120), Poster::new)?;
    assert!(game.step(1).game().copy.image().is_none());
    assert_eq!(game.step(7).game().copy.image().unwrap().pixel((7, 7)), Some(Color::MAGENTA));
    game.assert_golden("tests/compat/0.2/poster.png");
    Ok(())
}

#[test]
fn a_layout_knows_its_letters() -> Result {
    // Every digit of the built-in font advances by 6, and a line is 10 high.
    let layout = Layout::new(&Font::default(), ["12\n345"]);
    assert_eq!((layout.text(), layout.bounds()), ("12\n345", Rect::new(0.0, 0.0, 18.0, 20.0)));
    let four = &layout.letters()[4];
    assert_eq!(
        (four.range.clone(), four.rect, four.color),
        (4..5, Rect::new(6.0, 10.0, 6.0, 10.0), Color::WHITE)
    );
    assert_eq!((layout.caret(4).position(), layout.byte_at((7.0, 15.0))), (Vec2::new(6.0, 10.0), 4));
    assert_eq!(layout.with_max_lines(1).bounds().size().y, 10.0);

    let one_letter = Font::from_grid(&Image::from_fn(10, 10, |_, _| Color::WHITE)?, 10, 10, "A")?;
    assert_eq!(one_letter.with_fallback(&Font::default()).measure("A1").x, 16.0);
    Ok(())
}

#[test]
fn curves_keep_to_their_edges() -> Result {
    let picture = testing::render(128, 64, |canvas| {
        canvas.clear(NIGHT);
        canvas.ellipse((18.0, 16.0), (15.0, 10.0), Color::RED);
        canvas.sector((50.0, 16.0), 13.0, 0.0..1.5 * PI, Color::YELLOW);
        canvas.arc((82.0, 10.0), 12.0, 0.0..PI, Color::CYAN).stroke(6.0).cap(Cap::Round);
        canvas.rounded_rect((102.0, 4.0, 22.0, 22.0), 8.0, Color::GREEN);
        canvas.curve([(6.0, 58.0), (24.0, 20.0), (42.0, 58.0)], Color::WHITE).stroke(6.0).join(Join::Round);
        let leaf = Path::at((56.0, 48.0)).quadratic_to((70.0, 30.0), (90.0, 38.0)).arc(
            (110.0, 48.0),
            10.0,
            -FRAC_PI_2..FRAC_PI_2,
        );
        canvas.path(&leaf.cubic_to((90.0, 58.0), (80.0, 46.0), (56.0, 48.0)).close(), Color::MAGENTA);
    })?;
    // Curves are accurate to 1/16 of a pixel, so along 500 pixels of edge about 60 may fall either way.
    // The smallest shape has about 250.
    testing::assert_golden(&picture, Golden::new("tests/compat/0.2/curves.png").with_differing_pixels(64));
    Ok(())
}

#[track_caller]
fn assert_pixel(picture: &Image, at: (i32, i32), expected: [u8; 3], tolerance: u8) {
    let found = picture.pixel(at).unwrap();
    let is_near = [found.r, found.g, found.b].iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_near, "{found:?} at {at:?} is not {expected:?}");
}

#[test]
fn blends_gradients_and_lights_follow_their_formulas() -> Result {
    let wall = [Vec2::new(38.0, 20.0), Vec2::new(38.0, 44.0)];
    let checks = Image::from_fn(16, 16, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK })?;
    let mut offscreen = Offscreen::new();
    let paper = Surface::new(3, 1)?;
    offscreen.paint(&paper, |canvas| canvas.clear(Color::GRAY))?;
    offscreen.set_time(Duration::from_secs(2));
    let picture = offscreen.render(64, 64, |canvas| {
        assert_eq!(canvas.time(), Duration::from_secs(2));
        canvas.clear(Color::BLACK);
        canvas.surface(&paper, (0.0, 0.0));
        canvas.pixel((0.0, 0.0), Color::GRAY).blend(Blend::Screen);
        canvas.pixel((1.0, 0.0), Color::rgb(28, 0, 255)).blend(Blend::Subtract);
        canvas.pixel((2.0, 0.0), Color::rgba(255, 0, 0, 128)).blend(Blend::Mask);
        canvas.sprite(&checks, (8.0, 0.0)).scale(0.125).filter(Filter::Mipmapped);
        canvas.rounded_rect(
            (0.0, 4.0, 64.0, 2.0),
            0.0,
            Gradient::linear((0.5, 0.0), (32.5, 0.0), Color::RED, Color::BLUE),
        );
        canvas.rounded_rect(
            (0.0, 56.0, 64.0, 8.0),
            0.0,
            Gradient::radial((0.5, 60.5), 32.0, Color::RED, Color::BLUE),
        );
        canvas.rounded_rect((0.5, 8.0, 8.0, 4.0), 0.0, Color::WHITE).smooth(true).blend(Blend::Add);
        canvas.light((32.5, 32.5), 16.0, &[wall], Color::WHITE);
    })?;
    assert_pixel(&picture, (0, 0), [192; 3], 2);
    assert_pixel(&picture, (1, 0), [100, 128, 0], 2);
    assert_pixel(&picture, (2, 0), [128; 3], 2);
    assert!(picture.pixel((2, 0)).unwrap().a.abs_diff(128) <= 2);
    assert_pixel(&picture, (8, 0), [128; 3], 4);
    assert_pixel(&picture, (8, 4), [191, 0, 64], 3);
    assert_pixel(&picture, (8, 60), [191, 0, 64], 3);
    assert_pixel(&picture, (0, 9), [128; 3], 16);
    assert_pixel(&picture, (24, 32), [143; 3], 4);
    assert_pixel(&picture, (40, 32), [0; 3], 0);

    let (vertices, indices) = geometry::light_mesh((32.5, 32.5), 4.0, &[wall]);
    assert!(!indices.is_empty() && indices.iter().all(|&index| (index as usize) < vertices.len()));
    Ok(())
}

#[test]
fn blur_bloom_and_outlines_spread() -> Result {
    let dot = Image::from_fn(4, 4, |_, _| Color::WHITE)?;
    let picture = testing::render(96, 32, |canvas| {
        canvas.clear(Color::BLACK);
        let edge = canvas.keep_layer(1.0, |canvas| _ = canvas.rect((0.0, 0.0, 16.0, 32.0), Color::WHITE));
        let blurred = canvas.blur(&edge, 3.0);
        canvas.layer(&blurred);
        let lamps = canvas.keep_layer(0.5, |canvas| {
            canvas.rect((40.0, 8.0, 8.0, 16.0), Color::RED);
            canvas.rect((64.0, 8.0, 8.0, 16.0), Color::rgb(0, 60, 0));
        });
        let glow = canvas.bloom(&lamps, 0.5, 2.0);
        canvas.layer(&glow);
        canvas.sprite(&dot, (86.0, 14.0)).effect(&Effect::outline(Color::CYAN, 2.0));
    })?;
    // A Gaussian leaves 20% at 2.5 pixels from an edge. The allowance is for another approximation of it.
    assert_pixel(&picture, (18, 16), [52; 3], 16);
    assert!(picture.pixel((48, 16)).unwrap().r > 0);
    assert_pixel(&picture, (72, 16), [0; 3], 0);
    assert_pixel(&picture, (84, 16), [0, 255, 255], 0);
    assert_pixel(&picture, (82, 16), [0; 3], 0);
    Ok(())
}
