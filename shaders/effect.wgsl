// Runs a user's `effect` function on a pixel.

// The alpha that an effect sees in a colour that has none, and yet adds light.
const FAINTEST: f32 = 1e-6;

// The parameters that travel with a primitive.
struct OwnParameters {
    @location(7) @interpolate(flat, either) low: vec4f,
    @location(8) @interpolate(flat, either) high: vec4f,
}

// A `Fragment` and its `OwnParameters`, since a vertex stage returns one flat struct.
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
}

var<private> current_source: Source;
var<private> current_parameters: OwnParameters;

// Whether the effect has seen a colour brighter than its alpha, as `Blend::Add` leaves in a clear layer.
var<private> has_seen_glow: bool;

@vertex
fn effect_vertex(@builtin(vertex_index) vertex_index: u32, @builtin(instance_index) page: u32) -> EffectCorner {
    let index = record_index(vertex_index, page);
    let out = corner_of(index, vertex_index % 4u);
    var own = OwnParameters();
    if has(out.words.x, HAS_PARAMETERS) {
        let data = load_record(index + select(1u, 2u, (out.words.x & KIND) == MESH));
        own = OwnParameters(data.edges, vec4f(data.skew, bitcast<vec2f>(vec2u(data.tint, data.fill))));
    }
    return EffectCorner(out.position, out.texel, out.bounds, out.tint, out.fill, out.numbers, out.words, out.shade, own.low, own.high);
}

fn unpremultiply(color: vec4f) -> vec4f {
    // Rounding alone can make a colour a step brighter than its alpha.
    let glows = max(color.r, max(color.g, color.b)) > color.a + 1.5 / 255.0;
    has_seen_glow |= glows;
    let alpha = max(color.a, FAINTEST);
    return vec4f(color.rgb / alpha, select(color.a, alpha, glows));
}

fn sample(position: vec2f) -> vec4f {
    return unpremultiply(sample_source(current_source, position).color);
}

fn parameter(index: u32) -> f32 {
    if index < globals.parameter_count {
        return globals.parameters[index / 4u][index % 4u];
    }
    let four = select(current_parameters.low, current_parameters.high, index >= 4u);
    let two = select(four.xy, four.zw, has(index, 2u));
    return select(0.0, select(two.x, two.y, has(index, 1u)), index < OWN_PARAMETERS);
}

@fragment
fn effect_fragment(in: Fragment, own: OwnParameters) -> @location(0) vec4f {
    let found = look_up(in);
    current_source = found.source;
    current_parameters = own;
    let sampled = sample_source(found.source, found.position);
    let result = effect(Pixel(unpremultiply(sampled.color), found.position, found.source.last + 1.0, globals.seconds));
    let color = saturate(result);

    // An effect may paint keyed pixels, as an outline does.
    if sampled.kept == 0.0 && color.a == 0.0 {
        discard;
    }
    let glowing = saturate(vec4f(result.rgb * color.a, color.a));
    return tint_and_fill(in, select(premultiply(color), glowing, has_seen_glow));
}
