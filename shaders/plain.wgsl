// Sprites that only copy texels to whole pixels. Each value that the vertex stage hands on costs time
// for every triangle, so these have a shader of their own.

struct PlainFragment {
    @builtin(position) position: vec4f,
    // In texels of the page. Then the page, plus a half to keep rounding from changing it.
    @location(0) texel: vec3f,
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex_index: u32, quad: Quad) -> PlainFragment {
    let unit = unit_corner(vertex_index);
    let place = vec3f(unpack_place(quad.place));
    let size = vec2f(quad.source.zw);
    let texel = vec2f(quad.source.xy) + (unit + TIE_BREAK / extent_of(quad)) * size;
    return PlainFragment(to_clip_space(quad, corner_of(quad, unit)), place + vec3f(texel, 0.5));
}

@fragment
fn plain_fragment(in: PlainFragment) -> @location(0) vec4f {
    let color = load_texel(vec3i(in.texel));
    if FRONT_TO_BACK && color.a == 0.0 {
        discard;
    }
    return premultiply(color);
}
