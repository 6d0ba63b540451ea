//! Breakout: the intro, the player's controls and the high score.

mod art;
mod ball;
mod court;
mod effects;
mod flight;
mod gifts;
mod layout;
mod robot;
mod screens;
mod sounds;
#[cfg(test)]
mod tests;
mod view;
mod wall;

use std::ffi::OsString;
use std::str::FromStr;

use keyblit::{Canvas, Game, Result, Scaling, Tick};

use crate::games::arcade::touch::{self, Button, Fingers};
use crate::games::arcade::{Best, Outcome, Stage, controls, style};
use art::Art;
use court::Court;
use effects::Effects;
use layout::MIN_SIZE;
use robot::Robot;
use sounds::Sounds;
use view::View;

const STAGE: Stage = Stage::new("Breakout", 640, 480);
pub const SCORE_NAME: &str = "breakout";
const MAX_SIDE: u32 = 16_384;
/// The bat's top speed under the keys at the usual width, in pixels a tick.
const BAT_SPEED: f32 = 10.0;
/// A held key takes this many ticks to reach that speed, so that a tap is a nudge.
const BAT_RUN_UP: f32 = 5.0;

pub fn run(args: Vec<OsString>) -> Result {
    let config = STAGE
        .config()
        .with_about("Break bricks with a ball and a bat. Space starts, arrows or the mouse move, P pauses.")
        .with_flag("size", "WxH", "The logical size, or `window` to follow the window [default: 640x480]")
        .with_args_from(args);
    let config = match config.flag("size") {
        Some(Size::Fixed(width, height)) => config.with_size(width, height),
        Some(Size::Window) => config.with_scaling(Scaling::Follow),
        None => config,
    };
    keyblit::dev::run(config, Breakout::new)
}

pub fn start(tick: &mut Tick) -> Result<impl Game + use<>> {
    STAGE.enter(tick)?;
    Breakout::new(tick)
}

enum Size {
    Fixed(u32, u32),
    Window,
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("window") {
            return Ok(Self::Window);
        }
        let side =
            |text: &str, min: f32| text.trim().parse().ok().filter(|n| (min as u32..=MAX_SIDE).contains(n));
        let size =
            text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w, MIN_SIZE.x).zip(side(h, MIN_SIZE.y)));
        size.map(|(width, height)| Self::Fixed(width, height)).ok_or_else(|| {
            format!("give a size like 800x600, from {}x{} to {MAX_SIDE}x{MAX_SIDE}", MIN_SIZE.x, MIN_SIZE.y)
        })
    }
}

enum Mode {
    Intro(Robot, Option<Outcome>),
    Playing,
    Paused,
}

struct Breakout {
    mode: Mode,
    court: Court,
    /// From -1 to 1: the part of its top speed at which the keys are moving the bat.
    push: f32,
    fingers: Fingers,
    best: Best,
    effects: Effects,
    art: Art,
    sounds: Sounds,
}

impl Breakout {
    fn new(tick: &mut Tick) -> Result<Self> {
        let court = Court::demonstration(tick.size());
        Ok(Self {
            mode: Mode::Intro(Robot::default(), None),
            effects: Effects::new(&court),
            court,
            push: 0.0,
            fingers: Fingers::new(tick),
            best: Best::load(tick, SCORE_NAME),
            art: Art::load()?,
            sounds: Sounds::load()?,
        })
    }

    fn begin(&mut self, mode: Mode, court: Court) {
        (self.mode, self.effects, self.push) = (mode, Effects::new(&court), 0.0);
        self.court = court;
    }

    /// Where the player wants the bat.
    fn steer(&mut self, tick: &Tick) -> f32 {
        let wanted = controls::direction(tick).x;
        let gathered = (self.push * wanted.signum()).max(0.0) + 1.0 / BAT_RUN_UP;
        self.push = gathered.min(wanted.abs()).copysign(wanted);
        let speed = BAT_SPEED * (self.court.layout.size.x / STAGE.width as f32).clamp(0.8, 2.0);
        controls::moved_pointer(tick)
            .map_or(self.court.bat_x + self.push * speed, |pointer| pointer.x)
            .round()
    }

    fn play(&mut self, tick: &mut Tick) -> Result {
        let bat_x = self.steer(tick);
        self.court.step(bat_x, tick.random());
        self.sounds.play(tick, &self.court);
        if self.court.lives == 0 {
            let outcome = self.best.offer(tick, self.court.score)?;
            self.begin(Mode::Intro(Robot::default(), Some(outcome)), Court::demonstration(tick.size()));
            self.effects.recent.push((0, court::Event::Miss));
        }
        Ok(())
    }
}

impl Game for Breakout {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let was_playing = matches!(self.mode, Mode::Playing);
        let button = self.fingers.update(tick, touch::offered(was_playing));
        controls::quit_if_asked(tick, button);
        if self.court.resize(tick.size()) {
            self.effects = Effects::new(&self.court);
        }
        match &mut self.mode {
            Mode::Intro(..) if button != Some(Button::Leave) && controls::starts(tick) => {
                self.begin(Mode::Playing, Court::new(tick.size()))
            }
            Mode::Intro(robot, _) => self.court.step(robot.steer(&self.court, tick.random()), tick.random()),
            mode => {
                let is_paused = controls::paused(tick, button, matches!(mode, Mode::Paused));
                *mode = if is_paused { Mode::Paused } else { Mode::Playing };
                if !is_paused {
                    self.play(tick)?;
                }
            }
        }
        if !matches!(self.mode, Mode::Paused) {
            self.effects.follow(&self.court);
        }
        let is_playing = matches!(self.mode, Mode::Playing);
        if is_playing != was_playing {
            tick.set_pointer_visible(!is_playing);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (court, art) = (&self.court, &self.art);
        let fraction = if matches!(self.mode, Mode::Paused) { 1.0 } else { canvas.fraction() };
        let view = View { art, court, effects: &self.effects, fraction };
        let (layout, best) = (&court.layout, self.best.score());
        view.draw_court(canvas);
        if let Mode::Intro(_, outcome) = self.mode {
            screens::score_bar(canvas, layout, outcome.map_or(0, |last| last.score), best);
            screens::intro(canvas, art, layout, outcome, &self.fingers);
        } else {
            screens::score_bar(canvas, layout, court.score, best.max(court.score));
            screens::progress(canvas, art, court);
        }
        if matches!(self.mode, Mode::Playing) && court.serving > 0 {
            screens::announcement(canvas, court);
        }
        view.draw_balls(canvas);
        if matches!(self.mode, Mode::Paused) {
            style::pause_screen(canvas, layout.text_scale(), self.fingers.in_use);
        }
        self.fingers.draw(canvas, touch::offered(matches!(self.mode, Mode::Playing)));
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        tick.set_pointer_visible(true);
        if !matches!(self.mode, Mode::Intro(..)) {
            self.best.offer(tick, self.court.score)?;
        }
        Ok(())
    }
}
