struct Pixel {
    // The source's colour here, after its key and filter.
    color: vec4f,
    // In the source's pixels, from its top left. The first pixel's centre is (0.5, 0.5).
    position: vec2f,
    // The source's width and height in pixels.
    size: vec2f,
    // The game time in seconds.
    time: f32,
}
