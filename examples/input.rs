//! Keys, the mouse, the wheel and typed text: a sketch pad with a caption.

use keyblit::{Canvas, Color, Config, Game, Key, MouseButton, Tick, Vec2};

const PAPER: Color = Color::hex(0x1a1833);
const INK: Color = Color::hex(0x55dcc8);
const FAINT: Color = Color::hex(0x6b7ba3);

struct Stroke {
    from: Vec2,
    to: Vec2,
    width: f32,
}

struct Sketch {
    strokes: Vec<Stroke>,
    pen: Vec2,
    width: f32,
    caption: String,
}

impl Game for Sketch {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        // `held` lasts as long as the button is down, and `pressed` for one tick.
        // A finger acts as the mouse, but jumps to where it comes down.
        if tick.pressed(MouseButton::Left) {
            self.pen = tick.pointer();
        }
        if tick.held(MouseButton::Left) && tick.pointer() != self.pen {
            self.strokes.push(Stroke { from: self.pen, to: tick.pointer(), width: self.width });
        }
        if tick.pressed((MouseButton::Right, Key::Delete)) {
            self.strokes.clear();
        }
        self.pen = tick.pointer();
        self.width = (self.width + tick.wheel().y).clamp(1.0, 16.0);

        // Text follows the player's keyboard layout, and `repeated` follows its auto-repeat.
        self.caption += tick.text();
        if tick.repeated(Key::Backspace) {
            self.caption.pop();
        }
        if tick.pressed(Key::Escape) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(PAPER);
        for stroke in &self.strokes {
            canvas.line(stroke.from, stroke.to, INK).stroke(stroke.width);
            canvas.circle(stroke.to, (stroke.width - 1.0) / 2.0, INK);
        }
        canvas.circle(self.pen, self.width / 2.0 + 1.0, Color::WHITE).stroke(1.0);
        canvas.text(format_args!("{}_", self.caption), (8.0, 8.0)).wrap(304.0);
        canvas.text("Drag to draw, scroll for width, right-click to clear.", (8.0, 164.0)).color(FAINT);
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Input", 320, 180).with_args(), |tick| {
        let pen = tick.pointer();
        Ok(Sketch { strokes: Vec::new(), pen, width: 3.0, caption: "Type here".into() })
    })
}
