//! Paint order, draw calls, and the promise that nothing is dropped.

use std::hint::black_box;

use keyblit::{Blend, Canvas, Color, Filter, Image, Random, Shadow, Tile, TileMap, Vec2};

use super::{Stage, art, assert_same, distinct, letters, pixels};
use crate::allocations;

#[test]
fn no_quad_is_dropped() {
    let (mut stage, dot) = (Stage::new(1000, 1000), art("w"));
    for count in [834, 16_385, 65_537, 1_000_000] {
        let picture = stage.paint(Color::BLACK, |canvas| {
            for index in 0..count {
                canvas.sprite(&dot, ((index % 1000) as f32, (index / 1000) as f32));
            }
        });
        assert_eq!(pixels(&picture).filter(|(_, color)| *color == Color::WHITE).count(), count);
    }
}

#[test]
fn call_order_is_paint_order() {
    let (a, b) = (Image::new(9, 12, Color::RED).unwrap(), Image::new(9, 12, Color::GREEN).unwrap());
    let mut stage = Stage::new(12, 12);
    let text = |canvas: &mut Canvas| _ = canvas.text("H", (4.0, 0.0));
    let picture = stage.paint(Color::BLACK, |canvas| {
        canvas.sprite(&a, (0.0, 0.0));
        canvas.sprite(&b, (1.0, 0.0));
        canvas.sprite(&a, (2.0, 0.0));
        canvas.rect((3.0, 0.0, 9.0, 12.0), Color::BLUE);
        text(canvas);
    });
    let glyph = stage.paint(Color::BLUE, text);
    assert!(pixels(&glyph).any(|(_, color)| color == Color::WHITE));
    let stripes = [Color::RED, Color::GREEN, Color::RED];
    let wanted =
        Image::from_fn(12, 12, |x, y| stripes.get(x as usize).copied().or(glyph.pixel((x, y))).unwrap());
    assert_same(&picture, &wanted.unwrap());
}

/// A little of everything that shares the sprite batch.
fn medley() -> impl Fn(&mut Canvas) {
    let images = [distinct(8, 8), art("mr").with_color_key(Color::MAGENTA), distinct(2100, 2)];
    // These two cannot share a page of the atlas.
    let pages = [distinct(1100, 1100), distinct(1100, 1100)];
    move |canvas| {
        for image in images.iter().chain(&pages) {
            canvas.sprite(image, (1.0, 1.0));
            canvas
                .sprite(image, (9.0, 9.0))
                .rotation(1.0)
                .filter(Filter::Smooth)
                .shadow(Shadow::offset(2.0, 2.0));
            canvas.rect((0.0, 0.0, 9.0, 9.0), Color::RED).stroke(1.0);
            canvas.text(format_args!("score {}", black_box(120)), (0.0, 0.0));
            canvas.circle((5.0, 5.0), 4.0, Color::BLUE);
            canvas.line((0.0, 0.0), (9.0, 4.0), Color::BLUE);
            canvas.triangle((0.0, 0.0), (9.0, 4.0), (2.0, 8.0), Color::BLUE);
        }
    }
}

#[test]
fn images_shadows_shapes_and_text_are_one_draw_call() {
    assert_eq!(Stage::new(32, 32).frame(medley()).draw_calls, 1);
}

#[test]
fn a_change_of_blend_or_clip_starts_a_batch() {
    let stats = Stage::new(8, 8).frame(|canvas| {
        canvas.pixel((0.0, 0.0), Color::RED);
        canvas.pixel((0.0, 0.0), Color::RED).blend(Blend::Add);
        canvas.pixel((1.0, 0.0), Color::RED).blend(Blend::Add);
        canvas.with_clip((0.0, 0.0, 4.0, 4.0), |canvas| _ = canvas.pixel((0.0, 0.0), Color::RED));
    });
    assert_eq!((stats.draw_calls, stats.quads), (3, 4));
}

#[test]
fn draw_calls_allocate_nothing_once_the_buffers_have_grown() {
    let mut map = TileMap::new([distinct(4, 4)], 4, 4).unwrap();
    let layer = map.add_layer("ground");
    map.set(layer, (1, 1), Tile::new(0));
    let (medley, counts) = (medley(), std::rc::Rc::new(std::cell::Cell::new(0)));
    let count = counts.clone();

    let mut stage = Stage::new(32, 32);
    stage.frame(move |canvas| {
        let before = allocations::count();
        canvas.map(&map, (0.0, 0.0));
        canvas.with_clip((0.0, 0.0, 9.0, 9.0), &medley);
        canvas.with_layer(&medley).opacity(0.5);
        canvas.with_sorting(|sorter| (0..40).for_each(|index| sorter.at(-index as f32, &medley)));
        count.set(allocations::count() - before);
    });
    assert!(counts.get() > 0, "the first frame grows the buffers");
    stage.0.draw().unwrap();
    assert_eq!(counts.get(), 0);
}

#[test]
fn sorting_goes_by_depth_then_by_call_and_costs_no_draw_call() {
    let mut stage = Stage::new(5, 1);
    let stats = stage.frame(|canvas| {
        canvas.rect((0.0, 0.0, 5.0, 1.0), Color::WHITE);
        canvas.with_sorting(|sorter| {
            let bars = [(9.0, 1.0, Color::RED), (0.0, 3.0, Color::GREEN), (-0.0, 2.0, Color::BLUE)];
            for (depth, length, color) in bars.into_iter().chain([(-4.0, 4.0, Color::YELLOW)]) {
                sorter.at(depth, |canvas| _ = canvas.rect((0.0, 0.0, length, 1.0), color));
            }
        });
    });
    assert_eq!((letters(&stage.picture()).as_str(), stats.draw_calls), ("rbgyw", 1));
}

#[test]
fn a_crowd_drawn_front_to_back_keeps_its_pixels() {
    let (plain, keyed) = (art("_rg_ bycw _gr_"), art("mwm cmy").with_color_key(Color::MAGENTA));
    let mut hazy = plain.clone();
    hazy.set_pixel((1, 1), Color::WHITE.with_opacity(0.5));
    type Extra = fn(&mut Canvas, Vec2, &[Image; 3]);
    let cases: [(bool, Extra); 6] = [
        (true, |canvas, at, [plain, ..]| _ = canvas.sprite(plain, at).flip_y(true)),
        (true, |canvas, at, [_, keyed, _]| _ = canvas.sprite(keyed, at).rotation(at.x).tint(Color::CYAN)),
        (true, |canvas, at, _| _ = canvas.circle(at, 2.0, Color::GRAY).stroke(1.0)),
        (false, |canvas, at, [.., hazy]| _ = canvas.sprite(hazy, at)),
        (false, |canvas, at, [plain, ..]| _ = canvas.sprite(plain, at).shadow(Shadow::offset(1.0, 1.0))),
        (false, |canvas, at, _| _ = canvas.pixel(at, Color::RED.with_opacity(0.5))),
    ];
    for (case, (is_turned, extra)) in cases.into_iter().enumerate() {
        let images = [plain.clone(), keyed.clone(), hazy.clone()];
        let crowd = move |canvas: &mut Canvas, seed, in_small_batches| {
            let mut random = Random::new(seed);
            for _ in 0..1200 {
                let at = Vec2::new(random.float(0.0..30.0), random.float(0.0..40.0));
                canvas.sprite(&images[0], at);
                extra(canvas, at + 1.0, &images);
                if in_small_batches && random.clone().chance(0.05) {
                    // Adding black changes nothing but ends the batch, if it is inside the clip.
                    canvas.pixel((20.0, 20.0), Color::BLACK).blend(Blend::Add);
                }
            }
        };
        let [(whole, bytes), (split, bytes_without_depths)] = [false, true].map(|in_small_batches| {
            let (mut stage, crowd) = (Stage::new(40, 40), crowd.clone());
            let stats = stage.frame(move |canvas| {
                canvas.clear(Color::GRAY);
                crowd(canvas, 1, in_small_batches);
                canvas.with_clip((10.0, 10.0, 30.0, 20.0), |canvas| crowd(canvas, 2, in_small_batches));
            });
            // Buffers and the atlas are multiples of 64 KiB, which leaves the picture and its depths.
            (stage.picture(), stats.gpu_bytes % (64 << 10))
        });
        assert_same(&whole, &split);
        assert_eq!(bytes - bytes_without_depths, if is_turned { 4 * 40 * 40 } else { 0 }, "case {case}");
    }
}
