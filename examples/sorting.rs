//! Things lower on the screen stand in front. The arrows walk among the trees.

use keyblit::{Canvas, Color, Config, Game, Key, Rect, Tick, Vec2};

struct Wood {
    trees: Vec<Vec2>,
    walker: Vec2,
}

impl Game for Wood {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.walker += Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x6aa84f));
        canvas.with_sorting(|sorter| {
            sorter.at(self.walker.y, |canvas| draw_walker(canvas, self.walker));
            for &foot in &self.trees {
                sorter.at(foot.y, |canvas| draw_tree(canvas, foot));
            }
        });
    }
}

fn draw_walker(canvas: &mut Canvas, foot: Vec2) {
    canvas.rect(Rect::at(foot - Vec2::new(4.0, 12.0), (9.0, 12.0)), Color::hex(0xd94f4f));
    canvas.circle(foot - Vec2::new(0.0, 15.0), 4.0, Color::hex(0xffd9b0));
}

fn draw_tree(canvas: &mut Canvas, foot: Vec2) {
    let crown = foot - Vec2::new(0.0, 24.0);
    canvas.rect(Rect::at(foot - Vec2::new(2.0, 14.0), (5.0, 14.0)), Color::hex(0x6b4226));
    canvas.circle(crown, 13.0, Color::hex(0x2f7f4e));
    canvas.circle(crown, 13.0, Color::hex(0x1b4d38)).stroke(1.0);
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Sorting", 320, 180).with_args(), |tick| {
        let random = tick.random();
        let trees = (0..30).map(|_| Vec2::new(random.float(0.0..320.0), random.float(30.0..190.0))).collect();
        Ok(Wood { trees, walker: Vec2::new(160.0, 100.0) })
    })
}
