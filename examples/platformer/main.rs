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

use keyblit::ui::{Command, Navigation, Skin, Theme, Ui};
use keyblit::{Canvas, Config, Game, Key, PadButton, Rect, Result, Tick, Vec2};

use assets::Assets;
use level::Level;

const PAUSE: (Key, Key, PadButton) = (Key::Escape, Key::P, PadButton::Start);
const CHOOSE: (Key, Key, PadButton) = (Key::Enter, Key::Space, PadButton::South);
const DOWN: (Key, Key, PadButton, PadButton) = (Key::Down, Key::S, PadButton::Down, PadButton::StickDown);

struct Platformer {
    assets: Assets,
    level: Level,
    ui: Ui,
    is_paused: bool,
}

impl Platformer {
    fn new(tick: &mut Tick) -> Result<Self> {
        let assets = Assets::load()?;
        tick.play(&assets.music).looping(true).volume(0.6);
        let panel = Skin::nine_slice(&assets.panel, screens::PANEL_MIDDLE);
        let theme = Theme::default().with_panel(panel).with_backdrop_color(screens::INK.with_opacity(0.5));
        let keys = Navigation::default()
            .with_inputs(Command::Back, PAUSE)
            .with_pointer(false)
            .with_pad_repeat(false);
        let ui = Ui::new().with_theme(theme).with_navigation(keys);
        Ok(Self { level: Level::new(&assets)?, assets, ui, is_paused: false })
    }
}

impl Game for Platformer {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.is_paused |= tick.pressed(PAUSE) || !tick.focused();
        if self.is_paused {
            let [resume, restart, quit] = self.ui.update(tick, |menu, _| {
                menu.panel("Paused", |menu| {
                    [menu.button("Resume") || menu.back(), menu.button("Start again"), menu.button("Quit")]
                })
            });
            if resume || restart {
                self.is_paused = false;
                self.ui.close();
            }
            if restart {
                self.level = Level::new(&self.assets)?;
            } else if quit {
                tick.quit();
            }
        } else if self.level.is_over() && tick.pressed(CHOOSE) {
            self.level = Level::new(&self.assets)?;
        } else {
            self.level.update(tick, &self.assets)?;
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        // A paused level has no last step to be part of the way along.
        let fraction = if self.is_paused { 1.0 } else { canvas.fraction() };
        self.level.draw(canvas, fraction);
        self.draw_status(canvas);
        match (self.is_paused, self.level.is_over()) {
            (true, _) => self.ui.draw(canvas),
            (false, true) => self.draw_ending(canvas),
            (false, false) => self.draw_hints(canvas),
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
    keyblit::dev::run(config().with_args(), Platformer::new)
}
