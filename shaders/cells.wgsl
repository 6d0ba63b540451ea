// A block of map cells as one quad. `src/canvas/cell_grid.rs` is the other half.
// The quad's place is that of its first cell, and its fill that of the tile sheet. Its source holds
// the sheet's number, the log of the tiles a sheet, and the columns and rows of cells. Its key
// holds the tile width (12 bits), height (12), the log of the sheet's columns (4) and two flags.

const SNAPS: u32 = 1u << 28u;
const SMOOTH: u32 = 1u << 29u;

const FLIPPED_X: u32 = 1u << 31u;
const FLIPPED_Y: u32 = 1u << 30u;
const TRANSPOSED: u32 = 1u << 29u;
const TILE_MASK: u32 = (1u << 28u) - 1u;

struct CellFragment {
    @builtin(position) position: vec4f,
    // In cells from the quad's top left.
    @location(0) cell: vec2f,
    @location(1) @interpolate(flat, either) last_cell: vec2f,
    @location(2) @interpolate(flat, either) cells: vec3i,
    @location(3) @interpolate(flat, either) sheet: vec3i,
    @location(4) @interpolate(flat, either) tiles: u32,
    @location(5) @interpolate(flat, either) tint: vec4f,
    // The number in a cell that holds the sheet's first tile, and how many tiles the sheet stands for.
    @location(6) @interpolate(flat, either) numbers: vec2u,
}

@vertex
fn cell_vertex(@builtin(vertex_index) vertex_index: u32, quad: Quad) -> CellFragment {
    let size = vec2f(quad.source.zw);
    let cells_a_pixel = size / extent_of(quad);
    let unit = unit_corner(vertex_index);

    var corner = corner_of(quad, unit);
    var cell = unit * size;
    if (quad.key & SNAPS) != 0u {
        // The quad's edges move to whole pixels, and the cells stay where they are.
        let snapped = floor(corner + 0.5);
        cell += (snapped - corner) * cells_a_pixel;
        corner = snapped;
    }
    if (quad.key & SMOOTH) == 0u {
        cell += TIE_BREAK * cells_a_pixel;
    }

    var out: CellFragment;
    out.position = to_clip_space(quad, corner);
    out.cell = cell;
    out.last_cell = size - 1.0;
    out.cells = unpack_place(quad.place);
    out.numbers = vec2u((quad.source.x << quad.source.y) + 1u, 1u << quad.source.y);
    out.sheet = unpack_place(quad.fill);
    out.tiles = quad.key;
    out.tint = premultiply(quad.tint);
    return out;
}

fn tile_texel(tile: vec3i, texel: vec2i) -> vec4f {
    return premultiply(load_texel(tile + vec3i(texel, 0)));
}

@fragment
fn cell_fragment(in: CellFragment) -> @location(0) vec4f {
    let whole = clamp(floor(in.cell), vec2f(0.0), in.last_cell);
    let cell = load_number(in.cells + vec3i(vec2i(whole), 0));
    // An empty cell, or a tile of an earlier sheet, wraps around to a large index.
    let index = (cell & TILE_MASK) - in.numbers.x;
    if index >= in.numbers.y {
        discard;
    }

    let size = vec2i(vec2u(in.tiles, in.tiles >> 12u) & vec2u(4095u));
    let column_bits = (in.tiles >> 24u) & 15u;
    let row = index >> column_bits;
    let tile = in.sheet + vec3i(vec2i(vec2u(index - (row << column_bits), row)) * size, 0);

    // A tile is transposed and then flipped, so finding its texel undoes the flips first.
    var within = in.cell - whole;
    within = select(within, 1.0 - within, (vec2u(cell) & vec2u(FLIPPED_X, FLIPPED_Y)) != vec2u(0u));
    within = select(within, within.yx, (cell & TRANSPOSED) != 0u);
    let texel = within * vec2f(size);
    let last = vec2f(size - 1);

    if WITH_SMOOTH && (in.tiles & SMOOTH) != 0u {
        let near = neighbours_of(texel, vec2f(0.0), last);
        let top_right = vec2i(near.high.x, near.low.y);
        let bottom_left = vec2i(near.low.x, near.high.y);
        let top = mix(tile_texel(tile, near.low), tile_texel(tile, top_right), near.weight.x);
        let bottom = mix(tile_texel(tile, bottom_left), tile_texel(tile, near.high), near.weight.x);
        return mix(top, bottom, near.weight.y) * in.tint;
    }
    return tile_texel(tile, vec2i(clamp(texel, vec2f(0.0), last))) * in.tint;
}
