// Puts a colour behind the source and around it. The parameters are that colour, and the width in texels.

fn effect(pixel: Pixel) -> vec4f {
    let width = parameter(4);
    let reach = floor(width);

    var nearby = 0.0;
    for (var y = -reach; y <= reach; y += 1.0) {
        let across = floor(sqrt(width * width - y * y) + 1e-3);
        for (var x = -across; x <= across; x += 1.0) {
            nearby = max(nearby, sample(pixel.position + vec2f(x, y)).a);
        }
    }

    // Only what a neighbour has more of, so that the inside of a translucent sprite stays as it is.
    let behind = parameter(3) * max(nearby - pixel.color.a, 0.0);
    let color = pixel.color.rgb * pixel.color.a + vec3f(parameter(0), parameter(1), parameter(2)) * behind;
    let alpha = pixel.color.a + behind;
    return vec4f(color / max(alpha, 1e-9), alpha);
}
