//! A layer costs what it holds. The oracle checks their pixels.

use keyblit::{Blend, Camera, Color, Surface};

use super::{Stage, letters};

#[test]
fn a_layer_out_of_view_costs_nothing() {
    let mut stage = Stage::new(64, 64);
    let empty = stage.frame(|_| {});
    let stats = stage.frame(|canvas| {
        canvas.with_layer(|canvas| _ = canvas.circle((-50.0, 0.0), 9.0, Color::RED)).opacity(0.5);
    });
    assert_eq!((stats.draw_calls, stats.quads, stats.gpu_bytes), (0, 0, empty.gpu_bytes));
}

#[test]
fn a_hundred_small_layers_are_two_draw_calls() {
    let mut stage = Stage::new(100, 100);
    let stats = stage.frame(|canvas| {
        for index in 0..100 {
            let (x, y) = ((index % 10 * 9 + 4) as f32, (index / 10 * 9 + 4) as f32);
            let twice_over = |canvas: &mut keyblit::Canvas| {
                canvas.circle((x, y), 2.0, Color::WHITE);
                canvas.line((x - 3.0, y), (x + 3.0, y), Color::WHITE);
            };
            canvas.with_layer(twice_over).tint(Color::RED.with_opacity(0.2));
        }
    });
    assert_eq!(stats.draw_calls, 2);
    let picture = stage.picture();
    for at in [(4, 4), (1, 4), (88, 85), (85, 87)] {
        assert_eq!(picture.pixel(at), Some(Color::rgb(51, 0, 0)), "{at:?}");
    }
    assert_eq!(picture.pixel((89, 85)), Some(Color::BLACK));
}

#[test]
fn a_small_layer_sees_what_was_painted_before_it() {
    let (mut stage, surface) = (Stage::new(1, 1), Surface::new(40, 9).unwrap());
    stage.tick().paint(&surface, |canvas| {
        canvas.pixel((0.0, 0.0), Color::GREEN);
        canvas.with_layer(|canvas| _ = canvas.surface(&surface, (2.0, 0.0)).source((0.0, 0.0, 1.0, 1.0)));
    });
    let picture = stage.tick().read(&surface).unwrap();
    assert_eq!(picture.pixel((2, 0)), Some(Color::GREEN));
}

#[test]
fn the_clear_part_of_a_layer_still_replaces() {
    let picture = Stage::new(9, 1).paint(Color::BLUE, |canvas| {
        canvas.with_camera(Camera::at((4.5, 0.5)), |canvas| {
            canvas.with_layer(|canvas| _ = canvas.pixel((1.0, 0.0), Color::RED)).blend(Blend::Replace);
        });
    });
    assert_eq!(letters(&picture), "_r_______");
}
