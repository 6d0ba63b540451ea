//! `scenes.h`, which explains these items.

use std::ffi::c_char;

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const MAP_SIDE: usize = 1024;
pub const LAYERS: usize = 3;
pub const SHADOW_OFFSET: f32 = 2.0;
pub const SHADOW_ALPHA: u8 = 128;

pub const ATLAS_SIDE: u16 = 256;
pub const DISC_SIDE: u32 = 16;
pub const FRAME_SIDE: f32 = 12.0;
pub const DIGITS_Y: f32 = 128.0;
pub const DIGIT_WIDTH: f32 = 5.0;
pub const DIGIT_HEIGHT: f32 = 7.0;
pub const DIGIT_ADVANCE: f32 = 6.0;
pub const DIGIT_DROP: f32 = 1.0;
pub const WHITE_X: f32 = 1.0;
pub const WHITE_Y: f32 = 145.0;

#[repr(C)]
#[derive(Clone, Copy, PartialEq)]
#[expect(dead_code, reason = "only the C side makes them")]
pub enum Look {
    Sprite,
    Shadowed,
    Rotated,
    Rectangle,
    Label,
    Triangle,
}

#[repr(C)]
pub struct Actor {
    pub look: Look,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub angle: f32,
    pub scale: f32,
    pub source_x: f32,
    pub source_y: f32,
    pub color: [u8; 4],
    pub label: [u8; 7],
    pub flip: bool,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Scene {
    pub disc_count: u32,
    pub image_count: u32,
    pub cell_size: u32,
    pub actor_count: u32,
    pub is_sorted: bool,
    pub is_interleaved: bool,
    pub frame: u32,
    pub camera: u32,
    pub first_cell: u32,
    pub columns: u32,
    pub rows: u32,
    pub actors: *const Actor,
    pub cells: *const u8,
    pub atlas: *const u8,
}

#[link(name = "scenes")]
unsafe extern "C" {
    pub fn open_scene(name: *const c_char, picture: *const c_char) -> *const Scene;
    pub fn next_frame() -> bool;
    pub fn sort_by_depth() -> *const u32;
    pub fn start_frame();
    pub fn end_recording();
    pub fn end_gl_frame();
}

pub fn next_random(state: &mut u32) -> u32 {
    *state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
    *state >> 8
}
