//! Ember, a small action game seen from above: `cargo run --example dungeon --features audio,gamepad`.
//! WASD walks, Space or a click fires, Shift dashes, E talks and Esc pauses. A gamepad works too.

mod assets;
mod boss;
#[cfg(test)]
mod tests;
mod thing;
mod view;
mod world;

use std::time::Duration;

use keyblit::controls::Controls;
use keyblit::motion::{Ease, Fade, Tween};
use keyblit::ui::{Menu, Settings, Skin, Theme, Ui};
use keyblit::{Bus, Canvas, Color, Config, Game, Key, MouseButton, PadButton, Result, Tick};

use assets::Assets;
use world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    Title,
    Playing,
    Paused,
    Over,
}

struct Ember {
    assets: Assets,
    world: World,
    screen: Screen,
    shows_options: bool,
    fade: Fade<Screen>,
    logo_y: Tween<f32>,
    controls: Controls,
    settings: Settings,
    ui: Ui,
}

impl Ember {
    fn new(tick: &mut Tick) -> Result<Self> {
        let mut controls = Controls::new()
            .with("Up", (Key::W, Key::Up, PadButton::StickUp, PadButton::Up))
            .with("Left", (Key::A, Key::Left, PadButton::StickLeft, PadButton::Left))
            .with("Down", (Key::S, Key::Down, PadButton::StickDown, PadButton::Down))
            .with("Right", (Key::D, Key::Right, PadButton::StickRight, PadButton::Right))
            .with("Fire", (Key::Space, MouseButton::Left, PadButton::RightTrigger))
            .with("Dash", (Key::ShiftLeft, MouseButton::Right, PadButton::East))
            .with("Talk", (Key::E, PadButton::South));
        controls.load(tick, "controls");
        let assets = Assets::load()?;
        let panel = Skin::nine_slice(&assets.images["panel"], view::PANEL_MIDDLE);
        Ok(Self {
            ui: Ui::new().with_theme(Theme::default().with_panel(panel).with_press_sound(&assets.gem)),
            world: World::new(&assets)?,
            screen: Screen::Title,
            shows_options: false,
            fade: Fade::new(20).with_fade_in(),
            logo_y: Tween::new(-30.0, 32.0, 70).with_ease(Ease::OutBounce),
            settings: Settings::load(tick, "options").with_fullscreen(tick),
            controls,
            assets,
        })
    }

    fn show_menu(&mut self, tick: &mut Tick) -> Result {
        let (score, best) = (self.world.score, self.settings.get("best", 0).max(self.world.score));
        self.settings.set("best", best);
        let (title, go_on) = match self.screen {
            Screen::Paused => ("Paused", "Resume"),
            Screen::Over if self.world.hero.health > 0 => ("The ember is safe", "Play again"),
            Screen::Over => ("Your light went out", "Try again"),
            _ => ("", "Play"),
        };
        let top = if title.is_empty() && !self.shows_options { 130.0 } else { 0.0 };
        self.ui.set_area((0.0, top, 384.0, 216.0 - top));
        self.ui.update(tick, |menu, tick| {
            if self.shows_options {
                self.shows_options = options(menu, tick, &mut self.settings, &mut self.controls);
                return;
            }
            menu.panel(title, |menu| {
                menu.label(format_args!("Score {score}   Best {best}"));
                let goes_on = menu.button(go_on);
                if self.screen == Screen::Paused && (goes_on || menu.back()) {
                    self.screen = Screen::Playing;
                } else if goes_on {
                    self.fade.start(Screen::Playing);
                }
                self.shows_options = menu.button("Options");
                match (menu.button("Quit"), self.screen) {
                    (true, Screen::Title) => tick.quit(),
                    (true, _) => self.fade.start(Screen::Title),
                    (false, _) => {}
                }
            });
        });
        self.controls.save(tick, "controls")
    }
}

/// Returns whether the player stays on this page.
fn options(menu: &mut Menu, tick: &mut Tick, settings: &mut Settings, controls: &mut Controls) -> bool {
    menu.panel("Options", |menu| {
        menu.slider("Music", settings.value("music", 0.7), 0.0..=1.0, 0.1);
        menu.slider("Effects", settings.value("effects", 1.0), 0.0..=1.0, 0.1);
        menu.fullscreen_toggle("Fullscreen", tick);
        for action in Vec::from_iter(controls.actions()) {
            menu.binding(action, tick, controls, action);
        }
        !(menu.button("Back") || menu.back())
    })
}

impl Game for Ember {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if let Some(next) = self.fade.update() {
            (self.world, self.screen, self.shows_options) = (World::new(&self.assets)?, next, false);
        }
        self.logo_y.update();
        let pauses = tick.pressed((Key::Escape, Key::P, PadButton::Start)) || !tick.focused();
        match self.screen {
            Screen::Playing if self.world.ending.finished() => self.screen = Screen::Over,
            Screen::Playing if pauses => self.screen = Screen::Paused,
            Screen::Playing => self.world.play(tick, &self.controls, &self.assets)?,
            Screen::Title => self.world.animate(tick),
            Screen::Paused | Screen::Over => {}
        }
        if self.screen != Screen::Playing {
            self.show_menu(tick)?;
        }

        let music = if self.world.boss.is_fighting() { &self.assets.battle } else { &self.assets.crypt };
        tick.crossfade(music, Duration::from_secs(2));
        let muffle = (self.screen == Screen::Paused).then_some(700.0);
        tick.bus(Bus::MUSIC).volume(self.settings.get("music", 0.7)).low_pass(muffle);
        tick.bus(Bus::EFFECTS).volume(self.settings.get("effects", 1.0));
        self.settings.save(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let crypt = canvas.keep_layer(1.0, |canvas| view::draw_crypt(canvas, &self.world, &self.assets));
        let is_veiled = self.shows_options || matches!(self.screen, Screen::Paused | Screen::Over);
        let crypt = canvas.blur(&crypt, if is_veiled { 3.0 } else { 0.0 });
        let glow = canvas.bloom(&crypt, 0.7, 6.0);
        canvas.layer(&crypt).tint(if self.screen == Screen::Playing { Color::WHITE } else { view::DUSK });
        canvas.layer(&glow);
        if self.screen == Screen::Playing {
            view::draw_status(canvas, &self.world, &self.assets);
        } else if !is_veiled {
            canvas.sprite(&self.assets.images["title"], (192.0, self.logo_y.value())).centered();
        }
        self.ui.draw(canvas);
        self.fade.draw(canvas);
    }
}

fn config() -> Config {
    Config::new("Ember", 384, 216)
}

fn main() -> Result {
    keyblit::run(config().with_args(), Ember::new)
}
