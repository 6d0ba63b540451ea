// A curved screen with scan lines. Parameter 0 is the curvature, from 0 to about 0.3.

fn effect(pixel: Pixel) -> vec4f {
    let from_middle = 2.0 * pixel.position / pixel.size - 1.0;
    let bent = from_middle * (1.0 + parameter(0) * from_middle.yx * from_middle.yx);
    if any(abs(bent) > vec2f(1.0)) {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }

    let position = (bent + 1.0) / 2.0 * pixel.size;
    let red = sample(position + vec2f(1.0, 0.0)).r;
    let color = vec3f(red, sample(position).gb);
    let scan_line = select(1.0, 0.7, u32(pixel.position.y) % 3u == 2u);
    let vignette = 1.0 - 0.2 * dot(bent, bent);
    return vec4f(color * scan_line * vignette, 1.0);
}
