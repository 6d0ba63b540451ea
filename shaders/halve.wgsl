// Mixes each two by two texels of the source into one pixel. With a first parameter of 1, it keeps only
// the light above the threshold in the second.

fn light_of(color: vec4f) -> vec4f {
    let brightest = max(color.r, max(color.g, color.b));
    let share = saturate((brightest - parameter(1)) / max(1.0 - parameter(1), 1e-3));
    return vec4f(color.rgb * share, 1.0);
}

fn effect(pixel: Pixel) -> vec4f {
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner += 1u) {
        // Counted from the target's pixel, since a source of odd size is not stretched exactly twice.
        let straight = sample(2.0 * keyblit_screen_position() + vec2f(vec2u(corner & 1u, corner >> 1u)) - 0.5);
        let color = vec4f(straight.rgb * straight.a, straight.a);
        // Each texel is judged by itself, so that a spark of one pixel glows too.
        sum += select(color, light_of(color), parameter(0) == 1.0);
    }
    return vec4f(sum.rgb / max(sum.a, 1e-9), sum.a / 4.0);
}
