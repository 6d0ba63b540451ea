//! Keys, the pointer, the wheel and typed text.

use keyblit::{Canvas, Color, Config, Event, Game, Key, MouseButton, Tick, Vec2};

const LOG_LINES: usize = 8;

#[derive(Default)]
struct Inputs {
    name: String,
    pointer: Vec2,
    radius: f32,
    pressing: bool,
    log: Vec<String>,
}

impl Game for Inputs {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        // Text follows the player's layout, while a Key is a position on the keyboard.
        self.name += tick.text();
        if tick.repeated(Key::Backspace) {
            self.name.pop();
        }
        if tick.pressed(Key::Escape) {
            tick.quit();
        }

        self.pointer = tick.pointer();
        self.radius = (self.radius + tick.wheel().y).clamp(4.0, 40.0);
        self.pressing = tick.held([MouseButton::Left, MouseButton::Right]);

        for event in tick.events() {
            match event {
                Event::Down(input) => self.log.insert(0, format!("{} down {input}", tick.count())),
                Event::Up(input) => self.log.insert(0, format!("{} up {input}", tick.count())),
                _ => {}
            }
        }
        self.log.truncate(LOG_LINES);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 24, 40));
        canvas.circle(self.pointer, self.radius, if self.pressing { Color::YELLOW } else { Color::GRAY });
        canvas.text("Type, click and turn the wheel. Esc quits.", (16.0, 16.0));
        canvas.text(format_args!("Name: {}_", self.name), (16.0, 36.0)).color(Color::YELLOW);
        canvas.text(self.log.join("\n"), (16.0, 60.0)).color(Color::GRAY);
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Input", 320, 180).with_args(), |_| Ok(Inputs::default()))
}
