// Colours a pixel of any primitive.

// A pixel's source, and its position there.
struct Lookup {
    source: Source,
    position: vec2f,
}

// Leaves out the pixels that a primitive's quad covers and the primitive does not.
fn look_up(in: Fragment) -> Lookup {
    let style = in.words.x;
    let kind = style & KIND;
    var found = Lookup(
        Source(in.bounds.xy, in.bounds.zw, i32(in.texel.z), in.words.y, in.numbers.rgb, in.fill.a, in.texel.w, has(style, SMOOTH)),
        in.texel.xy,
    );

    if WITH_CUTOUTS && (kind == CIRCLE || kind == LINE) {
        let pixel = in.position.xy;
        if !select(is_on_line(pixel, in.numbers), is_on_circle(pixel, in.numbers), kind == CIRCLE) {
            discard;
        }
        found.source.key = vec3f(-1.0);
    }
    if is_gradient(in.words) {
        found.source.key = vec3f(-1.0);
    }
    if is_cells(style) {
        let tile = find_tile(in);
        if !tile.is_found {
            discard;
        }
        found.source.first = vec2f(tile.place.xy);
        found.source.last = in.numbers.xy - 1.0;
        found.source.page = tile.place.z;
        found.source.key = vec3f(-1.0);
        found.position = tile.position;
    }
    return found;
}

fn shade_of(in: Fragment) -> vec4f {
    let squared = dot(in.texel.xy, in.texel.xy);
    let nearness = max(1.0 - squared, 0.0);
    let even = select(in.texel.x, sqrt(squared), has(in.words.z, RADIAL));
    let along = select(even, 1.0 - nearness * nearness, has(in.words.z, GLOW));
    return select(in.shade, mix(in.shade, in.numbers, saturate(along)), is_gradient(in.words));
}

fn tint_and_fill(in: Fragment, color: vec4f) -> vec4f {
    let tinted = color * in.tint;
    return select(tinted, tinted + vec4f(in.fill.rgb * color.a, 0.0), WITH_KEYS);
}

fn color_of(in: Fragment) -> vec4f {
    let found = look_up(in);
    let sampled = sample_source(found.source, found.position);
    if WITH_KEYS && sampled.kept == 0.0 {
        discard;
    }
    return tint_and_fill(in, select(sampled.color, sampled.color * shade_of(in), WITH_MESHES));
}
