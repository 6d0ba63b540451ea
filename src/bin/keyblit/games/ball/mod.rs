//! A ball that bounces over a picture, drawn by saving and restoring the patch under it.

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use keyblit::{Canvas, Color, Error, Game, IVec2, Image, Random, Rect, Result, Sound, Surface, Tick, Vec2};

use crate::games::arcade::touch::{self, Fingers};
use crate::games::arcade::{Stage, controls, image, sound};

const RADIUS: i32 = 9;
/// The side of the square that is saved, which has the ball's centre at (10, 10).
const PATCH: u32 = 20;
const START: IVec2 = IVec2::new(100, 200);
const DIAGONALS: [IVec2; 4] = [IVec2::new(-1, -1), IVec2::new(1, -1), IVec2::new(-1, 1), IVec2::new(1, 1)];
/// In a small box the ball bounces all the time, and a sound for each would be a buzz.
const QUIET_TICKS: u64 = 20;

pub fn run(args: Vec<OsString>) -> Result {
    let config = stage(&starfish()?)
        .config()
        .with_about("A ball bounces over a picture. P pauses.")
        .with_flag("background", "FILE", "The picture, whose size is the box's [default: a starfish]")
        .with_args_from(args);
    let background = config.flag::<PathBuf>("background").map_or_else(starfish, |path| load(&path))?;
    keyblit::run(config.with_size(background.width(), background.height()), |tick| {
        Ball::new(tick, background)
    })
}

pub fn start(tick: &mut Tick) -> Result<impl Game + use<>> {
    let background = starfish()?;
    stage(&background).enter(tick)?;
    Ball::new(tick, background)
}

fn stage(background: &Image) -> Stage {
    Stage {
        tick_rate: 200,
        ..Stage::new("Ball", background.width(), background.height())
    }
}

fn starfish() -> Result<Image> {
    image!("ball/starfish.pcx")
}

fn load(path: &Path) -> Result<Image> {
    let image = Image::load(path)?;
    let (width, height) = (image.width(), image.height());
    if width.min(height) < PATCH {
        let cause = format!(
            "a {width}x{height} picture has no room for the ball; use one of at least {PATCH}x{PATCH}"
        );
        return Err(Error::new(cause).context(path.display()));
    }
    Ok(image)
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Motion {
    center: IVec2,
    direction: IVec2,
    /// The size of the box.
    room: IVec2,
}

impl Motion {
    fn new(room: IVec2, random: &mut Random) -> Self {
        Self {
            center: START.min(room - RADIUS - 1),
            direction: any_diagonal(random),
            room,
        }
    }

    /// Moves one pixel or, with a wall ahead, spends the tick on choosing a direction. Says if it moved.
    fn step(&mut self, random: &mut Random) -> bool {
        let ahead = |axis: usize| match self.direction[axis] {
            ..0 => self.center[axis] <= RADIUS,
            _ => self.center[axis] >= self.room[axis] - RADIUS,
        };
        let is_free = !ahead(0) && !ahead(1);
        if is_free {
            self.center += self.direction;
        } else {
            self.direction = any_diagonal(random);
        }
        is_free
    }

    fn patch(&self) -> Rect {
        Rect::at((self.center - PATCH as i32 / 2).as_vec2(), Vec2::splat(PATCH as f32))
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.circle(self.center.as_vec2(), RADIUS as f32, Color::RED);
    }
}

fn any_diagonal(random: &mut Random) -> IVec2 {
    DIAGONALS[random.int(0..4) as usize]
}

struct Ball {
    motion: Motion,
    paused: bool,
    fingers: Fingers,
    background: Image,
    screen: Surface,
    /// What the ball covers.
    under: Surface,
    bounce: Sound,
    quiet_until: u64,
}

impl Ball {
    fn new(tick: &mut Tick, background: Image) -> Result<Self> {
        let ball = Self {
            motion: Motion::new(background.size().as_ivec2(), tick.random()),
            paused: false,
            fingers: Fingers::new(tick),
            screen: Surface::new(background.width(), background.height())?,
            under: Surface::new(PATCH, PATCH)?,
            background,
            bounce: sound!("ball/bounce.wav")?,
            quiet_until: 0,
        };
        ball.paint_all(tick);
        Ok(ball)
    }

    fn paint_all(&self, tick: &mut Tick) {
        tick.paint(&self.screen, |canvas| {
            canvas.clear(Color::BLACK);
            canvas.sprite(&self.background, Vec2::ZERO);
        });
        self.save_and_paint(tick);
    }

    fn save_and_paint(&self, tick: &mut Tick) {
        tick.blit(&self.screen, self.motion.patch(), &self.under, Vec2::ZERO);
        tick.paint(&self.screen, |canvas| self.motion.draw(canvas));
    }
}

impl Game for Ball {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let button = self.fingers.update(tick, touch::BOTH);
        controls::quit_if_asked(tick, button);
        if tick.surfaces_lost() {
            self.paint_all(tick);
        }
        self.paused ^= controls::toggles_pause(tick, button);
        if self.paused {
            return Ok(());
        }
        let old = self.motion.patch();
        if self.motion.step(tick.random()) {
            tick.blit(&self.under, Rect::at(Vec2::ZERO, old.size()), &self.screen, old.position());
            self.save_and_paint(tick);
        } else if tick.count() >= self.quiet_until {
            self.quiet_until = tick.count() + QUIET_TICKS;
            tick.play(&self.bounce).pan(old.center().x / self.background.size().x - 0.5);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.surface(&self.screen, Vec2::ZERO);
        self.fingers.draw(canvas, touch::BOTH);
    }
}
