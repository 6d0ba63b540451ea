use keyblit::geometry::Vertex;
use keyblit::{Blend, Camera, Canvas, Color, Filter, Image, Random, Rect, Surface, Vec2};

use super::{GLAZE, Stage, anywhere, art, assert_near, center_of, distinct, letters, pixels};

const TWO_TRIANGLES: [u32; 6] = [0, 1, 2, 0, 3, 2];

fn quad(rect: impl Into<Rect>, color: Color) -> [Vertex; 4] {
    let rect = rect.into();
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]
        .map(|uv| Vertex::at(rect.position() + uv * rect.size()).with_uv(uv).with_color(color))
}

#[test]
fn a_quad_has_the_pixels_of_a_sprite() {
    let mut stage = Stage::new(40, 40);
    let keyed = art("rgmbrr mmcybb wrgmgg bbymcw").with_color_key(Color::MAGENTA);
    let large = distinct(2100, 8).region((2036.0, 0.0, 20.0, 8.0));
    for image in [keyed, distinct(30, 30).region((5.0, 7.0, 8.0, 6.0)), large] {
        for (scale, filter) in
            [(1.0, Filter::Nearest), (0.5, Filter::Nearest), (3.0, Filter::Nearest), (3.0, Filter::Smooth)]
        {
            let rect = Rect::at((2.0, 3.0), image.size() * scale);
            let sprite = stage.paint(Color::GRAY, |canvas| {
                _ = canvas.sprite(&image, rect.position()).scale(scale).filter(filter).tint(GLAZE)
            });
            let mesh = stage.paint(Color::GRAY, |canvas| {
                _ = canvas.mesh(&quad(rect, GLAZE), &TWO_TRIANGLES).image(&image).filter(filter)
            });
            pixels(&mesh)
                .zip(pixels(&sprite))
                .for_each(|(got, wanted)| assert_near(got.1, wanted.1, (filter == Filter::Smooth).into()));
        }
    }
}

#[test]
fn a_draw_may_change_the_key() {
    let image = art("rmg").with_color_key(Color::MAGENTA);
    let picture = Stage::new(3, 2).paint(Color::BLUE, |canvas| {
        for (y, key) in [(0.0, None), (1.0, Some(Color::RED))] {
            let vertices = quad((0.0, y, 3.0, 1.0), Color::WHITE);
            canvas.mesh(&vertices, &TWO_TRIANGLES).image(&image).color_key(key).blend(Blend::Replace);
        }
    });
    assert_eq!(letters(&picture), "rmg bmg");
}

#[test]
fn colours_mix_premultiplied_however_large_the_triangle() {
    let mut stage = Stage::new(16, 1);
    for height in [4.0, 1e7] {
        let vertices = [
            Vertex::at((0.0, -height)).with_color(Color::RED),
            Vertex::at((0.0, height)).with_color(Color::RED),
            Vertex::at((16.0, 0.5)).with_color(Color::rgba(0, 255, 0, 0)),
        ];
        let picture = stage.paint(Color::BLUE, |canvas| _ = canvas.mesh(&vertices, &[0, 1, 2]));
        for (place, color) in pixels(&picture) {
            assert_near(color, Color::RED.lerp(Color::BLUE, center_of(place).x / 16.0), 1);
        }
    }
}

#[test]
fn premultiplied_colours_cover_and_add() {
    let picture = Stage::new(3, 1).paint(Color::rgb(0, 0, 200), |canvas| {
        for (x, color, opacity) in [
            (0.0, Color::rgba(128, 0, 0, 128), 1.0),
            (1.0, Color::rgba(0, 60, 0, 0), 1.0),
            (2.0, Color::RED, 0.5),
        ] {
            canvas
                .mesh(&quad((x, 0.0, 1.0, 1.0), color), &TWO_TRIANGLES)
                .premultiplied(true)
                .opacity(opacity);
        }
    });
    let wanted = [Color::rgb(128, 0, 100), Color::rgb(0, 60, 200), Color::rgb(128, 0, 100)];
    pixels(&picture).zip(wanted).for_each(|((_, got), wanted)| assert_near(got, wanted, 1));
}

#[test]
fn neighbours_leave_no_crack_and_never_overlap() {
    let (mut stage, mut random) = (Stage::new(64, 64), Random::new(1));
    let white = Image::new(1, 1, Color::WHITE).unwrap();
    let cells = (0..15).flat_map(|row| (0..15).map(move |column| 16 * row + column));
    let indices: Vec<u32> =
        cells.flat_map(|cell| [0, 1, 17, 0, 16, 17].map(|corner| cell + corner)).collect();
    for round in 0..12 {
        // The first rounds put every vertex and many sides right on the centres of pixels.
        let jitter = if round < 2 { 0.0 } else { 1.0 };
        let vertices: Vec<_> = (0..256)
            .map(|index| {
                8.0 * Vec2::new((index % 16) as f32, (index / 16) as f32)
                    + 0.5
                    + jitter * anywhere(&mut random, 3.0)
            })
            .map(|position| Vertex::at(position).with_color(GLAZE))
            .collect();
        let camera = Camera::at((60.0, 60.0)).with_rotation(jitter * round as f32);
        let picture = stage.paint(Color::BLACK, |canvas| {
            canvas.with_camera(camera, |canvas| match round % 2 {
                0 => _ = canvas.mesh(&vertices, &indices),
                _ => _ = canvas.mesh(&vertices, &indices).image(&white),
            });
        });
        pixels(&picture).for_each(|(_, color)| assert_near(color, Color::rgb(100, 100, 100), 1));
    }
}

#[test]
fn sprites_meshes_shapes_and_lights_are_one_draw_call_in_order() {
    let mut stage = Stage::new(5, 1);
    let (red, green) = (art("rrrrr"), art("g"));
    let stats = stage.frame(move |canvas| {
        for _ in 0..20 {
            canvas.light((0.0, 0.0), 9.0, [], Color::WHITE);
            canvas.sprite(&red, (0.0, 0.0));
            canvas.mesh(&quad((1.0, 0.0, 4.0, 1.0), Color::WHITE), &TWO_TRIANGLES).image(&green);
            canvas.mesh(&quad((2.0, 0.0, 3.0, 1.0), Color::BLUE), &TWO_TRIANGLES);
            canvas.rounded_rect((3.0, 0.0, 2.0, 1.0), 0.0, Color::CYAN).smooth(true);
            canvas.sprite(&red, (4.0, 0.0));
        }
    });
    assert_eq!((stats.draw_calls, letters(&stage.picture()).as_str()), (1, "rgbcr"));
}

#[test]
fn a_mesh_shows_a_surface_and_even_the_one_that_it_paints() {
    let (mut stage, surface) = (Stage::new(4, 1), Surface::new(4, 1).unwrap());
    let mirrored = quad((4.0, 0.0, -4.0, 1.0), Color::WHITE);
    stage.tick().paint(&surface, |canvas| {
        canvas.sprite(&art("rgb_y"), (0.0, 0.0)).source((0.0, 0.0, 3.0, 1.0));
        canvas.mesh(&mirrored, &TWO_TRIANGLES).surface(&surface);
    });
    let picture =
        stage.paint(Color::BLACK, |canvas| _ = canvas.mesh(&mirrored, &TWO_TRIANGLES).surface(&surface));
    assert_eq!(letters(&picture), "rgbr");
}

#[test]
fn sorting_and_small_layers_keep_a_meshs_pixels() {
    let (mut stage, image) = (Stage::new(64, 64), distinct(7, 5));
    let draw = |canvas: &mut Canvas, x: f32| {
        let mut vertices = quad((x, 30.0, 14.0, 10.0), Color::WHITE);
        vertices[2].color = Color::RED;
        canvas.mesh(&vertices, &TWO_TRIANGLES).image(&image);
    };
    let places = [20.0, 26.0, 32.0];
    let direct = stage.paint(Color::BLACK, |canvas| places.into_iter().for_each(|x| draw(canvas, x)));
    let roundabout = stage.paint(Color::BLACK, |canvas| {
        canvas.with_sorting(|sorter| {
            for x in places.into_iter().rev() {
                sorter.at(x, |canvas| _ = canvas.with_layer(|canvas| draw(canvas, x)));
            }
        });
    });
    pixels(&roundabout).zip(pixels(&direct)).for_each(|(got, wanted)| assert_near(got.1, wanted.1, 1));
}
