//! The transform scope.

use keyblit::{Affine2, Camera, Canvas, Color, Random, SpriteInstance, Tile, TileMap, Vec2};

use super::{Stage, art, assert_same, distinct, letters};

/// One of each kind of draw, around `at`.
pub(super) fn everything(canvas: &mut Canvas, at: Vec2) {
    let mut map = TileMap::new([distinct(4, 4)], 2, 2).unwrap();
    let layer = map.add_layer("ground");
    map.set(layer, (1, 1), Tile::new(0));
    canvas.map(&map, at);
    canvas.sprite(&distinct(5, 3), at + Vec2::new(9.25, 0.5)).flip_x(true);
    canvas.rect((at.x + 0.5, at.y + 9.0, 6.0, 4.0), Color::RED).stroke(1.0);
    canvas.circle(at + 12.0, 3.0, Color::GREEN);
    canvas.line(at + Vec2::new(18.0, 0.0), at + Vec2::new(22.0, 9.0), Color::CYAN);
    canvas.triangle(at + 16.0, at + Vec2::new(23.0, 15.0), at + 21.0, Color::BLUE);
    canvas.text("Hi", at + Vec2::new(0.0, 14.0));
}

#[test]
fn whole_moves_nest_change_no_pixel_and_end_no_batch() {
    let (mut stage, moved) = (Stage::new(64, 64), |x, y| Affine2::from_translation(Vec2::new(x, y)));
    for zoom in [1.0, 1.5, 2.0] {
        let camera = Camera::at((14.25, 13.0)).with_zoom(zoom);
        let direct = stage.paint(Color::BLACK, |canvas| {
            canvas.with_camera(camera, |canvas| everything(canvas, Vec2::new(3.0, 1.0)));
        });
        let stats = stage.frame(move |canvas| {
            canvas.with_camera(camera, |canvas| {
                canvas.with_transform(moved(10.0, -4.0), |canvas| {
                    canvas.with_transform(moved(-7.0, 5.0), |canvas| everything(canvas, Vec2::ZERO));
                });
                canvas.pixel((20.0, 20.0), Color::TRANSPARENT);
            });
        });
        assert_same(&stage.picture(), &direct);
        assert_eq!(stats.draw_calls, 2, "one for the map, and one for the rest");
    }
}

#[test]
fn an_even_scale_is_a_zoom() {
    let mut stage = Stage::new(64, 64);
    let camera = Camera::at((16.0, 16.0)).with_zoom(2.0);
    let zoomed = stage
        .paint(Color::BLACK, |canvas| canvas.with_camera(camera, |canvas| everything(canvas, Vec2::ONE)));
    let scaled = stage.paint(Color::BLACK, |canvas| {
        canvas.with_transform(Affine2::from_scale(Vec2::splat(2.0)), |canvas| everything(canvas, Vec2::ONE));
    });
    assert_same(&scaled, &zoomed);
}

#[test]
fn the_inner_transform_comes_first() {
    let picture = Stage::new(6, 3).paint(Color::BLACK, |canvas| {
        let mirror = Affine2::from_scale_angle_translation(Vec2::new(-2.0, 1.0), 0.0, Vec2::new(6.0, 0.0));
        canvas.with_transform(mirror, |canvas| {
            let swap = Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::new(1.0, 0.0));
            canvas.with_transform(swap, |canvas| _ = canvas.sprite(&art("rgb cyw"), (0.0, 0.0)));
        });
    });
    assert_eq!(letters(&picture), "ccrr.. yygg.. wwbb..");
}

#[test]
fn a_stretched_circle_is_an_ellipse() {
    let picture = Stage::new(64, 32).paint(Color::BLACK, |canvas| {
        let wide = Affine2::from_scale(Vec2::new(3.0, 1.0));
        canvas.with_transform(wide, |canvas| _ = canvas.circle((10.0, 15.0), 9.0, Color::RED).stroke(3.0));
    });
    for ((x, y), color) in super::pixels(&picture) {
        let at = Vec2::new(x as f32, y as f32);
        let distance = ((at + 0.5) / Vec2::new(3.0, 1.0)).distance(Vec2::new(10.5, 15.5));
        if (distance - 9.5).abs() > 0.1 && (distance - 6.5).abs() > 0.1 {
            assert_eq!(color == Color::RED, (6.5..9.5).contains(&distance), "{at}");
        }
    }
}

#[test]
fn a_transform_that_is_flat_or_not_finite_draws_nothing() {
    let mut stage = Stage::new(32, 32);
    for scale in [Vec2::new(1.0, 0.0), Vec2::NAN, Vec2::INFINITY] {
        let stats = stage.frame(move |canvas| {
            canvas.with_transform(Affine2::from_scale(scale), |canvas| everything(canvas, Vec2::ONE));
        });
        assert_eq!(stats.quads, 0);
    }
}

#[test]
fn a_sprite_has_a_scale_for_each_axis() {
    let image = art("rg bc");
    let picture = Stage::new(6, 4).paint(Color::BLACK, |canvas| {
        canvas.sprite(&image, (3.0, 1.0)).centered().scale_xy((3.0, 1.0));
        canvas.sprites(&image, [SpriteInstance::at((4.0, 2.0)).with_scale_xy((-2.0, 1.0))]);
    });
    assert_eq!(letters(&picture), "rrrggg bbbccc ggrr.. ccbb..");
}

#[test]
fn maps_panels_and_text_follow_any_transform() {
    let tiles = distinct(24, 8).split(8, 8).unwrap();
    let mut map = TileMap::new(tiles.clone(), 4, 4).unwrap();
    let ground = map.add_layer("ground");
    (0..16).for_each(|cell| {
        map.set(ground, (cell % 4, cell / 4), Tile::new(cell as u32 % 3).with_flip_x(cell > 8))
    });
    let draw = |canvas: &mut Canvas| {
        canvas.map(&map, (0.0, 0.0));
        canvas.sprite(&tiles[1], (2.0, 2.0)).size((20.0, 9.0)).repeat((3.0, 1.0));
        canvas.sprite(&tiles[2], (14.0, 13.0)).size((16.0, 12.0)).nine_slice((2.0, 2.0, 4.0, 4.0));
        canvas.text("Aj", (2.0, 18.0));
    };
    let flat = Stage::new(32, 32).paint(Color::BLACK, draw);

    let (mut stage, mut random) = (Stage::new(64, 64), Random::new(1));
    let mut compared = 0;
    for round in 0..30 {
        // Every other one is upright and whole, and so snaps.
        let mut number = || (2 * random.int(0..2) - 1) as f32 * random.float(1.0..4.0);
        let axes = match round % 2 {
            0 => [number(), number() / 2.0, number() / 2.0, number()],
            _ => [number().round(), 0.0, 0.0, number().round()],
        };
        let bent =
            Affine2::from_cols(Vec2::from_slice(&axes), Vec2::from_slice(&axes[2..]), Vec2::splat(32.0));
        let transform = bent * Affine2::from_translation(Vec2::splat(-16.0));
        let picture = stage.paint(Color::BLACK, |canvas| canvas.with_transform(transform, draw));
        for ((x, y), color) in super::pixels(&picture) {
            let at = transform.inverse().transform_point2(Vec2::new(x as f32, y as f32) + 0.5);
            if (at - at.round()).abs().min_element() > 0.1 {
                assert_eq!(
                    color,
                    flat.pixel(at.floor().as_ivec2()).unwrap_or(Color::BLACK),
                    "{at} under {axes:?}"
                );
                compared += usize::from(color != Color::BLACK);
            }
        }
    }
    assert!(compared > 40_000, "only {compared} pixels were compared");
}
