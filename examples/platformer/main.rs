//! A small platformer: `cargo run --example platformer --features audio,gamepad`.
//!
//! Arrows or WASD run, Space jumps, Down drops through planks and Esc pauses. A gamepad works too.

mod assets;
mod beetle;
mod hero;
mod level;
mod screens;
#[cfg(test)]
mod tests;

use keyblit::{Canvas, Config, Game, Key, PadButton, Rect, Result, Tick, Vec2};

use assets::Assets;
use level::Level;

const PAUSE: (Key, Key, PadButton) = (Key::Escape, Key::P, PadButton::Start);
const CHOOSE: (Key, Key, PadButton) = (Key::Enter, Key::Space, PadButton::South);
const UP: (Key, Key, PadButton, PadButton) = (Key::Up, Key::W, PadButton::Up, PadButton::StickUp);
const DOWN: (Key, Key, PadButton, PadButton) = (Key::Down, Key::S, PadButton::Down, PadButton::StickDown);

const MENU: [&str; 3] = ["Resume", "Start again", "Quit"];

struct Platformer {
    assets: Assets,
    level: Level,
    /// While paused, the place in the menu.
    menu: Option<usize>,
}

impl Platformer {
    fn new(tick: &mut Tick) -> Result<Self> {
        let assets = Assets::load()?;
        tick.play(&assets.music).looping(true).volume(0.6);
        Ok(Self { level: Level::new(&assets)?, assets, menu: None })
    }
}

impl Game for Platformer {
    fn update(&mut self, tick: &mut Tick) -> Result {
        match self.menu {
            None if tick.pressed(PAUSE) || !tick.focused() => self.menu = Some(0),
            None if self.level.is_over() && tick.pressed(CHOOSE) => self.level = Level::new(&self.assets)?,
            None => self.level.update(tick, &self.assets)?,
            Some(_) if tick.pressed(PAUSE) => self.menu = None,
            Some(place) if tick.pressed(CHOOSE) => match MENU[place] {
                "Resume" => self.menu = None,
                "Start again" => (self.level, self.menu) = (Level::new(&self.assets)?, None),
                _ => tick.quit(),
            },
            Some(place) if tick.repeated(DOWN) => self.menu = Some((place + 1) % MENU.len()),
            Some(place) if tick.repeated(UP) => self.menu = Some((place + MENU.len() - 1) % MENU.len()),
            Some(_) => {}
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        // A paused level has no last step to be part of the way along.
        let fraction = if self.menu.is_some() { 1.0 } else { canvas.fraction() };
        self.level.draw(canvas, fraction);
        self.draw_status(canvas);
        match self.menu {
            Some(place) => self.draw_menu(canvas, place),
            None if self.level.is_over() => self.draw_ending(canvas),
            None => self.draw_hints(canvas),
        }
    }
}

fn feet_of(rect: Rect) -> Vec2 {
    Vec2::new(rect.center().x, rect.bottom())
}

fn config() -> Config {
    Config::new("Homeward", 320, 180)
}

fn main() -> Result {
    keyblit::run(config().with_args(), Platformer::new)
}
