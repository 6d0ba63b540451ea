//! Stars: dodge asteroids, in front of each kind of background in turn.

mod space;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::time::Duration;

use keyblit::{
    Align, Animation, Background, Camera, Canvas, Color, Game, Image, Key, PadButton, Particles, Rect,
    Result, Sound, Starfield, Tick, Vec2,
};

use crate::games::arcade::style::{
    self, CORAL, GOLD, INK, MINT, MIST, NIGHT, PAPER, SLATE, blinking, caption,
};
use crate::games::arcade::touch::{self, Button, Fingers};
use crate::games::arcade::{Best, Outcome, Stage, controls, image, sound};
use space::{SHIELDS, SIZE, Space};

const STAGE: Stage = Stage::new("Stars", SIZE.x as u32, SIZE.y as u32);
pub const SCORE_NAME: &str = "stars";
const NEXT_BACKGROUND: (Key, PadButton) = (Key::B, PadButton::North);
/// How long a background's name shows, and a wreck burns before the intro returns, in ticks.
const NOTICE_TICKS: u32 = 90;
const PRIZE_TICKS: u32 = 40;
const JOLT_TICKS: u32 = 16;
/// The ship slows down within this many pixels of where a finger wants it.
const BRAKING_DISTANCE: f32 = 12.0;

pub fn run(args: Vec<OsString>) -> Result {
    let about =
        "Dodge asteroids and collect gems. Space starts, arrows fly, B changes the background, P pauses.";
    keyblit::dev::run(STAGE.config().with_about(about).with_args_from(args), Stars::new)
}

pub fn start(tick: &mut Tick) -> Result<impl Game + use<>> {
    STAGE.enter(tick)?;
    Stars::new(tick)
}

fn backgrounds(seed: u64) -> Result<[(&'static str, Background); 4]> {
    let layer = |image: &Image, speed: f32| Background::scrolling(image.clone(), (-speed, 0.0));
    let (nebula, dust) = (image!("stars/nebula.png")?, image!("stars/dust.png")?);
    let starfield = Background::solid(INK)
        .with_layer(layer(&nebula, 0.0625))
        .with_layer(Background::starfield(Starfield::new(seed)))
        .with_layer(layer(&image!("stars/planets.png")?, 0.25))
        .with_layer(layer(&dust, 3.0));
    let scrolling = Background::solid(NIGHT)
        .with_layer(Background::scrolling(nebula, (-1.0, 0.25)))
        .with_layer(layer(&dust, 4.0));
    Ok([
        ("Starfield", starfield),
        ("Solid", Background::solid(NIGHT)),
        ("Image", Background::image(image!("stars/orbit.png")?)),
        ("Scrolling", scrolling),
    ])
}

fn sparks(tick: &mut Tick, speed: f32, colors: [Color; 4]) -> Particles {
    Particles::new(tick.random().bits().into())
        .with_speed(0.3..speed)
        .with_life(Duration::from_millis(300)..Duration::from_millis(900))
        .with_sizes([3.0, 1.0])
        .with_colors(colors)
}

struct Stars {
    space: Space,
    paused: bool,
    fingers: Fingers,
    /// Where a finger has dragged the ship to, while one is on the screen.
    goal: Option<Vec2>,
    best: Best,
    last_flight: Option<Outcome>,
    /// The ticks until the intro returns.
    wreck: u32,
    /// The first is the one shown.
    backgrounds: [(&'static str, Background); 4],
    /// The ticks for which its name still shows.
    notice: u32,
    /// Where the last gem was, and the ticks for which its worth still shows there.
    prize: (Vec2, u32),
    /// The ticks for which a crash still shakes the picture.
    jolt: u32,
    flame: Animation,
    debris: Particles,
    glitter: Particles,
    heart: Image,
    title: Image,
    crash_sound: Sound,
    gem_sound: Sound,
    launch_sound: Sound,
}

impl Stars {
    fn new(tick: &mut Tick) -> Result<Self> {
        Ok(Self {
            space: Space::new()?,
            paused: false,
            fingers: Fingers::new(tick),
            goal: None,
            best: Best::load(tick, SCORE_NAME),
            last_flight: None,
            wreck: 0,
            backgrounds: backgrounds(tick.random().bits().into())?,
            notice: 0,
            prize: (Vec2::ZERO, 0),
            jolt: 0,
            flame: Animation::new(image!("stars/flame.png")?.split(9, 5)?).with_frame_ticks(3),
            debris: sparks(tick, 2.0, [PAPER, GOLD, CORAL, SLATE]),
            glitter: sparks(tick, 0.9, [PAPER, MINT, MINT, SLATE]),
            heart: image!("stars/heart.png")?,
            title: image!("stars/title.png")?,
            crash_sound: sound!("stars/crash.wav")?,
            gem_sound: sound!("stars/gem.wav")?,
            launch_sound: sound!("stars/launch.wav")?,
        })
    }

    fn buttons(&self) -> &'static [Button] {
        touch::offered(!self.paused && (self.space.shields > 0 || self.wreck > 0))
    }

    /// The ship copies a finger's motion from wherever that is, so that the finger need not hide it.
    fn steer(&mut self, tick: &Tick) -> Vec2 {
        let ship = &self.space.ship;
        self.goal = tick.touches().first().map(|touch| {
            let goal = self.goal.filter(|_| !touch.pressed()).unwrap_or(ship.position) + touch.motion();
            goal.clamp(Vec2::ZERO, SIZE - ship.bounds().size())
        });
        controls::direction(tick)
            + self.goal.map_or(Vec2::ZERO, |goal| goal - ship.position) / BRAKING_DISTANCE
    }

    fn play(&mut self, tick: &mut Tick) -> Result {
        let direction = self.steer(tick);
        let contacts = self.space.step(tick, direction);
        if let Some(at) = contacts.gem {
            self.glitter.burst(at, 16);
            self.prize = (at, PRIZE_TICKS);
            tick.play(&self.gem_sound).pitch(0.875 + self.space.last_gem_score() as f32 / 800.0);
        }
        if let Some(at) = contacts.rock {
            self.debris.burst(at, 50);
            self.jolt = JOLT_TICKS;
            tick.play(&self.crash_sound);
            if self.space.shields == 0 {
                self.debris.burst(self.space.ship.bounds().center(), 120);
                self.wreck = NOTICE_TICKS;
                self.last_flight = Some(self.best.offer(tick, self.space.score)?);
            }
        }
        Ok(())
    }

    fn draw_space(&self, canvas: &mut Canvas) {
        for sprite in self.space.rocks.iter().chain(&self.space.gems) {
            sprite.draw(canvas);
        }
        if self.space.shields > 0 {
            self.draw_ship(canvas);
        }
        self.debris.draw(canvas);
        self.glitter.draw(canvas);
        if let ((at, left @ 1..), score @ 1..) = (self.prize, self.space.last_gem_score()) {
            let rise = 12.0 + (PRIZE_TICKS - left) as f32 / 4.0;
            caption(canvas, format_args!("+{score}"), at - Vec2::Y * rise, 1.0, MINT);
        }
    }

    fn draw_ship(&self, canvas: &mut Canvas) {
        let ship = &self.space.ship;
        let opacity = if self.space.grace % 20 >= 10 { 0.4 } else { 1.0 };
        canvas.sprite(self.flame.image(), ship.position + Vec2::new(-8.0, 5.0)).opacity(opacity);
        ship.draw(canvas).opacity(opacity);
    }

    fn draw_scores(&self, canvas: &mut Canvas) {
        let (score, best) = (self.space.score, self.best.score().max(self.space.score));
        canvas.text(format_args!("{score:05}"), (5.0, 3.0)).color(PAPER).outline(INK);
        canvas
            .text(format_args!("BEST {best:05}"), (SIZE.x - 5.0, 3.0))
            .align(Align::Right)
            .color(GOLD)
            .outline(INK);
    }

    fn draw_shields(&self, canvas: &mut Canvas) {
        for shield in 0..SHIELDS {
            let spent = if shield < self.space.shields { 0.0 } else { 1.0 };
            canvas.sprite(&self.heart, (144.0 + 11.0 * shield as f32, 3.0)).fill(SLATE, spent);
        }
    }

    fn draw_intro(&self, canvas: &mut Canvas) {
        let x = SIZE.x / 2.0;
        canvas.rect(Rect::at(Vec2::ZERO, SIZE), INK.with_opacity(0.35));
        canvas.sprite(&self.title, (x, 80.0)).centered();
        match self.last_flight {
            Some(outcome) => outcome.draw(canvas, (x, 112.0), 1.0),
            None => caption(canvas, "Dodge the rocks. Collect the gems.", (x, 112.0), 1.0, PAPER),
        }
        caption(
            canvas,
            self.fingers.choose("Tap to launch", "Space to launch"),
            (x, 140.0),
            1.0,
            blinking(canvas),
        );
        let keys = "Arrows fly    B background    P pauses    Esc leaves";
        caption(canvas, self.fingers.choose("Drag anywhere to fly", keys), (x, 224.0), 1.0, MIST);
    }
}

impl Game for Stars {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let button = self.fingers.update(tick, self.buttons());
        controls::quit_if_asked(tick, button);
        if tick.pressed(NEXT_BACKGROUND) {
            self.backgrounds.rotate_left(1);
            self.notice = NOTICE_TICKS;
        }
        if self.space.shields > 0 {
            self.paused = controls::paused(tick, button, self.paused);
        } else if self.wreck == 0 && button != Some(Button::Leave) && controls::starts(tick) {
            self.space.launch();
            self.goal = None;
            tick.play(&self.launch_sound);
        }
        if self.paused {
            return Ok(());
        }
        for timer in [&mut self.wreck, &mut self.notice, &mut self.prize.1, &mut self.jolt] {
            *timer = timer.saturating_sub(1);
        }
        self.backgrounds[0].1.update(tick);
        self.flame.update(tick);
        self.debris.update(tick);
        self.glitter.update(tick);
        self.play(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        let (name, background) = &self.backgrounds[0];
        background.draw(canvas);
        let shake = self.jolt as f32 / 4.0 * if self.jolt % 4 < 2 { -1.0 } else { 1.0 };
        canvas.with_camera(Camera::at(SIZE / 2.0 + Vec2::Y * shake), |canvas| self.draw_space(canvas));
        if self.space.shields > 0 || self.wreck > 0 {
            self.draw_shields(canvas);
        } else {
            self.draw_intro(canvas);
        }
        self.draw_scores(canvas);
        if self.notice > 0 {
            caption(canvas, name, (SIZE.x / 2.0, 206.0), 1.0, MINT);
        }
        if self.paused {
            style::pause_screen(canvas, 1.0, self.fingers.in_use);
        }
        self.fingers.draw(canvas, self.buttons());
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        self.best.offer(tick, self.space.score).map(drop)
    }
}
