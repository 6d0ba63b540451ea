//! `Canvas::sprites` draws what a `sprite` call for each would.

use keyblit::{Blend, Camera, Color, Filter, Image, Random, SpriteInstance, Vec2};

use super::{Stage, art, assert_same, distinct, letters};

#[test]
fn a_bulk_call_has_the_pixels_of_single_calls() {
    let mut frames = distinct(12, 8).split(4, 4).unwrap();
    frames.extend([art("mr gm").with_color_key(Color::MAGENTA), distinct(2100, 1), Image::default()]);
    let mut random = Random::new(7);
    let sprites: Vec<_> = (0..600)
        .map(|index| {
            let at = Vec2::new(random.float(-20.0..80.0), random.float(-20.0..60.0));
            let rotation = if index % 3 == 0 { random.float(-7.0..7.0) } else { 0.0 };
            let scale = if index == 5 { 1e5 } else { random.float(0.5..2.5) };
            (index % frames.len(), at, rotation, scale, random.chance(0.5), Color::hex(random.bits()))
        })
        .collect();

    let mut stage = Stage::new(64, 48);
    let camera = Camera::at((30.0, 20.0)).with_zoom(1.5);
    let cases = [
        (camera, Blend::Normal, Filter::Nearest),
        (camera.with_rotation(0.3), Blend::Add, Filter::Smooth),
        (camera.with_snap(false), Blend::Multiply, Filter::Nearest),
    ];
    for (camera, blend, filter) in cases {
        let single = stage.paint(Color::GRAY, |canvas| {
            canvas.with_camera(camera, |canvas| {
                for &(frame, at, rotation, scale, flip, tint) in &sprites {
                    let sprite = canvas.sprite(&frames[frame], at).centered().rotation(rotation).scale(scale);
                    sprite.flip_x(flip).tint(tint).blend(blend).filter(filter);
                }
            });
        });
        let instances = sprites.iter().map(|&(frame, at, rotation, scale, flip, tint)| {
            let instance = SpriteInstance::at(at).with_frame(frame).centered().with_rotation(rotation);
            instance.with_scale(scale).with_flip_x(flip).with_tint(tint)
        });
        let bulk = stage.paint(Color::GRAY, |canvas| {
            canvas.with_camera(camera, |canvas| {
                _ = canvas.sprites(&frames, instances).blend(blend).filter(filter)
            });
        });
        assert_same(&bulk, &single);
    }
}

#[test]
fn an_instance_without_a_frame_or_a_place_is_left_out() {
    let picture = Stage::new(4, 2).paint(Color::BLACK, |canvas| {
        let instances = [
            SpriteInstance::at((0.0, 0.0)).with_frame(1),
            SpriteInstance::at((f32::NAN, 0.0)),
            SpriteInstance::at((2.0, 1.0)).with_origin((1.0, 1.0)).with_size((2.0, 2.0)).with_flip_y(true),
        ];
        canvas.sprites(&art("r g"), instances);
    });
    assert_eq!(letters(&picture), ".gg. .rr.");
}
