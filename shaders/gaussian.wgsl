// Blurs along one axis. The parameters are that axis, and the standard deviation in texels.

fn effect(pixel: Pixel) -> vec4f {
    let axis = vec2f(parameter(0), parameter(1));
    let deviation = max(parameter(2), 0.01);
    let reach = ceil(3.0 * deviation);

    var sum = vec4f(0.0);
    var weights = 0.0;
    for (var offset = -reach; offset <= reach; offset += 1.0) {
        let weight = exp(-0.5 * offset * offset / (deviation * deviation));
        let color = sample(pixel.position + offset * axis);
        sum += weight * vec4f(color.rgb * color.a, color.a);
        weights += weight;
    }
    return vec4f(sum.rgb / max(sum.a, 1e-9), sum.a / weights);
}
