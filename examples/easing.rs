//! Every easing curve, each with a dot that a tween moves. Space fades to another colour of paper.

use keyblit::motion::{Ease, Fade, Tween};
use keyblit::{Align, Canvas, Color, Config, Game, Key, Playback, Repeat, Result, Tick, Vec2};

const CHART: Vec2 = Vec2::new(56.0, -26.0);

struct Charts {
    time: Tween<f32>,
    paper_hue: f32,
    fade: Fade<f32>,
}

impl Game for Charts {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.time.update();
        if tick.pressed(Key::Space) {
            self.fade.start(self.paper_hue + 70.0);
        }
        if let Some(hue) = self.fade.update() {
            self.paper_hue = hue;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hsv(self.paper_hue, 0.5, 0.16));
        for (index, ease) in Ease::ALL.iter().filter(|&&ease| ease != Ease::Linear).enumerate() {
            let corner = Vec2::new(12.0 + 80.0 * (index % 6) as f32, 40.0 + 53.0 * (index / 6) as f32);
            let point = |t: f32| corner + CHART * Vec2::new(t, ease.at(t));
            let color = Color::hsv(36.0 * (index / 3) as f32, 0.55, 1.0);

            canvas.rect((corner.x, corner.y + CHART.y, CHART.x, -CHART.y), color.with_opacity(0.12));
            canvas.polyline((0..=112).map(|step| point(step as f32 / 112.0)), color).smooth(true);
            canvas.circle(point(self.time.value()), 2.0, Color::WHITE);
            canvas
                .text(format_args!("{ease:?}"), corner + Vec2::new(CHART.x / 2.0, 5.0))
                .align(Align::Center);
        }
        self.fade.draw(canvas);
    }
}

fn main() -> Result {
    let time = Tween::new(0.0, 1.0, 90).with_playback(Playback::Oscillate).with_repeat(Repeat::Forever);
    let charts = Charts { time, paper_hue: 245.0, fade: Fade::new(15) };
    keyblit::run(Config::new("Easing", 480, 270).with_args(), |_| Ok(charts))
}
