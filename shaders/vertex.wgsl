// Turns a record into the corners of two triangles, and into all that their pixels need.

// Pixel centres that fall exactly between two texels, as at half scale, would be decided by each
// GPU's rounding. Sampling this many pixels further on decides them the same way everywhere.
const TIE_BREAK: f32 = 1.0 / 128.0;

// `src/gpu/entry_points.rs` lists these too, and passes on only those that a pipeline reads.
struct Fragment {
    @builtin(position) position: vec4f,
    // In texels from the source's top left, or in cells from a block's. Then the page, plus a half
    // to keep rounding from changing it. Then 1 if there is no source.
    @location(0) texel: vec4f,
    // Where the source's first texel lies, and how far from that its last.
    @location(1) @interpolate(flat, either) bounds: vec4f,
    // The result is the premultiplied source times `tint`, plus `fill` times the source's alpha.
    @location(2) @interpolate(flat, either) tint: vec4f,
    // Then 1 if the source is premultiplied already.
    @location(3) @interpolate(flat, either) fill: vec4f,
    // The colour key, out of range if there is none. For a circle: its centre, radius and thickness.
    // For a line: its first pixel and the way to its last. For cells: a tile's size, and its tie break.
    // For a gradient: its last colour, premultiplied.
    @location(4) @interpolate(flat, either) numbers: vec4f,
    // The record's style and place. For cells: the sheet's place and layout, and no place of their own.
    // For a mesh, the third is the style of its data.
    @location(5) @interpolate(flat, either) words: vec4u,
    // A mesh's colour, premultiplied.
    @location(6) shade: vec4f,
}

fn is_gradient(words: vec4u) -> bool {
    return WITH_MESHES && has(words.z, GRADIENT) && !is_cells(words.x);
}

// The index of the record that a vertex belongs to. Each page of records is drawn as an instance.
fn record_index(vertex_index: u32, page: u32) -> u32 {
    return page * RECORDS_A_PAGE + vertex_index / 4u;
}

fn unit_of(corner: u32) -> vec2f {
    return vec2f(vec2i(vec2u(corner & 1u, corner >> 1u)));
}

fn of_three(corner: u32, first_two: vec4f, third: vec2f) -> vec2f {
    return select(select(first_two.xy, first_two.zw, corner == 1u), third, corner >= 2u);
}

// The corners are the source's top left, top right, bottom left and bottom right.
// A triangle has its last twice.
fn corner_of(index: u32, corner: u32) -> Fragment {
    let record = load_record(index);
    let kind = record.style & KIND;
    let unit = unit_of(corner);
    var pixel = select(record.edges.xy, record.edges.zw, unit > vec2f(0.0)) + unit.yx * record.skew;

    // The quad's width and height in pixels, along its own sides.
    let diagonal = record.edges.zw - record.edges.xy;
    let extent = max(sqrt(diagonal * diagonal + record.skew.yx * record.skew.yx), vec2f(1e-6));

    let is_solid = WITH_SOLIDS && (kind == SOLID || kind == TRIANGLE || kind == CIRCLE || kind == LINE || record.source.y == 0u);
    let size = select(unpack_halves(record.source.y), extent, is_solid);
    let tie_break = select(TIE_BREAK, 0.0, WITH_SMOOTHING && has(record.style, SMOOTH)) * size / extent;
    let place = vec3f(unpack_place(record.place));
    var texel = unit * size + tie_break;

    var out: Fragment;
    out.bounds = vec4f(unpack_halves(record.source.x), size - 1.0);
    if !(WITH_TABLES && has(record.place, TABLE)) {
        out.bounds += vec4f(place.xy, 0.0, 0.0);
    }
    out.numbers = key_of(record.style);
    out.words = vec4u(record.style, record.place, 0u, 0u);
    out.shade = vec4f(1.0);

    if WITH_SOLIDS && (kind == TRIANGLE || kind == MESH) {
        pixel = of_three(corner, record.edges, record.skew);
        let least = min(min(record.edges.xy, record.edges.zw), record.skew);
        texel = pixel - least;
        if is_solid {
            out.bounds = vec4f(0.0, 0.0, max(max(record.edges.xy, record.edges.zw), record.skew) - least - 1.0);
        }
    }
    if WITH_MESHES && kind == MESH {
        let data = load_record(index + 1u);
        let color = select(select(data.source.x, data.source.y, corner == 1u), data.fill, corner >= 2u);
        let fades = has(data.style, GRADIENT);
        out.shade = select(premultiply(unpack_color(color)), unpack_color(color), has(data.style, PREMULTIPLIED));
        out.numbers = select(out.numbers, premultiply(unpack_color(data.tint)), fades);
        out.words.z = data.style;
        texel = select(of_three(corner, data.edges, data.skew), texel, is_solid && !fades);
    }
    if WITH_CUTOUTS && kind == CIRCLE {
        let thickness = bitcast<f32>(record.source.x);
        out.numbers = vec4f(record.edges.xy + diagonal.x / 2.0, (diagonal.x - 1.0) / 2.0, thickness);
    }
    if WITH_CUTOUTS && kind == LINE {
        let words = bitcast<vec2i>(record.source).xxyy;
        out.numbers = vec4f((words << vec4u(16u, 0u, 16u, 0u)) >> vec4u(16u));
    }

    var fill = unpack_color(record.fill);
    if is_cells(record.style) {
        if has(record.source.x, 1u << 24u) {
            // The quad's edges move to whole pixels, and the cells stay where they are.
            let snapped = floor(pixel + 0.5);
            texel += (snapped - pixel) * size / diagonal;
            pixel = snapped;
        }
        let tile_size = vec2f(vec2i(vec2u(record.style, record.style >> 12u) & vec2u(4095u)));
        out.bounds = vec4f(place.xy, size - 1.0);
        out.numbers = vec4f(tile_size, tie_break * tile_size);
        out.words = vec4u(record.style, 0u, record.fill, record.source.x);
        fill = vec4f(0.0);
    }

    let tint = unpack_color(record.tint);
    out.tint = vec4f(tint.rgb * (1.0 - fill.a), select(1.0, 0.0, has(record.style, ADDS))) * tint.a;
    out.fill = vec4f(fill.rgb * fill.a * tint.a, f32(has(record.place, SURFACE)));
    out.texel = vec4f(texel, place.z + 0.5, f32(is_solid));

    let share = select(pixel / globals.target_size, vec2f(0.0), kind == DATA);
    out.position = vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
    return out;
}
