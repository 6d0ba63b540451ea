// Reads what `src/canvas/record.rs` writes. The constants in capitals that are not declared in these
// files come from there, and from `src/gpu/records.rs`.

// The parts of the shader that a pipeline has. The rest is compiled out.
override WITH_TEXELS: bool = true;
override WITH_SOLIDS: bool = true;
override WITH_KEYS: bool = true;
override WITH_SMOOTHING: bool = true;
override WITH_TABLES: bool = true;
override WITH_CUTOUTS: bool = true;
override WITH_MESHES: bool = true;
override WITH_CELLS: bool = true;

struct Globals {
    target_size: vec2f,
    seconds: f32,
    parameter_count: u32,
    // How many records follow each primitive of an effect: 0 or 1 of parameters, then those of inputs.
    own_parameter_records: u32,
    input_count: u32,
    margin: f32,
    @align(16) parameters: array<vec4f, MAX_PARAMETERS / 4u>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

// Three texels a record. A texture, since WebGL2 has no storage buffers.
@group(0) @binding(1) var record_texels: texture_2d_array<u32>;

// The atlas, or a surface as an array of one page.
@group(1) @binding(0) var pages: texture_2d_array<f32>;

struct Record {
    edges: vec4f,
    source: vec2u,
    place: u32,
    style: u32,
    skew: vec2f,
    tint: u32,
    fill: u32,
}

fn load_record(index: u32) -> Record {
    let texel = vec2u(3u * (index % RECORDS_A_ROW), (index % RECORDS_A_PAGE) / RECORDS_A_ROW);
    let page = index / RECORDS_A_PAGE;
    let first = textureLoad(record_texels, texel, page, 0);
    let second = textureLoad(record_texels, texel + vec2u(1u, 0u), page, 0);
    let third = textureLoad(record_texels, texel + vec2u(2u, 0u), page, 0);
    return Record(bitcast<vec4f>(first), second.xy, second.z, second.w, bitcast<vec2f>(third.xy), third.z, third.w);
}

fn has(word: u32, flag: u32) -> bool {
    return (word & flag) != 0u;
}

// Whether a record of this style is a block of map cells. Some pipelines draw nothing else.
fn is_cells(style: u32) -> bool {
    return WITH_CELLS && (!WITH_TEXELS || (style & KIND) == CELLS);
}

fn unpack_halves(word: u32) -> vec2f {
    return vec2f(vec2i(vec2u(word & 65535u, word >> 16u)));
}

// A texel of the atlas as x, y and page.
fn unpack_place(place: u32) -> vec3i {
    return vec3i(vec3u(place & 2047u, (place >> 11u) & 2047u, (place >> 22u) & 255u));
}

fn unpack_color(color: u32) -> vec4f {
    return vec4f(vec4i((vec4u(color) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u))) / 255.0;
}

// The colour key in a record's style, out of range if it has none.
fn key_of(style: u32) -> vec4f {
    return select(vec4f(-1.0), unpack_color(style), has(style, KEYED));
}

fn load_texel(texture: texture_2d_array<f32>, place: vec3i) -> vec4f {
    return textureLoad(texture, place.xy, place.z, 0);
}

// A number that is kept in the atlas as the four bytes of a texel.
fn load_number(texture: texture_2d_array<f32>, place: vec3i) -> u32 {
    let bytes = vec4u(vec4i(load_texel(texture, place) * 255.0 + 0.5));
    return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}
