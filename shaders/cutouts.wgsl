// The pixels of Allegro 4's circles and lines, which are cut out of a solid quad.

// The filled circle, for a pixel at `offset` from the centre in the positive quadrant.
fn is_in_disc(offset: vec2f, radius: f32) -> bool {
    let longer = max(offset.x, offset.y);
    return longer == 0.0 || dot(offset, offset) - longer < radius * radius;
}

fn is_on_circle(pixel: vec2f, circle: vec4f) -> bool {
    let offset = abs(pixel - circle.xy);
    let radius = circle.z;
    let thickness = circle.w;

    var is_hollow = false;
    if thickness == 1.0 {
        is_hollow = is_in_disc(offset + vec2f(1.0, 0.0), radius) && is_in_disc(offset + vec2f(0.0, 1.0), radius);
    } else if thickness > 1.0 {
        is_hollow = is_in_disc(offset, radius - thickness);
    }
    return is_in_disc(offset, radius) && !is_hollow;
}

// With M and m the longer and shorter extents, step i lies (2im + M) / 2M aside.
fn is_on_line(pixel: vec2f, line: vec4f) -> bool {
    var extent = vec2i(abs(line.zw));
    var offset = vec2i(floor(pixel) - line.xy) * select(vec2i(1), vec2i(-1), line.zw < vec2f(0.0));
    if extent.y > extent.x {
        extent = extent.yx;
        offset = offset.yx;
    }
    let longer = max(extent.x, 1);
    let remainder = 2 * (offset.x * extent.y - offset.y * longer) + longer;
    return remainder >= 0 && remainder < 2 * longer;
}
