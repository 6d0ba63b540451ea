// What the shaders of quads share. `src/canvas/quad.rs` is the other half.

// Each is true only in the pipelines of batches that need it, and compiled out of the rest.
override WITH_SMOOTH: bool = true;
override WITH_LARGE: bool = true;
override WITH_SHAPES: bool = true;

// The quads come front one first, and each pixel is either opaque or left out.
override FRONT_TO_BACK: bool = false;

// Pixel centres that fall exactly between two texels, as at half scale, would be decided by each
// GPU's rounding. Sampling this many pixels further on decides them the same way everywhere.
const TIE_BREAK: f32 = 1.0 / 128.0;

struct Globals {
    target_size: vec2f,
    seconds: f32,
    parameter_count: u32,
    parameters: array<vec4f, 128>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// The atlas, or a surface as an array of one page.
@group(1) @binding(0) var pages: texture_2d_array<f32>;

struct Quad {
    @builtin(instance_index) index: u32,
    // In the target's pixels.
    @location(0) top_left: vec2f,
    @location(1) top_right: vec2f,
    @location(2) bottom_left: vec2f,
    // Left, top, width and height.
    @location(3) source: vec4u,
    @location(4) place: u32,
    @location(5) tint: vec4f,
    @location(6) fill: u32,
    @location(7) key: u32,
}

// (0, 0), (1, 0), (0, 1) and (1, 1), for a triangle strip.
fn unit_corner(vertex_index: u32) -> vec2f {
    return vec2f(f32(vertex_index & 1u), f32(vertex_index >> 1u));
}

// The given corners come out bit for bit, as does the fourth of a level quad, so neighbours meet.
fn corner_of(quad: Quad, unit: vec2f) -> vec2f {
    let bottom_right = vec2f(
        quad.top_right.x + (quad.bottom_left.x - quad.top_left.x),
        quad.bottom_left.y + (quad.top_right.y - quad.top_left.y),
    );
    let top = select(quad.top_left, quad.top_right, unit.x > 0.0);
    let bottom = select(quad.bottom_left, bottom_right, unit.x > 0.0);
    return select(top, bottom, unit.y > 0.0);
}

// The quad's width and height in pixels, along its own sides.
fn extent_of(quad: Quad) -> vec2f {
    let extent = vec2f(distance(quad.top_left, quad.top_right), distance(quad.top_left, quad.bottom_left));
    return max(extent, vec2f(1e-6));
}

fn to_clip_space(quad: Quad, pixel: vec2f) -> vec4f {
    let unit = pixel / globals.target_size;
    // A buffer holds 2^22 quads.
    let depth = select(0.0, f32(quad.index) / 4194304.0, FRONT_TO_BACK);
    return vec4f(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y, depth, 1.0);
}

// A texel of the atlas as x, y and page.
fn unpack_place(place: u32) -> vec3i {
    return vec3i(vec3u(place & 2047u, (place >> 11u) & 2047u, place >> 22u));
}

fn unpack_color(color: u32) -> vec4f {
    return vec4f((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

fn load_texel(place: vec3i) -> vec4f {
    return textureLoad(pages, place.xy, place.z, 0);
}

// A number that is kept in the atlas as the four bytes of a texel.
fn load_number(place: vec3i) -> u32 {
    let bytes = vec4u(vec4i(load_texel(place) * 255.0 + 0.5));
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

// The four texels around a position, kept within `first` and `last`, and how far it lies between them.
struct Neighbours {
    low: vec2i,
    high: vec2i,
    weight: vec2f,
}

fn neighbours_of(position: vec2f, first: vec2f, last: vec2f) -> Neighbours {
    let between = clamp(position - 0.5, first, last);
    let low = floor(between);
    return Neighbours(vec2i(low), vec2i(min(low + 1.0, last)), between - low);
}
