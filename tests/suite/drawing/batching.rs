//! Paint order, draw calls, and the promise that nothing is dropped.

use std::hint::black_box;

use keyblit::{Blend, Canvas, Color, Effect, Filter, Image, Random, Shadow, Tile, TileMap};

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
            canvas.circle((5.0, 5.0), 4.0, Color::BLUE).blend(Blend::Add);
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
        canvas.pixel((0.0, 0.0), Color::RED).blend(Blend::Multiply);
        canvas.pixel((1.0, 0.0), Color::RED).blend(Blend::Multiply);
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
                // The builder is returned, so it draws after the closure has ended.
                sorter.at(depth, |canvas| canvas.rect((0.0, 0.0, length, 1.0), color));
            }
        });
    });
    assert_eq!((letters(&stage.picture()).as_str(), stats.draw_calls), ("rbgyw", 1));
}

#[test]
fn groups_of_any_length_sort_whole_in_one_batch_or_several() {
    let (mut stage, mut random) = (Stage::new(64, 64), Random::new(5));
    for (count, blends) in [(40, 1), (700, 1), (40, 2), (700, 2)] {
        let mut groups: Vec<_> = (0..count)
            .map(|_| {
                let corner = (random.int(0..60) as f32, random.int(0..64) as f32);
                let color = Color::hex(random.bits() >> 8).with_opacity(0.5);
                let blend = [Blend::Normal, Blend::Screen][random.int(0..blends) as usize];
                (random.int(0..30), (corner, random.int(-4..24), color, blend))
            })
            .collect();
        let draw = |canvas: &mut Canvas, ((x, y), length, color, blend): ((f32, f32), i32, Color, Blend)| {
            for step in 0..length {
                canvas.rect((x + step as f32, y, 1.0, 8.0), color).blend(blend);
            }
        };

        let sorted = stage.paint(Color::BLACK, |canvas| {
            canvas.with_sorting(|outer| {
                outer.at(0.0, |canvas| {
                    canvas.with_sorting(|sorter| {
                        for &(depth, group) in &groups {
                            sorter.at(depth as f32, |canvas| draw(canvas, group));
                        }
                    });
                });
            });
        });
        groups.sort_by_key(|&(depth, _)| depth);
        let in_order =
            stage.paint(Color::BLACK, |canvas| groups.iter().for_each(|&(_, group)| draw(canvas, group)));
        assert_same(&sorted, &in_order);
    }
}

#[test]
fn a_steady_frame_allocates_nothing_outside_wgpu_and_makes_no_gpu_object() {
    if allocations::passed_in_another_process() {
        return;
    }
    let (medley, dot) = (medley(), art("w"));
    let mut stage = Stage::new(32, 32);
    stage.frame(move |canvas| {
        canvas.with_layer(&medley).opacity(0.5);
        canvas.with_layer(|canvas| _ = canvas.pixel((3.0, 3.0), Color::RED));
        // Enough to take several staging buffers.
        canvas.with_sorting(|sorter| {
            for index in 0..30_000 {
                sorter.at((index % 97) as f32, |canvas| _ = canvas.sprite(&dot, (1.0, 1.0)));
            }
        });
    });
    stage.0.draw().unwrap();

    let allocations = allocations::callers(|| _ = stage.0.draw().unwrap());
    let leads_through = |callers: &[String], name: &str| callers.iter().any(|caller| caller.contains(name));
    assert!(
        allocations.iter().any(|callers| leads_through(callers, "keyblit::gpu")),
        "backtraces have no names"
    );
    for callers in allocations {
        assert!(!callers[0].contains("keyblit::"), "{callers:#?}");
        for maker in ["create_buffer", "create_texture", "create_render_pipeline", "StagingBuffer::new"] {
            assert!(!leads_through(&callers, maker), "{callers:#?}");
        }
    }
}

#[test]
fn no_blend_or_option_builds_a_pipeline_in_the_middle_of_play() {
    if allocations::passed_in_another_process() {
        return;
    }
    let (medley, mut stage) = (medley(), Stage::new(32, 32));
    stage.frame(|_| {});
    stage.0.game_mut().0 = Box::new(move |canvas| {
        medley(canvas);
        for blend in [
            Blend::Add,
            Blend::Multiply,
            Blend::Erase,
            Blend::Replace,
            Blend::Screen,
            Blend::Subtract,
            Blend::Mask,
        ] {
            canvas.with_layer(&medley).filter(Filter::Smooth).blend(blend);
        }
    });
    // Pipelines are built on a thread with a deep stack.
    let callers = allocations::callers(|| _ = stage.0.draw().unwrap()).concat();
    assert!(callers.iter().any(|caller| caller.contains("keyblit::gpu")), "backtraces have no names");
    assert!(!callers.iter().any(|caller| caller.contains("on_deep_stack") || caller.contains("naga")));
}

#[test]
fn a_frame_may_have_more_records_than_a_page_holds() {
    let (mut stage, dot) = (Stage::new(4, 1), art("w"));
    let green =
        Effect::new("fn effect(pixel: Pixel) -> vec4f { return vec4f(0.0, parameter(0), 0.0, 1.0); }")
            .unwrap();
    let picture = stage.paint(Color::BLACK, |canvas| {
        (1..1 << 20).for_each(|_| _ = canvas.sprite(&dot, (0.0, 0.0)));
        // The last record of the first page, whose parameter is the first of the second.
        canvas.sprite(&dot, (1.0, 0.0)).effect(&green).parameters(&[1.0]);
        canvas.pixel((2.0, 0.0), Color::RED);
    });
    assert_eq!(letters(&picture), "wgr.");
}
