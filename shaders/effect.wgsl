// Runs a user's `effect` function on a pixel.

// The alpha that an effect sees in a colour that has none, and yet adds light.
const FAINTEST: f32 = 1e-6;

// Each is the atlas or a surface.
@group(2) @binding(0) var input_pages_0: texture_2d_array<f32>;
@group(2) @binding(1) var input_pages_1: texture_2d_array<f32>;
@group(2) @binding(2) var input_pages_2: texture_2d_array<f32>;
@group(2) @binding(3) var input_pages_3: texture_2d_array<f32>;

// What travels with a primitive: its own parameters, and each input's corner, size, place and style.
struct Trailer {
    @location(7) @interpolate(flat, either) low: vec4f,
    @location(8) @interpolate(flat, either) high: vec4f,
    @location(9) @interpolate(flat, either) input_0: vec4u,
    @location(10) @interpolate(flat, either) input_1: vec4u,
    @location(11) @interpolate(flat, either) input_2: vec4u,
    @location(12) @interpolate(flat, either) input_3: vec4u,
}

// A `Fragment` and its `Trailer`, since a vertex stage returns one flat struct.
struct EffectCorner {
    @builtin(position) position: vec4f,
    @location(0) texel: vec4f,
    @location(1) @interpolate(flat, either) bounds: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) fill: vec4f,
    @location(4) @interpolate(flat, either) numbers: vec4f,
    @location(5) @interpolate(flat, either) words: vec4u,
    @location(6) shade: vec4f,
    @location(7) @interpolate(flat, either) low: vec4f,
    @location(8) @interpolate(flat, either) high: vec4f,
    @location(9) @interpolate(flat, either) input_0: vec4u,
    @location(10) @interpolate(flat, either) input_1: vec4u,
    @location(11) @interpolate(flat, either) input_2: vec4u,
    @location(12) @interpolate(flat, either) input_3: vec4u,
}

var<private> current_source: Source;
var<private> current_shade: vec4f;
var<private> current_trailer: Trailer;
var<private> current_pixel: vec2f;

// Whether the effect has seen a colour brighter than its alpha, as `Blend::Add` leaves in a clear layer.
var<private> has_seen_glow: bool;

fn load_input(first: u32, input: u32) -> vec4u {
    if input >= globals.input_count {
        return vec4u(0u);
    }
    let data = load_record(first + input);
    return vec4u(data.source, data.place, data.style);
}

fn load_trailer(first: u32) -> Trailer {
    var trailer = Trailer();
    if globals.own_parameter_records > 0u {
        let data = load_record(first);
        trailer.low = data.edges;
        trailer.high = vec4f(data.skew, bitcast<vec2f>(vec2u(data.tint, data.fill)));
    }
    let inputs = first + globals.own_parameter_records;
    trailer.input_0 = load_input(inputs, 0u);
    trailer.input_1 = load_input(inputs, 1u);
    trailer.input_2 = load_input(inputs, 2u);
    trailer.input_3 = load_input(inputs, 3u);
    return trailer;
}

@vertex
fn effect_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) page: u32) -> EffectCorner {
    let index = record_index(vertex_index, page);
    let record = load_record(index);
    let kind = record.style & KIND;
    var out = corner_of(index, vertex_index % 4u);

    // The quad has been grown by the margin already.
    if kind == SPRITE {
        out.texel += vec4f((2.0 * unit_of(vertex_index % 4u) - 1.0) * globals.margin, 0.0, 0.0);
    }
    // The colour of a shape or a text is what the effect works on, and not a tint of its result.
    let is_colored = out.texel.w > 0.0 || has(record.style, COLORED);
    if is_colored && record.fill == 0u {
        let color = premultiply(unpack_color(record.tint));
        out.shade *= color;
        out.numbers = select(out.numbers, out.numbers * color, is_gradient(out.words));
        out.tint = vec4f(1.0, 1.0, 1.0, select(1.0, 0.0, has(record.style, ADDS)));
    }

    var own = Trailer();
    if kind != DATA {
        own = load_trailer(index + select(1u, 2u, kind == MESH));
    }
    return EffectCorner(
        out.position, out.texel, out.bounds, out.tint, out.fill, out.numbers, out.words, out.shade,
        own.low, own.high, own.input_0, own.input_1, own.input_2, own.input_3,
    );
}

fn unpremultiply(color: vec4f) -> vec4f {
    // Rounding alone can make a colour a step brighter than its alpha.
    let glows = max(color.r, max(color.g, color.b)) > color.a + 1.5 / 255.0;
    has_seen_glow |= glows;
    let alpha = max(color.a, FAINTEST);
    return vec4f(color.rgb / alpha, select(color.a, alpha, glows));
}

fn sample_within_margin(position: vec2f) -> Sampled {
    let is_outside = any(position < vec2f(0.0)) || any(position >= current_source.last + 1.0);
    let shown = select(1.0, 0.0, globals.margin > 0.0 && is_outside && current_source.is_solid == 0.0);
    let sampled = sample_source(current_source, position);
    return Sampled(sampled.color * current_shade * shown, sampled.kept * shown);
}

fn sample(position: vec2f) -> vec4f {
    return unpremultiply(sample_within_margin(position).color);
}

fn parameter(index: u32) -> f32 {
    if index < globals.parameter_count {
        return globals.parameters[index / 4u][index % 4u];
    }
    let four = select(current_trailer.low, current_trailer.high, index >= 4u);
    let two = select(four.xy, four.zw, has(index, 2u));
    return select(0.0, select(two.x, two.y, has(index, 1u)), index < OWN_PARAMETERS);
}

// All zero for an input that was not given.
fn input_words(index: u32) -> vec4u {
    let early = select(current_trailer.input_0, current_trailer.input_1, index == 1u);
    let late = select(current_trailer.input_2, current_trailer.input_3, index == 3u);
    return select(select(early, late, index >= 2u), vec4u(0u), index >= MAX_INPUTS);
}

fn input_size(index: u32) -> vec2f {
    return unpack_halves(input_words(index).y);
}

fn read_input(index: u32, position: vec2f, is_smooth: bool) -> vec4f {
    let words = input_words(index);
    let place = unpack_place(words.z);
    let first = unpack_halves(words.x) + select(vec2f(place.xy), vec2f(0.0), has(words.z, TABLE));
    let last = max(input_size(index) - 1.0, vec2f(0.0));
    let source = Source(first, last, place.z, words.z, key_of(words.w).rgb, f32(has(words.z, SURFACE)), 0.0, is_smooth);

    var sampled: Sampled;
    if index == 0u {
        sampled = filter_texels(input_pages_0, source, position, is_smooth);
    } else if index == 1u {
        sampled = filter_texels(input_pages_1, source, position, is_smooth);
    } else if index == 2u {
        sampled = filter_texels(input_pages_2, source, position, is_smooth);
    } else {
        sampled = filter_texels(input_pages_3, source, position, is_smooth);
    }
    return unpremultiply(select(sampled.color, vec4f(0.0), words.y == 0u));
}

fn sample_input(index: u32, position: vec2f) -> vec4f {
    return read_input(index, position, false);
}

fn sample_input_smooth(index: u32, position: vec2f) -> vec4f {
    return read_input(index, position, true);
}

fn screen_position() -> vec2f {
    return current_pixel;
}

fn screen_size() -> vec2f {
    return globals.target_size;
}

@fragment
fn effect_fragment(in: Fragment, own: Trailer) -> @location(0) vec4f {
    let found = look_up(in);
    current_source = found.source;
    current_shade = shade_of(in);
    current_trailer = own;
    current_pixel = in.position.xy;
    let sampled = sample_within_margin(found.position);
    let result = effect(Pixel(unpremultiply(sampled.color), found.position, found.source.last + 1.0, globals.seconds));
    let color = saturate(result);

    // An effect may paint keyed pixels, as an outline does.
    if sampled.kept == 0.0 && color.a == 0.0 {
        discard;
    }
    let glowing = saturate(vec4f(result.rgb * color.a, color.a));
    return tint_and_fill(in, select(premultiply(color), glowing, has_seen_glow));
}
