//! A title screen whose things move by tweens, timers, fades and portable maths.

use keyblit::camera::{Follow, Shake};
use keyblit::motion::{Ease, Fade, Mix, Timer, Tween};
use keyblit::testing::Harness;
use keyblit::*;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Hue(f32);

impl Mix for Hue {
    fn mix(self, other: Self, amount: f32) -> Self {
        Self(self.0.mix(other.0, amount))
    }
}

struct Title {
    scene: &'static str,
    fade: Fade<&'static str>,
    drop: Tween<Vec2>,
    hue: Tween<Hue>,
    blink: Timer,
    blinks: u32,
    shake: Shake,
}

impl Title {
    fn new(_tick: &mut Tick) -> Result<Self> {
        Ok(Self {
            scene: "title",
            fade: Fade::new(4).with_color(Color::BLUE).with_fade_in(),
            drop: Tween::new(Vec2::ZERO, Vec2::new(0.0, 16.0), 8).with_ease(Ease::InQuad).with_delay(4),
            hue: Tween::new(Hue(0.0), Hue(240.0), 8)
                .with_playback(Playback::Oscillate)
                .with_repeat(Repeat::Times(2)),
            blink: Timer::every(5),
            blinks: 0,
            shake: Shake::new(),
        })
    }
}

impl Game for Title {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(Key::Enter) {
            self.fade.start("cave");
        }
        if let Some(next) = self.fade.update() {
            self.scene = next;
        }
        self.shake.update();
        if self.drop.update() {
            self.shake.start(3.0, 6);
        }
        self.hue.update();
        self.blinks += u32::from(self.blink.update());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hsv(self.hue.value().0, 1.0, 1.0));
        canvas.text(self.scene, self.drop.value() + self.shake.offset());
        self.fade.draw(canvas);
    }
}

#[test]
fn everything_is_on_time() -> Result {
    let mut game = Harness::new(Config::new("Title", 64, 32), Title::new)?;
    assert_eq!(game.step(2).game().fade.amount(), 0.5);
    assert_eq!(game.step(2).picture().pixel((63, 0)), Some(Color::GREEN));
    let title = game.step(4).game();
    assert_eq!((title.drop.value().y, title.hue.value()), (4.0, Hue(240.0)));
    assert_eq!((title.blinks, title.blink.elapsed(), title.blink.remaining()), (1, 3, 2));

    let title = game.step(5).game();
    assert!(title.drop.finished() && title.shake.offset().abs().max_element() <= 3.0);
    assert_eq!(game.tap(Key::Enter).step(3).game().scene, "title");
    assert_eq!(game.step(1).game().scene, "cave");
    assert_eq!(game.picture().pixel((63, 0)), Some(Color::BLUE));

    let title = game.step(4).game_mut();
    assert_eq!(
        (title.fade.is_running(), title.hue.value(), title.shake.offset()),
        (false, Hue(0.0), Vec2::ZERO)
    );
    title.drop.restart();
    assert_eq!(title.drop.value(), Vec2::ZERO);
    title.blink.finish();
    assert!(title.blink.finished());
    title.blink.restart();
    assert_eq!((title.blink.progress(), Timer::new(12).remaining()), (0.0, 12));
    Ok(())
}

#[test]
fn a_health_bar_glides_and_every_ease_arrives() {
    let mut bar = Tween::new(100.0, 100.0, 4);
    let values = [(); 5].map(|()| {
        bar.go_to(60.0);
        bar.update();
        bar.value()
    });
    assert_eq!(values, [90.0, 80.0, 70.0, 60.0, 60.0]);
    assert!(Ease::ALL.iter().all(|ease| (ease.at(0.0), ease.at(1.0)) == (0.0, 1.0)));
    assert_eq!(Color::CYAN.to_hsv(), (180.0, 1.0, 1.0));
}

#[test]
fn a_camera_leaves_its_target_a_dead_zone() -> Result {
    let mut game = Harness::new(Config::new("Title", 64, 32), Title::new)?;
    let tick = game.point_at((26.0, 16.0)).step(1).tick();
    let mut follow = Follow::at((0.0, 0.0))
        .with_dead_zone((20.0, 20.0))
        .with_offset((0.0, -4.0))
        .with_zoom(2.0)
        .with_viewport((0.0, 0.0, 32.0, 32.0));
    follow.shake(5.0, 10);
    follow.update(tick, (30.0, 5.0));
    assert_eq!(follow.center(), Vec2::new(20.0, -4.0));
    assert!(follow.pointer(tick).distance(Vec2::new(25.0, -4.0)) < 1.5);

    follow.set_zoom(1.0);
    follow.set_offset((0.0, 0.0));
    follow.set_bounds(None);
    follow.jump_to((100.0, 50.0));
    follow.update(tick, (100.0, 50.0));
    assert_eq!((follow.center(), follow.zoom()), (Vec2::new(100.0, 50.0), 1.0));
    Ok(())
}

/// A replay that these decide holds only while every bit does.
#[test]
fn portable_maths_and_dice_give_the_same_bits() {
    use keyblit::portable::*;

    assert_eq!([sin(0.7), cos(0.7), tan(0.7)], [0.64421767, 0.7648422, 0.8422884]);
    assert_eq!([asin(0.7), acos(0.7), atan(0.7)], [0.7753975, 0.79539883, 0.61072594]);
    assert_eq!([exp(0.7), ln(0.7), powf(0.7, 2.5)], [2.0137527, -0.35667497, 0.4099634]);
    assert_eq!([atan2(0.7, -2.0), to_angle(Vec2::new(-3.0, 4.0))], [2.8049178, 2.2142975]);
    assert_eq!(from_angle(2.5), Vec2::new(-0.8011436, 0.5984721));
    assert_eq!([Ease::OutElastic.at(0.35), Ease::InOutSine.at(0.35)], [0.95580584, 0.27300474]);

    let mut random = Random::new(42);
    assert_eq!([(); 6].map(|()| random.int_inclusive(1..=6)), [4, 3, 5, 4, 5, 5]);
}
