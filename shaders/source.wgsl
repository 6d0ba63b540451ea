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
fn load_source(source: Source, texel: vec2f) -> vec4f {
    var place = vec3i(vec2i(source.first + texel), source.page);
    if WITH_TABLES && has(source.place, TABLE) {
        let piece = place.xy >> vec2u(PIECE_BITS);
        let corner = unpack_place(load_number(unpack_place(source.place) + vec3i(piece, 0)));
        place = corner + vec3i(place.xy - (piece << vec2u(PIECE_BITS)), 0);
    }
    let stored = load_texel(place);
    return select(stored, max(stored, vec4f(source.is_solid)), WITH_SOLIDS);
}

// The order is key, premultiply, filter, so that neither a key nor transparent black leaves a fringe.
fn keyed_texel(source: Source, texel: vec2f) -> Sampled {
    let stored = load_source(source, texel);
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
fn sample_source(source: Source, position: vec2f) -> Sampled {
    if !(WITH_TEXELS || WITH_CELLS) {
        return Sampled(vec4f(1.0), 1.0);
    }
    let is_smooth = WITH_SMOOTHING && source.is_smooth;
    let between = clamp(position - select(0.0, 0.5, is_smooth), vec2f(0.0), source.last);
    let low = floor(between);
    let nearest = keyed_texel(source, low);
    if !is_smooth {
        return nearest;
    }
    let high = min(low + 1.0, source.last);
    let weight = between - low;
    let top = mix_sampled(nearest, keyed_texel(source, vec2f(high.x, low.y)), weight.x);
    let bottom = mix_sampled(keyed_texel(source, vec2f(low.x, high.y)), keyed_texel(source, high), weight.x);
    return mix_sampled(top, bottom, weight.y);
}
