// Samples the texels that a primitive shows.

struct Source {
    // The first texel: on its page, or for a large image, in the image.
    first: vec2f,
    // How far from that the last one lies.
    last: vec2f,
    page: i32,
    // The record's place, which for a large image is that of its table of pieces.
    place: u32,
    key: vec3f,
    // Each is 0 or 1. A source that is solid is white.
    is_premultiplied: f32,
    is_solid: f32,
    is_smooth: bool,
}

// A premultiplied colour, and how much of it was not keyed out.
struct Sampled {
    color: vec4f,
    kept: f32,
}

// A texel of the source, as it is stored.
fn load_source(texture: texture_2d_array<f32>, source: Source, texel: vec2f) -> vec4f {
    var place = vec3i(vec2i(source.first + texel), source.page);
    if WITH_TABLES && has(source.place, TABLE) {
        let piece = place.xy >> vec2u(PIECE_BITS);
        let corner = unpack_place(load_number(texture, unpack_place(source.place) + vec3i(piece, 0)));
        place = corner + vec3i(place.xy - (piece << vec2u(PIECE_BITS)), 0);
    }
    let stored = load_texel(texture, place);
    return select(stored, max(stored, vec4f(source.is_solid)), WITH_SOLIDS);
}

// The order is key, premultiply, filter, so that neither a key nor transparent black leaves a fringe.
fn keyed_texel(texture: texture_2d_array<f32>, source: Source, texel: vec2f) -> Sampled {
    let stored = load_source(texture, source, texel);
    if !WITH_KEYS {
        return Sampled(premultiply(stored), 1.0);
    }
    let kept = select(1.0, 0.0, all(abs(stored.rgb - source.key) < vec3f(0.5 / 255.0)));
    let color = vec4f(stored.rgb * max(stored.a, source.is_premultiplied), stored.a);
    return Sampled(color * kept, kept);
}

fn mix_sampled(a: Sampled, b: Sampled, weight: f32) -> Sampled {
    return Sampled(mix(a.color, b.color, weight), mix(a.kept, b.kept, weight));
}

// `position` is in texels from the source's top left.
fn filter_texels(texture: texture_2d_array<f32>, source: Source, position: vec2f, is_smooth: bool) -> Sampled {
    let between = clamp(position - select(0.0, 0.5, is_smooth), vec2f(0.0), source.last);
    let low = floor(between);
    let nearest = keyed_texel(texture, source, low);
    if !is_smooth {
        return nearest;
    }
    let high = min(low + 1.0, source.last);
    let right = keyed_texel(texture, source, vec2f(high.x, low.y));
    let below = keyed_texel(texture, source, vec2f(low.x, high.y));
    let opposite = keyed_texel(texture, source, high);

    let weight = between - low;
    return mix_sampled(mix_sampled(nearest, right, weight.x), mix_sampled(below, opposite, weight.x), weight.y);
}

fn sample_source(source: Source, position: vec2f) -> Sampled {
    if !(WITH_TEXELS || WITH_CELLS) {
        return Sampled(vec4f(1.0), 1.0);
    }
    return filter_texels(pages, source, position, WITH_SMOOTHING && source.is_smooth);
}
