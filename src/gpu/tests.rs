//! What needs a GPU to behave in a way that a software driver does not, or a look inside the renderer.

use std::cell::Cell;
use std::time::Duration;

use glam::Vec2;

use super::variants::Hardware;
use super::{FrameSetup, Graphics};
use crate::art::{Image, Tile, TileMap};
use crate::base::Color;
use crate::canvas::effect::Shader;
use crate::canvas::{Blend, Canvas, Effect, Filter, Shadow, Surface};

thread_local! {
    /// The most pages of atlas that this thread's GPU has memory for.
    pub static MOST_PAGES: Cell<usize> = const { Cell::new(usize::MAX) };
    /// What this thread's adapter passes for.
    pub static HARDWARE: Cell<Option<Hardware>> = const { Cell::new(None) };
}

const SETUP: FrameSetup = FrameSetup {
    size: Vec2::splat(48.0),
    density: 1.0,
    fraction: 1.0,
    time: Duration::ZERO,
};

fn picture(graphics: &mut Graphics, draw: impl FnMut(&mut Canvas)) -> Image {
    graphics.frame(SETUP, draw).unwrap();
    graphics.picture().unwrap()
}

#[test]
fn a_gpu_and_a_software_driver_get_the_same_pixels_from_their_pipelines() {
    let image =
        Image::from_fn(8, 8, |x, y| Color::rgba(30 * x as u8, 30 * y as u8, 0, 255 - 20 * x as u8)).unwrap();
    let mut map = TileMap::new([image.clone()], 6, 6).unwrap();
    let layer = map.add_layer("ground");
    (0..6).for_each(|cell| map.set(layer, (cell, cell), Tile::new(0)));
    let kinds: [fn(&mut Canvas, &Image, Vec2); 6] = [
        |canvas, _, at| _ = canvas.pixel(at, Color::RED.with_opacity(0.3)),
        |canvas, image, at| _ = canvas.sprite(image, at).opacity(0.1),
        |canvas, image, at| {
            _ = canvas.sprite(image, at).color_key(Color::BLACK).shadow(Shadow::offset(1.0, 1.0))
        },
        |canvas, _, at| _ = canvas.circle(at, 1.0, Color::BLUE.with_opacity(0.1)),
        |canvas, image, at| _ = canvas.sprite(image, at).rotation(at.x).filter(Filter::Smooth).opacity(0.1),
        |canvas, image, at| _ = canvas.sprite(image, at).opacity(0.05).blend(Blend::Multiply),
    ];
    let [on_gpu, in_software] = [Hardware::Gpu, Hardware::Software].map(|hardware| {
        HARDWARE.set(Some(hardware));
        let mut graphics = Graphics::new();
        let draw = |canvas: &mut Canvas| {
            canvas.map(&map, (0.0, 0.0));
            for (row, kind) in kinds.iter().enumerate() {
                (0..2048)
                    .for_each(|index| kind(canvas, &image, Vec2::new((index % 41) as f32, 7.0 * row as f32)));
            }
        };
        assert_eq!(graphics.frame(SETUP, draw).unwrap().draw_calls, 3);
        graphics.picture().unwrap()
    });
    assert_eq!(on_gpu, in_software);
}

#[test]
fn a_gpu_without_memory_for_more_pages_makes_do() {
    MOST_PAGES.set(2);
    let slides: Vec<_> = (0..7).map(|red| Image::new(1100, 1100, Color::rgb(red, 0, 0)).unwrap()).collect();
    let mut graphics = Graphics::new();
    for slide in &slides {
        let shown = picture(&mut graphics, |canvas| _ = canvas.sprite(slide, (0.0, 0.0)));
        assert_eq!(shown.pixel((0, 0)), slide.pixel((0, 0)));
    }
    assert!(!graphics.take_surfaces_lost());

    let all_at_once =
        |canvas: &mut Canvas| slides.iter().for_each(|slide| _ = canvas.sprite(slide, (0.0, 0.0)));
    assert!(graphics.frame(SETUP, all_at_once).unwrap_err().to_string().contains("out of memory"));
}

#[test]
fn surfaces_that_are_painted_and_dropped_do_not_pile_up() {
    let mut graphics = Graphics::new();
    for _ in 0..40 {
        let surface = Surface::new(2048, 1024).unwrap();
        graphics.paint(&surface, Duration::ZERO, |canvas| canvas.clear(Color::RED)).unwrap();
    }
    // All of them would be 320 MiB.
    assert!(graphics.frame(SETUP, |_| {}).unwrap().gpu_bytes < 100 << 20);
}

#[test]
fn an_effect_that_the_driver_refuses_is_left_out() {
    // `Effect::new` would not let this through, but only a driver's own compiler knows all that it refuses.
    let source = "fn effect(pixel: Pixel) -> vec4f { return too_much_for_the_driver; }";
    let effect = Effect::of(Shader::new(source));
    let (mut graphics, image) = (Graphics::new(), Image::new(1, 1, Color::GREEN).unwrap());
    for _ in 0..2 {
        let shown = picture(&mut graphics, |canvas| {
            _ = canvas.sprite(&image, (0.0, 0.0)).effect(&effect).parameters(&[1.0])
        });
        assert_eq!(shown.pixel((0, 0)), Some(Color::GREEN));
    }
}
