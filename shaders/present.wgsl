// Scales the picture to the window.

// True only for a window that has no format but sRGB ones, and so encodes what is written.
override DECODES_SRGB: bool = false;

struct Placement {
    // Where the picture lies, in the window's pixels.
    position: vec2f,
    size: vec2f,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(0) @binding(1) var picture: texture_2d_array<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

// One triangle over the whole window. The scissor keeps it to the picture's place.
@vertex
fn present_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn present_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let picture_size = vec2f(textureDimensions(picture));
    let scale = placement.size / picture_size;
    let texel = (pixel.xy - placement.position) / scale;

    // Sharp pixels: only a window pixel that straddles two texels mixes them, each by its share.
    let seam = floor(texel + 0.5);
    let sharp = seam + clamp((texel - seam) * max(scale, vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
    var color = textureSampleLevel(picture, picture_sampler, sharp / picture_size, 0, 0.0).rgb;

    if DECODES_SRGB {
        color = to_linear(color);
    }
    return vec4f(color, 1.0);
}
