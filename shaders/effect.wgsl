// Runs a user's `effect` function on a sprite.

var<private> current: SpriteFragment;

fn unpremultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-6), color.a);
}

fn sample(position: vec2f) -> vec4f {
    return unpremultiply(sample_source(current, current.bounds.xy + position).color);
}

fn parameter(index: u32) -> f32 {
    if index >= globals.parameter_count {
        return 0.0;
    }
    return globals.parameters[index / 4u][index % 4u];
}

@fragment
fn effect_fragment(in: SpriteFragment) -> @location(0) vec4f {
    current = in;
    let sampled = sample_source(in, in.texel);
    let size = in.bounds.zw - in.bounds.xy + 1.0;
    let pixel = Pixel(unpremultiply(sampled.color), in.texel - in.bounds.xy, size, globals.seconds);
    let color = saturate(effect(pixel));

    // An effect may paint keyed pixels, as an outline does.
    if sampled.kept == 0.0 && color.a == 0.0 {
        discard;
    }
    return tint_and_fill(in, premultiply(color));
}
