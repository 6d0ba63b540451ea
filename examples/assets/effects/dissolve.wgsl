// Burns a sprite away. Parameter 0 runs from 0, whole, to 1, gone.

// From 0 to 1. Integer arithmetic gives the same noise on every GPU.
fn noise(texel: vec2u) -> f32 {
    let mixed = (texel.x * 374761393u) ^ (texel.y * 668265263u);
    return f32(((mixed ^ (mixed >> 13u)) * 1274126177u) >> 24u) / 256.0;
}

fn effect(pixel: Pixel) -> vec4f {
    let life_left = noise(vec2u(pixel.position)) - parameter(0);
    if life_left < 0.0 {
        return vec4f(0.0);
    }
    if life_left < 0.1 && parameter(0) > 0.0 {
        return vec4f(1.0, 0.6, 0.2, pixel.color.a);
    }
    return pixel.color;
}
