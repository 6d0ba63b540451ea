//! A camera with a dead zone, easing and bounds. The arrows walk, Z zooms and Space shakes.

use keyblit::camera::Follow;
use keyblit::motion::{Ease, Tween};
use keyblit::{Canvas, Color, Config, Game, Key, Rect, Result, Tick, Vec2};

const FIELD: Rect = Rect::new(0.0, 0.0, 640.0, 400.0);
const DEAD_ZONE: Vec2 = Vec2::new(64.0, 40.0);

struct Walk {
    hero: Vec2,
    follow: Follow,
    is_near: bool,
    zoom: Tween<f32>,
}

impl Game for Walk {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let way = Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        self.hero = (self.hero + 1.3 * way.normalize_or_zero()).clamp(Vec2::ZERO, FIELD.size());

        self.is_near ^= tick.pressed(Key::Z);
        self.zoom.go_to(if self.is_near { 2.3 } else { 1.0 });
        self.zoom.update();
        self.follow.set_zoom(self.zoom.value());
        if tick.pressed(Key::Space) {
            self.follow.shake(5.0, 25);
        }
        self.follow.update(tick, self.hero);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1d6e4a));
        canvas.with_camera(self.follow.camera(canvas), |canvas| {
            for tuft in 0..400 {
                let (x, y) = ((tuft * tuft * 37 % 641) as f32, tuft as f32);
                canvas.rect((x, y, 3.0, 1.0), Color::hex(0x3aa84f));
            }
            canvas.rect(FIELD, Color::hex(0x123c3f)).stroke(6.0);
            let hero = self.follow.target(canvas);
            canvas.rect(Rect::at(hero, Vec2::ZERO).grown(5.0), Color::hex(0xffad4a));
        });
        let size = DEAD_ZONE * self.follow.zoom();
        let zone = Rect::at((canvas.size() - size) / 2.0, size);
        canvas.rect(zone, Color::WHITE).stroke(1.0);
        canvas.text("dead zone", (zone.x, zone.y - 12.0));
    }
}

fn main() -> Result {
    let hero = FIELD.center();
    let follow = Follow::at(hero).with_dead_zone(DEAD_ZONE).with_easing(0.1).with_bounds(FIELD);
    let zoom = Tween::new(1.0, 1.0, 30).with_ease(Ease::InOutCubic);
    keyblit::run(Config::new("Follow", 320, 180).with_args(), |_| {
        Ok(Walk { hero, follow, is_near: false, zoom })
    })
}
