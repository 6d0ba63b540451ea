//! Shapes through a camera. The arrows pan, the wheel zooms, Q and E turn, and a click leaves a mark.

use keyblit::{Camera, Canvas, Color, Config, Game, Key, MouseButton, Tick, Vec2};

struct Plan {
    camera: Camera,
    marks: Vec<Vec2>,
}

impl Game for Plan {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        let pan = 3.0 * Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        self.camera = Camera::at(self.camera.to_world(tick.size() / 2.0 + pan, tick.size()))
            .with_zoom((self.camera.zoom() * keyblit::portable::powf(1.1, tick.wheel().y)).clamp(0.2, 8.0))
            .with_rotation(self.camera.rotation() + 0.02 * tick.axis(Key::Q, Key::E));
        if tick.pressed(MouseButton::Left) {
            self.marks.push(self.camera.to_world(tick.pointer(), tick.size()));
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1c2240));
        canvas.with_camera(self.camera, |canvas| {
            canvas.rect((-40.0, -10.0, 80.0, 50.0), Color::hex(0xf0e6d0));
            canvas.rect((-8.0, 12.0, 16.0, 28.0), Color::hex(0x6b4226)).stroke(2.0);
            canvas.triangle((-50.0, -10.0), (0.0, -50.0), (50.0, -10.0), Color::hex(0xd94f4f));
            canvas.line((-120.0, 41.0), (120.0, 41.0), Color::hex(0x6aa84f)).stroke(3.0);
            canvas.circle((90.0, -50.0), 14.0, Color::hex(0xf4d47c));
            for &mark in &self.marks {
                canvas.circle(mark, 4.0, Color::CYAN).stroke(1.0);
            }
        });
        canvas.text(format_args!("zoom {:.2}", self.camera.zoom()), (4.0, 4.0));
    }
}

fn main() -> keyblit::Result {
    let plan = Plan { camera: Camera::at(Vec2::ZERO), marks: Vec::new() };
    keyblit::run(Config::new("Camera", 320, 180).with_args(), |_| Ok(plan))
}
