// Finds the tile under a pixel of a block of map cells. `src/canvas/cell_grid.rs` is the other half.

// Tiled's bits, as a `Tile` keeps them.
const FLIPPED_X: u32 = 1u << 31u;
const FLIPPED_Y: u32 = 1u << 30u;
const TRANSPOSED: u32 = 1u << 29u;
const TILE_MASK: u32 = (1u << 28u) - 1u;

struct TileHit {
    is_found: bool,
    // The tile's first texel in the atlas.
    place: vec3i,
    // In texels from there.
    position: vec2f,
}

fn find_tile(in: Fragment) -> TileHit {
    let whole = clamp(floor(in.texel.xy), vec2f(0.0), in.bounds.zw);
    let cell = load_number(pages, vec3i(vec2i(in.bounds.xy + whole), i32(in.texel.z)));

    // The sheet's number, and the logarithms of its capacity and its columns.
    let sheet = (vec3u(in.words.w) >> vec3u(0u, 8u, 16u)) & vec3u(255u);
    // An empty cell, or a tile of an earlier sheet, wraps around to a large index.
    let index = (cell & TILE_MASK) - (sheet.x << sheet.y) - 1u;
    let row = index >> sheet.z;
    let size = in.numbers.xy;
    let corner = vec2i(vec2u(index - (row << sheet.z), row)) * vec2i(size);

    // A tile is transposed and then flipped, so finding its texel undoes the flips first.
    // The tie break is in `within` already, and must still lead to the later texel.
    let within = (in.texel.xy - whole) * size;
    let is_flipped = (vec2u(cell) & vec2u(FLIPPED_X, FLIPPED_Y)) != vec2u(0u);
    let unflipped = select(within, size - within + 2.0 * in.numbers.zw, is_flipped);
    let position = select(unflipped, unflipped.yx, has(cell, TRANSPOSED));

    return TileHit((index >> sheet.y) == 0u, unpack_place(in.words.z) + vec3i(corner, 0), position);
}
