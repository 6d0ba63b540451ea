// The parameters are pairs of colours, old and new, each as 0xRRGGBB + 1, so that 0 ends the list.
// A number up to 2^24 is exact in a float.

fn effect(pixel: Pixel) -> vec4f {
    let bytes = vec3u(pixel.color.rgb * 255.0 + 0.5);
    let own = f32(((bytes.r << 16u) | (bytes.g << 8u) | bytes.b) + 1u);

    for (var index = 0u; parameter(index) != 0.0; index += 2u) {
        if parameter(index) == own {
            let swapped = u32(parameter(index + 1u)) - 1u;
            let channels = (vec3u(swapped) >> vec3u(16u, 8u, 0u)) & vec3u(255u);
            return vec4f(vec3f(channels) / 255.0, pixel.color.a);
        }
    }
    return pixel.color;
}
