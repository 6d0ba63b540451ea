//! A strip of frames, played at ten a second in front of scrolling country.

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use keyblit::{
    Animation, Background, Canvas, Color, Game, Image, Key, PadButton, Playback, Result, Sound, Tick, Vec2,
};

use crate::games::arcade::style::{MIST, caption};
use crate::games::arcade::touch::{self, Fingers};
use crate::games::arcade::{Stage, controls, image, sound};

pub const STAGE: Stage = Stage::new("Runner", 640, 480);
const FRAME_SIDE: u32 = 64;
const POSITION: Vec2 = Vec2::new(290.0, 220.0);
const SWITCH_PLAYBACK: (Key, PadButton) = (Key::O, PadButton::North);
/// The frames in which the fox's fore and hind paws land.
const FOOTFALLS: [usize; 2] = [2, 5];

pub fn run(args: Vec<OsString>) -> Result {
    let config = STAGE
        .config()
        .with_about("A strip of frames runs. P pauses, and O switches between looping and oscillating.")
        .with_flag(
            "sheet",
            "FILE",
            "A strip or grid of 64x64 frames, in which magenta is clear [default: a fox]",
        )
        .with_switch("oscillate", "Play the frames forwards and backwards in turn")
        .with_args_from(args);
    let frames = config.flag::<PathBuf>("sheet").map_or_else(fox, |path| load(&path))?;
    let oscillates = config.switch("oscillate");
    keyblit::run(config, |tick| Runner::new(tick, frames, oscillates))
}

pub fn start(tick: &mut Tick) -> Result<impl Game + use<>> {
    STAGE.enter(tick)?;
    Runner::new(tick, fox()?, false)
}

fn fox() -> Result<Vec<Image>> {
    split(image!("runner/fox.png")?)
}

fn load(path: &Path) -> Result<Vec<Image>> {
    split(Image::load(path)?).map_err(|error| error.context(path.display()))
}

fn split(sheet: Image) -> Result<Vec<Image>> {
    sheet.with_color_key(Color::MAGENTA).split(FRAME_SIDE, FRAME_SIDE)
}

fn animate(frames: Vec<Image>, oscillates: bool) -> Animation {
    Animation::new(frames).with_playback(if oscillates { Playback::Oscillate } else { Playback::Forward })
}

struct Runner {
    animation: Animation,
    oscillates: bool,
    paused: bool,
    fingers: Fingers,
    country: Background,
    step: Sound,
}

impl Runner {
    fn new(tick: &Tick, frames: Vec<Image>, oscillates: bool) -> Result<Self> {
        let layer = |image, speed: f32| Background::scrolling(image, (-speed, 0.0));
        let country = layer(image!("runner/sky.png")?, 0.0)
            .with_layer(layer(image!("runner/clouds.png")?, 0.125))
            .with_layer(layer(image!("runner/mountains.png")?, 0.25))
            .with_layer(layer(image!("runner/hills.png")?, 0.5))
            .with_layer(layer(image!("runner/ground.png")?, 2.0));
        let step = sound!("runner/step.wav")?;
        Ok(Self {
            animation: animate(frames, oscillates),
            oscillates,
            paused: false,
            fingers: Fingers::new(tick),
            country,
            step,
        })
    }
}

impl Game for Runner {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let button = self.fingers.update(tick, touch::BOTH);
        controls::quit_if_asked(tick, button);
        let frame = self.animation.frame();
        if tick.pressed(SWITCH_PLAYBACK) {
            self.oscillates = !self.oscillates;
            self.animation = animate(self.animation.frames().to_vec(), self.oscillates);
            self.animation.set_frame(frame);
        }
        self.paused ^= controls::toggles_pause(tick, button);
        if self.paused {
            return Ok(());
        }
        self.country.update(tick);
        self.animation.update(tick);
        if self.animation.frame() != frame && FOOTFALLS.contains(&self.animation.frame()) {
            tick.play(&self.step);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.country.draw(canvas);
        canvas.sprite(self.animation.image(), POSITION);
        let other = if self.oscillates { "loops" } else { "oscillates" };
        caption(canvas, format_args!("O {other}     P pauses     Esc leaves"), (320.0, 462.0), 1.0, MIST);
        self.fingers.draw(canvas, touch::BOTH);
    }
}
