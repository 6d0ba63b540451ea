// Mixes each two by two texels of the source into one pixel. The parameters are where the source starts
// in its layer, and a threshold. Unless that is negative, only the light above it is kept.

fn light_of(color: vec4f) -> vec4f {
    let brightest = max(color.r, max(color.g, color.b));
    let share = saturate((brightest - parameter(2)) / max(1.0 - parameter(2), 1e-3));
    return vec4f(color.rgb * share, 1.0);
}

fn effect(pixel: Pixel) -> vec4f {
    // Counted from the target's pixel, since a source of odd size is not stretched exactly twice.
    let first = 2.0 * keyblit_screen_position() - 0.5 - vec2f(parameter(0), parameter(1));
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner += 1u) {
        let straight = sample(first + vec2f(vec2u(corner & 1u, corner >> 1u)));
        let color = vec4f(straight.rgb * straight.a, straight.a);
        // Each texel is judged by itself, so that a spark of one pixel glows too.
        sum += select(color, light_of(color), parameter(2) >= 0.0);
    }
    return vec4f(sum.rgb / max(sum.a, 1e-9), sum.a / 4.0);
}
