use keyblit::motion::{Ease, Fade, Timer, Tween};
use keyblit::testing::render;
use keyblit::{Camera, Color, Playback, Rect, Repeat, Result, Vec2};

/// The value before each update.
fn values<const N: usize>(mut tween: Tween<f32>) -> [f32; N] {
    std::array::from_fn(|_| (tween.value(), tween.update()).0)
}

#[test]
fn a_tween_waits_moves_and_stays() {
    let mut tween = Tween::new(0.0, 16.0, 4).with_ease(Ease::InQuad).with_delay(2);
    assert_eq!(values(tween), [0.0, 0.0, 0.0, 1.0, 4.0, 9.0, 16.0, 16.0]);
    let finishes: Vec<_> = (1..=9).filter(|_| tween.update()).collect();
    assert_eq!((finishes, tween.finished()), (vec![6], true));
    tween.restart();
    assert_eq!((tween.value(), tween.finished()), (0.0, false));
}

#[test]
fn a_tween_repeats_and_turns_as_an_animation_does() {
    let passes =
        |playback, repeat| values(Tween::new(0.0, 2.0, 2).with_playback(playback).with_repeat(repeat));
    assert_eq!(passes(Playback::Forward, Repeat::Times(2)), [0.0, 1.0, 0.0, 1.0, 2.0, 2.0]);
    assert_eq!(passes(Playback::Reverse, Repeat::Times(0)), [2.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
    assert_eq!(passes(Playback::Oscillate, Repeat::Times(2)), [0.0, 1.0, 2.0, 1.0, 0.0, 0.0]);
    assert_eq!(passes(Playback::OscillateReverse, Repeat::Forever), [2.0, 1.0, 0.0, 1.0, 2.0, 1.0]);
}

#[test]
fn a_tween_of_no_ticks_is_at_its_end() {
    let tween = Tween::new(1.0e8, 0.1, 0);
    assert_eq!((tween.finished(), values(tween)), (true, [0.1, 0.1]));
    assert_eq!(values(tween.with_delay(1).with_repeat(Repeat::Forever)), [1.0e8, 0.1, 0.1]);
    let longest = Tween::new(0.0, 1.0, u32::MAX).with_delay(u32::MAX).with_repeat(Repeat::Times(u32::MAX));
    assert_eq!(values(longest), [0.0, 0.0]);
}

#[test]
fn a_reversed_tween_can_be_sent_back_to_where_it_began() {
    let mut tween = Tween::new(0.0, 4.0, 2).with_playback(Playback::Reverse);
    tween.update();
    tween.go_to(0.0);
    assert_eq!(values(tween), [2.0, 0.0, 0.0], "that is its end, so it goes on");
    tween.go_to(4.0);
    assert_eq!(values(tween), [2.0, 3.0, 4.0]);
}

#[test]
fn a_tween_goes_to_a_new_end_from_where_it_is() {
    let mut tween = Tween::new(0.0, 8.0, 4);
    let seen = [8.0, 8.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(|end| {
        tween.go_to(end);
        tween.update();
        tween.value()
    });
    assert_eq!(seen, [2.0, 4.0, 3.0, 2.0, 1.0, 0.0, 0.0]);
}

#[test]
fn vectors_rectangles_and_colours_tween() {
    fn halfway<T: keyblit::motion::Mix>(from: T, to: T) -> T {
        let mut tween = Tween::new(from, to, 2);
        tween.update();
        tween.value()
    }
    assert_eq!(halfway(Vec2::ZERO, Vec2::new(2.0, -6.0)), Vec2::new(1.0, -3.0));
    assert_eq!(halfway(Rect::default(), Rect::new(2.0, 4.0, 6.0, 8.0)), Rect::new(1.0, 2.0, 3.0, 4.0));
    assert_eq!(halfway(Color::RED, Color::rgba(0, 0, 100, 55)), Color::rgba(128, 0, 50, 155));
}

#[test]
fn timers_go_off_once_or_on_a_beat() {
    let beats = |mut timer: Timer| (1..=7).filter(|_| timer.update()).collect::<Vec<_>>();
    assert_eq!((beats(Timer::new(3)), beats(Timer::every(3))), (vec![3], vec![3, 6]));
    assert_eq!((beats(Timer::new(0)).len(), beats(Timer::every(0)).len()), (0, 7));
    assert_eq!((Timer::default().finished(), Timer::default().progress()), (true, 1.0));

    let mut timer = Timer::every(4);
    timer.update();
    assert_eq!((timer.elapsed(), timer.remaining(), timer.progress(), timer.finished()), (1, 3, 0.25, false));
    timer.finish();
    assert_eq!((beats(timer), timer.finished()), (vec![], true));
    timer.restart();
    assert_eq!(beats(timer), [4]);
}

#[test]
fn a_fade_hands_over_the_first_scene_asked_for_while_all_is_covered() {
    let mut fade = Fade::new(2);
    let seen = [None, Some('a'), Some('b'), None, Some('c'), None, None].map(|asked| {
        asked.into_iter().for_each(|scene| fade.start(scene));
        (fade.update(), fade.amount())
    });
    let [a, c] = [(Some('a'), 1.0), (Some('c'), 1.0)];
    assert_eq!(seen, [(None, 0.0), (None, 0.5), a, (None, 0.5), c, (None, 0.5), (None, 0.0)]);
    assert!(!fade.is_running());

    let mut at_once = Fade::new(0).with_fade_in();
    at_once.start('d');
    assert_eq!(at_once.update(), Some('d'));
}

#[test]
fn a_fade_covers_the_picture_under_any_camera() -> Result {
    let mut fade = Fade::<()>::new(4).with_color(Color::BLUE).with_fade_in();
    assert_eq!(fade.update(), None);
    for rotation in [0.0, 0.7] {
        let picture = render(9, 5, |canvas| {
            canvas.clear(Color::RED);
            let camera = Camera::at((70.3, -9.6)).with_zoom(1.7).with_rotation(rotation);
            canvas.with_camera(camera, |canvas| fade.draw(canvas));
        })?;
        for pixel in picture.to_rgba().chunks(4) {
            assert!(pixel[0].abs_diff(64) <= 1 && pixel[2].abs_diff(191) <= 1, "{pixel:?}");
        }
    }
    Ok(())
}

#[test]
fn hsv_names_the_usual_colours_and_goes_there_and_back() {
    let wheel = [0.0, 60.0, 120.0, 180.0, -120.0, 660.0, f32::NAN].map(|hue| Color::hsv(hue, 1.0, 2.0));
    use Color as C;
    assert_eq!(wheel, [C::RED, C::YELLOW, C::GREEN, C::CYAN, C::BLUE, C::MAGENTA, C::RED]);
    assert_eq!(Color::hsv(210.0, 0.5, 0.8), Color::rgb(102, 153, 204));
    assert_eq!(Color::rgb(102, 153, 204).to_hsv(), (210.0, 0.5, 0.8));
    assert_eq!(Color::WHITE.to_hsv(), (0.0, 0.0, 1.0));
    for color in (0..1 << 24).step_by(251).map(Color::hex) {
        let (hue, saturation, value) = color.to_hsv();
        assert_eq!((Color::hsv(hue, saturation, value), (0.0..360.0).contains(&hue)), (color, true));
    }
}
