//! macroquad, with its batch size raised and, for `mixed`, its opt-in texture atlas built.

mod scenes;

use std::ffi::CString;
use std::{ptr, slice};

use macroquad::prelude::*;
use scenes::{
    ATLAS_SIDE, Actor, DIGIT_ADVANCE, DIGIT_DROP, DIGIT_HEIGHT, DIGIT_WIDTH, DIGITS_Y, DISC_SIDE, FRAME_SIDE,
    HEIGHT, LAYERS, Look, MAP_SIDE, SHADOW_ALPHA, SHADOW_OFFSET, Scene, WHITE_X, WHITE_Y, WIDTH, next_random,
};

/// The default font's digits come nearest to the size of the others' here.
const FONT_SIZE: f32 = 14.0;

fn conf() -> macroquad::conf::Conf {
    let mut window = Conf {
        window_width: WIDTH as i32,
        window_height: HEIGHT as i32,
        ..Default::default()
    };
    window.platform.swap_interval = Some(0);
    macroquad::conf::Conf {
        miniquad_conf: window,
        default_filter_mode: FilterMode::Nearest,
        draw_call_vertex_capacity: 40_000,
        draw_call_index_capacity: 60_000,
        ..Default::default()
    }
}

fn disc_source(number: u32) -> Rect {
    let side = DISC_SIDE as f32;
    Rect::new((number % 8) as f32 * side, (number / 8) as f32 * side, side, side)
}

fn draw_discs(scene: &Scene, discs: &[Texture2D]) {
    let mut state = 1;
    for disc in discs.iter().cycle().take(scene.disc_count as usize) {
        let x = (next_random(&mut state) + scene.frame) % (WIDTH - DISC_SIDE);
        let y = next_random(&mut state) % (HEIGHT - DISC_SIDE);
        draw_texture(disc, x as f32, y as f32, WHITE);
    }
}

fn draw_part(atlas: &Texture2D, source: Rect, place: Rect, color: Color) {
    let params = DrawTextureParams {
        source: Some(source),
        dest_size: Some(place.size()),
        ..Default::default()
    };
    draw_texture_ex(atlas, place.x, place.y, color, params);
}

fn draw_map(scene: &Scene, cells: &[u8], atlas: &Texture2D) {
    let (first, size) = (scene.first_cell as usize, scene.cell_size as f32);
    for layer in cells.chunks(MAP_SIDE * MAP_SIDE) {
        for y in first..first + scene.rows as usize {
            for x in first..first + scene.columns as usize {
                if let Some(tile) = layer[y * MAP_SIDE + x].checked_sub(1) {
                    let place = Rect::new(x as f32 * size, y as f32 * size, size, size);
                    draw_part(atlas, disc_source(tile.into()), place, WHITE);
                }
            }
        }
    }
}

fn draw_frame(actor: &Actor, offset: f32, color: Color, atlas: &Texture2D) {
    let (rotation, scale) = if actor.look == Look::Rotated { (actor.angle, actor.scale) } else { (0.0, 1.0) };
    let side = FRAME_SIDE * scale;
    let params = DrawTextureParams {
        source: Some(Rect::new(actor.source_x, actor.source_y, FRAME_SIDE, FRAME_SIDE)),
        dest_size: Some(Vec2::splat(side)),
        rotation,
        flip_x: actor.flip,
        ..Default::default()
    };
    draw_texture_ex(atlas, actor.x + offset - side / 2.0, actor.y + offset - side / 2.0, color, params);
}

fn label(actor: &Actor) -> &[u8] {
    actor.label.split(|&byte| byte == 0).next().unwrap_or_default()
}

fn draw_actor(scene: &Scene, actor: &Actor, color: Color, atlas: &Texture2D) {
    let Actor { x, y, width, height, .. } = *actor;
    match actor.look {
        Look::Sprite | Look::Rotated => draw_frame(actor, 0.0, color, atlas),
        Look::Shadowed => {
            draw_frame(actor, SHADOW_OFFSET, Color::from_rgba(0, 0, 0, SHADOW_ALPHA), atlas);
            draw_frame(actor, 0.0, color, atlas);
        }
        // Shapes have their own texture, which would end the sprites' batch.
        Look::Rectangle if scene.is_interleaved => {
            draw_part(atlas, Rect::new(WHITE_X, WHITE_Y, 1.0, 1.0), Rect::new(x, y, width, height), color);
        }
        // macroquad has no bitmap fonts, so games draw their glyphs themselves.
        Look::Label => {
            for (index, digit) in label(actor).iter().enumerate() {
                let source =
                    Rect::new(f32::from(digit - b'0') * DIGIT_ADVANCE, DIGITS_Y, DIGIT_WIDTH, DIGIT_HEIGHT);
                let place = Rect { x: x + index as f32 * DIGIT_ADVANCE, y: y + DIGIT_DROP, ..source };
                draw_part(atlas, source, place, color);
            }
        }
        Look::Rectangle => draw_rectangle(x, y, width, height, color),
        Look::Triangle => unreachable!("`draw_scene` draws triangles"),
    }
}

/// On whole pixels, where keyblit snaps them.
fn triangle_corners(actor: &Actor) -> [Vec2; 3] {
    let (position, size) = (vec2(actor.x, actor.y), vec2(actor.width, actor.height));
    [Vec2::ZERO, vec2(1.0, 0.5), vec2(0.5, 1.0)].map(|share| (position + size * share).round())
}

fn draw_with_own_font(actor: &Actor, color: Color) {
    // SAFETY: a label holds only ASCII digits.
    let text = unsafe { str::from_utf8_unchecked(label(actor)) };
    draw_text(text, actor.x, actor.y + DIGIT_DROP + DIGIT_HEIGHT, FONT_SIZE, color);
}

/// Draws and times one frame.
///
/// # Safety
/// `scene` is the open scene as `next_frame` left it, and this is the thread of the GL context.
unsafe fn draw_scene(scene: &Scene, atlas: &Texture2D, discs: &[Texture2D]) {
    let count = scene.actor_count as usize;
    let actors = if count > 0 { unsafe { slice::from_raw_parts(scene.actors, count) } } else { &[] };
    let cells = match scene.cell_size {
        0 => &[],
        _ => unsafe { slice::from_raw_parts(scene.cells, LAYERS * MAP_SIDE * MAP_SIDE) },
    };
    // A game would keep its colours in macroquad's type.
    let colors: Vec<Color> = actors.iter().map(|actor| actor.color.into()).collect();
    let triangles: Vec<_> =
        actors.iter().filter(|actor| actor.look == Look::Triangle).map(triangle_corners).collect();
    let uses_own_font = std::env::var_os("OWN_FONT").is_some();
    let screen = vec2(WIDTH as f32, HEIGHT as f32);
    clear_background(BLACK);
    // This sends the clearing to the driver.
    set_camera(&Camera2D {
        target: screen / 2.0 + scene.camera as f32,
        zoom: 2.0 / screen,
        ..Default::default()
    });

    unsafe { scenes::start_frame() };
    draw_discs(scene, discs);
    draw_map(scene, cells, atlas);
    if !triangles.is_empty() {
        for (&[a, b, c], &color) in triangles.iter().zip(&colors) {
            draw_triangle(a, b, c, color);
        }
    } else if uses_own_font {
        for (actor, &color) in actors.iter().zip(&colors) {
            draw_with_own_font(actor, color);
        }
    } else if scene.is_sorted {
        for &index in unsafe { slice::from_raw_parts(scenes::sort_by_depth(), count) } {
            draw_actor(scene, &actors[index as usize], colors[index as usize], atlas);
        }
    } else {
        for (actor, &color) in actors.iter().zip(&colors) {
            draw_actor(scene, actor, color, atlas);
        }
    }
    unsafe {
        scenes::end_recording();
        get_internal_gl().flush();
        scenes::end_gl_frame();
    }
}

#[macroquad::main(conf)]
async fn main() {
    let words: Vec<CString> = std::env::args().flat_map(CString::new).collect();
    let word = |index: usize| words.get(index).map_or(ptr::null(), |word| word.as_ptr());
    // SAFETY: the scene and its atlas last as long as the process, and only `next_frame` changes the scene.
    let scene = unsafe { scenes::open_scene(word(1), word(2)) };
    let (bytes, image_count) = unsafe {
        (slice::from_raw_parts((*scene).atlas, usize::from(ATLAS_SIDE).pow(2) * 4), (*scene).image_count)
    };

    let image = Image { bytes: bytes.to_vec(), width: ATLAS_SIDE, height: ATLAS_SIDE };
    let discs: Vec<_> =
        (0..image_count).map(|n| Texture2D::from_image(&image.sub_image(disc_source(n)))).collect();
    if discs.len() > 1 {
        build_textures_atlas();
    }
    let atlas = Texture2D::from_image(&image);
    // Weak handles spare each draw a look-up.
    let weak_discs: Vec<_> = discs.iter().map(Texture2D::weak_clone).collect();

    // SAFETY: as `draw_scene` asks.
    while unsafe { scenes::next_frame() } {
        unsafe { draw_scene(&*scene, &atlas.weak_clone(), &weak_discs) };
        next_frame().await;
    }
}
