use keyblit::testing::render;
use keyblit::{Background, Camera, Color, Image, Starfield};

use super::{for_ticks, spelt, typed};

fn after(ticks: u32, mut background: Background, (width, height): (u32, u32)) -> Image {
    for_ticks(60, ticks, |tick| background.update(tick));
    render(width, height, |canvas| background.draw(canvas)).unwrap()
}

fn star_grays(picture: &Image) -> Vec<u8> {
    let rgba = picture.to_rgba();
    let stars = rgba.chunks(4).filter(|pixel| pixel[3] > 0);
    stars.inspect(|pixel| assert_eq!(pixel[1..], [pixel[0], pixel[0], 255])).map(|pixel| pixel[0]).collect()
}

#[test]
fn layers_are_drawn_from_the_back() {
    let background = Background::solid(Color::BLUE).with_layer(Background::image(typed("r. .g")));
    assert_eq!(spelt(&after(5, background, (3, 3))), "rbb bgb bbb");
}

#[test]
fn scrolling_wraps_both_ways() {
    let scrolled =
        |ticks, velocity| spelt(&after(ticks, Background::scrolling(typed("rgb wkm"), velocity), (4, 3)));
    assert_eq!(scrolled(0, (1.0, 0.0)), "rgbr wkmw rgbr");
    assert_eq!(scrolled(1, (1.0, 0.0)), "brgb mwkm brgb");
    assert_eq!(scrolled(4, (-0.25, -0.25)), "kmwk gbrg kmwk");
    assert_eq!(scrolled(1000, (3_000_001.0, 2.0)), "brgb mwkm brgb");
    assert_eq!(scrolled(1, (f32::NAN, 0.0)), "rgbr wkmw rgbr");
    assert_eq!(spelt(&after(1, Background::scrolling(Image::default(), (1.0, 1.0)), (2, 1))), "..");
}

#[test]
fn the_speed_scales_the_scrolling() {
    let mut background = Background::scrolling(typed("rgbw"), (0.5, 0.0));
    background.set_speed(-2.0);
    assert_eq!(spelt(&after(1, background, (4, 1))), "gbwr");
}

#[test]
fn parallax_is_a_share_of_the_cameras_movement() {
    let seen = |parallax, moved: f32| {
        let background = Background::scrolling(typed("rgbwk"), (0.0, 0.0)).with_parallax(parallax);
        let camera = Camera::at((3.0 + moved, 1.0));
        let picture = render(6, 2, |canvas| canvas.with_camera(camera, |canvas| background.draw(canvas)));
        spelt(&picture.unwrap().region((0.0, 1.0, 6.0, 1.0)))
    };
    assert_eq!([seen(0.0, 2.0), seen(0.5, 2.0), seen(1.0, 2.0)], ["rgbwkr", "gbwkrg", "bwkrgb"]);
    for moved in [0.25, 0.5, -0.5, 0.75, 1000.5] {
        assert_eq!(seen(0.0, moved), "rgbwkr", "it shakes when the camera has moved by {moved}");
    }
}

#[test]
fn a_starfield_starts_as_100_gray_stars() {
    let field = |stars| star_grays(&after(0, Background::starfield(stars), (640, 480)));
    assert_eq!(field(Starfield::new(1)), [128; 100]);
    assert_eq!(field(Starfield::new(1).with_count(3)), [128; 3]);
    assert!(field(Starfield::new(1).with_count(0)).is_empty());
}

#[test]
fn stars_twinkle_with_a_chance_of_one_in_the_delay() {
    let changed = |stars: Starfield| {
        let grays = star_grays(&after(1, Background::starfield(stars.with_count(10_000)), (1000, 1000)));
        grays.iter().filter(|&&gray| gray != 128).count()
    };
    // 200 are expected, with a standard deviation of 14.
    assert!((160..240).contains(&changed(Starfield::new(2))));
    assert!(changed(Starfield::new(2).with_twinkle_delay(1)) > 9800);
    assert_eq!(changed(Starfield::new(2).with_twinkle_delay(0)), 0);
}

#[test]
fn drifting_stars_come_back_at_the_far_edge() {
    let stars = || Background::starfield(Starfield::new(3).with_twinkle_delay(0).with_velocity((-0.5, 1.0)));
    let (start, later) = (after(0, stars(), (32, 16)), after(6, stars(), (32, 16)));
    let shifted = Image::from_fn(32, 16, |x, y| start.pixel(((x + 3) % 32, (y + 10) % 16)).unwrap());
    assert_eq!(later, shifted.unwrap());
}
