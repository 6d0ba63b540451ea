//! macroquad on the scenes of docs/performance.md, with its batch size raised and, for `mixed`,
//! its opt-in texture atlas built.
use macroquad::prelude::*;
use std::time::Instant;

const MAP: usize = 1024;

fn conf() -> macroquad::conf::Conf {
    let mut window = Conf { window_width: 1280, window_height: 720, ..Default::default() };
    window.platform.swap_interval = Some(0);
    let (draw_call_vertex_capacity, draw_call_index_capacity) = (40_000, 60_000);
    macroquad::conf::Conf {
        miniquad_conf: window,
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity,
        draw_call_index_capacity,
        ..Default::default()
    }
}

fn next_random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1664525).wrapping_add(1013904223);
    *state >> 8
}

fn discs(side: usize, first: usize) -> Texture2D {
    let size = side * 16;
    let texel = |i: usize| {
        let (x, y, n) =
            ((i % size % 16) as i32, (i / size % 16) as i32, first + i / size / 16 * side + i % size / 16);
        if (2 * x - 15).pow(2) + (2 * y - 15).pow(2) <= 256 {
            [(n * 37 + 60) as u8, x as u8 * 16, y as u8 * 16, 255]
        } else {
            [0; 4]
        }
    };
    Texture2D::from_rgba8(size as u16, size as u16, &(0..size * size).flat_map(texel).collect::<Vec<_>>())
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

#[macroquad::main(conf)]
async fn main() {
    let scene = std::env::args().nth(1).expect("a scene name");
    let (sprites, textures, px) = match scene.as_str() {
        "sprites" => (50_000, 1, 0),
        "mixed" => (50_000, 64, 0),
        "tiles" => (0, 0, 16),
        "tiles-far" => (0, 0, 2),
        other => panic!("unknown scene {other}"),
    };
    let (images, tileset): (Vec<_>, _) = ((0..64).map(|n| discs(1, n)).collect(), discs(8, 0));
    let atlas = textures > 1;
    if atlas {
        build_textures_atlas();
    }
    let mut state = 2;
    let cells: Vec<u8> = (0..3 * MAP * MAP)
        .map(|i| (i, next_random(&mut state)))
        .map(|(i, r)| if i < MAP * MAP || r >> 22 == 0 { 1 + ((r >> 12) % 64) as u8 } else { 0 })
        .collect();
    let (mut record, mut frame) = (vec![], vec![]);
    for f in 0..18 {
        let start = Instant::now();
        clear_background(BLACK);
        let mut state = 1;
        for i in 0..sprites {
            let (x, y) = ((next_random(&mut state) + f as u32) % 1264, next_random(&mut state) % 704);
            draw_texture(&images[i % textures], x as f32, y as f32, WHITE);
        }
        for layer in 0..if px > 0 { 3 } else { 0 } {
            for y in 0..720 / px {
                for x in 0..1280 / px {
                    let Some(tile) = cells[(layer * MAP + y + f) * MAP + x + f].checked_sub(1) else {
                        continue;
                    };
                    let source =
                        Some(Rect::new(f32::from(tile % 8 * 16), f32::from(tile / 8 * 16), 16., 16.));
                    let params = DrawTextureParams {
                        source,
                        dest_size: Some(Vec2::splat(px as f32)),
                        ..Default::default()
                    };
                    draw_texture_ex(&tileset, (x * px) as f32, (y * px) as f32, WHITE, params);
                }
            }
        }
        let recorded = start.elapsed();
        // SAFETY: called on the GL thread, with no other borrow of the context alive.
        unsafe {
            get_internal_gl().flush();
            miniquad::gl::glFinish();
        }
        if f >= 3 {
            record.push(recorded.as_secs_f64() * 1e3);
            frame.push(start.elapsed().as_secs_f64() * 1e3);
        }
        next_frame().await;
    }
    println!(
        "macroquad{} {scene} record_ms={:.3} frame_ms={:.3}",
        if atlas { "-atlas" } else { "" },
        median(record),
        median(frame)
    );
}
