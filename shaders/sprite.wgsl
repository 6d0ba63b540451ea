// Sprites, glyphs and shapes.

const KEYED: u32 = 1u;
const SMOOTH: u32 = 2u;
const LARGE: u32 = 4u;
const PREMULTIPLIED: u32 = 8u;
const CIRCLE: u32 = 16u;
const LINE: u32 = 32u;
const TRIANGLE: u32 = 64u;

// The pieces of a large image are 2^9 texels a side.
const PIECE_BITS: u32 = 9u;

struct SpriteFragment {
    @builtin(position) position: vec4f,
    // In texels of the page, or for a large image, of the image.
    @location(0) texel: vec2f,
    // The source's first and last texel. For a circle: its centre, radius and thickness.
    // For a line: its first pixel and the way to its last.
    @location(1) @interpolate(flat, either) bounds: vec4f,
    // The result is the premultiplied source times `tint`, plus `fill` times the source's alpha.
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) fill: vec3f,
    // Out of range when there is no key.
    @location(4) @interpolate(flat, either) key: vec3f,
    // Where the image, or a large image's table of pieces, lies in the atlas. Then the flags.
    @location(5) @interpolate(flat, either) place: vec4i,
}

fn has_flag(in: SpriteFragment, flag: u32) -> bool {
    return (u32(in.place.w) & flag) != 0u;
}

@vertex
fn sprite_vertex(@builtin(vertex_index) vertex_index: u32, quad: Quad) -> SpriteFragment {
    let flags = quad.key >> 24u;
    let place = unpack_place(quad.place);
    let size = vec2f(quad.source.zw);

    var unit = unit_corner(vertex_index);
    if (flags & TRIANGLE) != 0u && vertex_index == 3u {
        unit = vec2f(0.0, 1.0);
    }

    var first = vec2f(quad.source.xy);
    if !(WITH_LARGE && (flags & LARGE) != 0u) {
        first += vec2f(place.xy);
    }

    var out: SpriteFragment;
    out.position = to_clip_space(quad, corner_of(quad, unit));
    out.texel = first + unit * size;
    if !(WITH_SMOOTH && (flags & SMOOTH) != 0u) {
        out.texel += TIE_BREAK * size / extent_of(quad);
    }

    let fill = unpack_color(quad.fill);
    out.bounds = vec4f(first, first + size - 1.0);
    out.tint = vec4f(quad.tint.rgb * (1.0 - fill.a), 1.0) * quad.tint.a;
    out.fill = fill.rgb * fill.a * quad.tint.a;
    out.key = select(vec3f(-1.0), unpack_color(quad.key).rgb, (flags & KEYED) != 0u);
    out.place = vec4i(place, i32(flags));

    if WITH_SHAPES && (flags & CIRCLE) != 0u {
        let diameter = quad.top_right.x - quad.top_left.x;
        out.bounds = vec4f(quad.top_left + diameter / 2.0, (diameter - 1.0) / 2.0, f32(quad.source.x));
    }
    if WITH_SHAPES && (flags & LINE) != 0u {
        // The four numbers are signed.
        out.bounds = vec4f(vec4i(quad.source << vec4u(16u)) >> vec4u(16u));
    }
    return out;
}

// A texel of the source, as it is stored.
fn load_source(in: SpriteFragment, texel: vec2i) -> vec4f {
    var place = vec3i(texel, in.place.z);
    if WITH_LARGE && has_flag(in, LARGE) {
        let piece = texel >> vec2u(PIECE_BITS);
        let corner = unpack_place(load_number(in.place.xyz + vec3i(piece, 0)));
        place = corner + vec3i(texel - (piece << vec2u(PIECE_BITS)), 0);
    }
    return load_texel(place);
}

fn is_key(in: SpriteFragment, stored: vec4f) -> bool {
    return all(abs(stored.rgb - in.key) < vec3f(0.5 / 255.0));
}

// A source's premultiplied colour at some point, and how much of it was not keyed out.
struct Sampled {
    color: vec4f,
    kept: f32,
}

// The order is key, premultiply, filter, so that neither a key nor transparent black leaves a fringe.
fn keyed_texel(in: SpriteFragment, texel: vec2i) -> Sampled {
    let stored = load_source(in, texel);
    let kept = select(1.0, 0.0, is_key(in, stored));
    let color = select(premultiply(stored), stored, has_flag(in, PREMULTIPLIED));
    return Sampled(color * kept, kept);
}

fn mix_sampled(a: Sampled, b: Sampled, weight: f32) -> Sampled {
    return Sampled(mix(a.color, b.color, weight), mix(a.kept, b.kept, weight));
}

fn sample_source(in: SpriteFragment, texel: vec2f) -> Sampled {
    if WITH_SMOOTH && has_flag(in, SMOOTH) {
        let near = neighbours_of(texel, in.bounds.xy, in.bounds.zw);
        let top_right = vec2i(near.high.x, near.low.y);
        let bottom_left = vec2i(near.low.x, near.high.y);
        let top = mix_sampled(keyed_texel(in, near.low), keyed_texel(in, top_right), near.weight.x);
        let bottom = mix_sampled(keyed_texel(in, bottom_left), keyed_texel(in, near.high), near.weight.x);
        return mix_sampled(top, bottom, near.weight.y);
    }
    return keyed_texel(in, vec2i(clamp(texel, in.bounds.xy, in.bounds.zw)));
}

fn tint_and_fill(in: SpriteFragment, color: vec4f) -> vec4f {
    return color * in.tint + vec4f(in.fill * color.a, 0.0);
}

// Allegro 4's filled circle, for a pixel at `offset` from the centre in the positive quadrant.
fn is_in_disc(offset: vec2f, radius: f32) -> bool {
    let longer = max(offset.x, offset.y);
    return longer == 0.0 || dot(offset, offset) - longer < radius * radius;
}

fn is_on_circle(pixel: vec2f, circle: vec4f) -> bool {
    let offset = abs(pixel - circle.xy);
    let radius = circle.z;
    let thickness = circle.w;

    var is_hollow = false;
    if thickness == 1.0 {
        is_hollow = is_in_disc(offset + vec2f(1.0, 0.0), radius) && is_in_disc(offset + vec2f(0.0, 1.0), radius);
    } else if thickness > 1.0 {
        is_hollow = is_in_disc(offset, radius - thickness);
    }
    return is_in_disc(offset, radius) && !is_hollow;
}

// Allegro 4's line: with M and m the longer and shorter extents, step i lies (2im + M) / 2M aside.
fn is_on_line(pixel: vec2f, line: vec4f) -> bool {
    var extent = vec2i(abs(line.zw));
    var offset = vec2i(floor(pixel) - line.xy) * select(vec2i(1), vec2i(-1), line.zw < vec2f(0.0));
    if extent.y > extent.x {
        extent = extent.yx;
        offset = offset.yx;
    }
    let longer = max(extent.x, 1);
    let remainder = 2 * (offset.x * extent.y - offset.y * longer) + longer;
    return remainder >= 0 && remainder < 2 * longer;
}

@fragment
fn sprite_fragment(in: SpriteFragment) -> @location(0) vec4f {
    var sampled: Sampled;
    if WITH_SHAPES && has_flag(in, CIRCLE | LINE) {
        let pixel = in.position.xy;
        let is_inside = select(is_on_line(pixel, in.bounds), is_on_circle(pixel, in.bounds), has_flag(in, CIRCLE));
        sampled = Sampled(vec4f(1.0), f32(is_inside));
    } else {
        sampled = sample_source(in, in.texel);
    }

    if sampled.kept == 0.0 || (FRONT_TO_BACK && sampled.color.a == 0.0) {
        discard;
    }
    return tint_and_fill(in, sampled.color);
}
