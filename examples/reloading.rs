//! Shows a sprite again whenever it is saved: `--file hero.aseprite`, or a picture made to be edited.

use std::path::PathBuf;

use keyblit::{Animation, Canvas, Color, Config, Game, Image, SpriteSheet, Tick, Watched};

struct Easel {
    sheet: Watched<SpriteSheet>,
    animation: Animation,
}

impl Game for Easel {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        // What was taken from the old sheet keeps the old pictures, so it is taken again.
        if self.sheet.update(tick) {
            self.animation = Animation::from(&*self.sheet);
        }
        self.animation.update(tick);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a4466));
        let middle = canvas.size() / 2.0;
        canvas.sprite(self.animation.image(), middle).centered().scale(2.0);
        if let Some(error) = self.sheet.error() {
            canvas.text(error, (8.0, 8.0)).wrap(304.0).color(Color::YELLOW);
        }
    }
}

fn main() -> keyblit::Result {
    let config =
        Config::new("Reloading", 320, 180).with_flag("file", "FILE", "The sprite to show").with_args();
    let scratch;
    let path = match config.flag::<PathBuf>("file") {
        Some(path) => path,
        None => {
            scratch = tempfile::tempdir()?;
            let path = scratch.path().join("paint-me.png");
            Image::from_fn(32, 32, |x, y| Color::rgb(8 * x as u8, 8 * y as u8, 160))?.save(&path)?;
            println!("Edit and save {}. It is removed at exit.", path.display());
            path
        }
    };
    let sheet = Watched::<SpriteSheet>::load(path)?;
    let animation = Animation::from(&*sheet);
    keyblit::run(config, |_| Ok(Easel { sheet, animation }))
}
