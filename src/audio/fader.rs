//! Fades and pauses one play of a sound. kira's sounds do both with a single fade, so that each ends
//! the other. Here a pause has its own, and then holds still the sound and all that glides in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Decibels, Frame, Parameter, Tween, Value};

/// All that the game has asked for so far. The audio thread sees only the latest copy, and acting on
/// one twice changes nothing.
#[derive(Clone, Copy, Default)]
struct Wishes {
    paused: bool,
    pause_fade: Duration,
    /// The shortest fade of any stop.
    stop_fade: Option<Duration>,
    /// The sound cannot be resumed, so a pause ends it.
    is_abandoned: bool,
}

/// A sound for kira to play through a [`Fader`].
pub(super) struct Faded<D> {
    pub sound: D,
    pub fade_in: Option<Duration>,
    pub paused: bool,
}

/// The game's end of a fader.
pub(super) struct Fader {
    wishes: Wishes,
    writer: CommandWriter<Wishes>,
    has_ended: Arc<AtomicBool>,
}

impl Fader {
    pub fn set_paused(&mut self, paused: bool, fade: Duration) {
        if self.wishes.is_abandoned && !paused {
            return;
        }
        let is_repeated = paused == self.wishes.paused;
        self.wishes.pause_fade = if is_repeated { fade.min(self.wishes.pause_fade) } else { fade };
        self.wishes.paused = paused;
        self.writer.write(self.wishes);
    }

    pub fn stop(&mut self, fade: Duration) {
        self.wishes.stop_fade = Some(self.wishes.stop_fade.map_or(fade, |earlier| earlier.min(fade)));
        self.writer.write(self.wishes);
    }

    /// Stops the sound even if it is paused, for good.
    pub fn abandon(&mut self, fade: Duration) {
        self.wishes.is_abandoned = true;
        self.stop(fade);
    }

    pub fn is_paused(&self) -> bool {
        self.wishes.paused
    }

    pub fn is_stopping(&self) -> bool {
        self.wishes.stop_fade.is_some()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended.load(Ordering::Relaxed)
    }
}

impl<D: SoundData> SoundData for Faded<D> {
    type Error = D::Error;
    type Handle = (D::Handle, Fader);

    fn into_sound(self) -> Result<(Box<dyn Sound>, Self::Handle), D::Error> {
        let (sound, handle) = self.sound.into_sound()?;
        let (writer, reader) = command_writer_and_reader();
        let wishes = Wishes { paused: self.paused, ..Wishes::default() };
        let fader = Fader { wishes, writer, has_ended: Arc::default() };
        let mut life = Fade::new(self.fade_in.is_none());
        life.head_for(true, self.fade_in.unwrap_or_default());
        let pause = Fade::new(!self.paused);
        let playing = Playing {
            sound,
            reader,
            life,
            pause,
            is_abandoned: false,
            has_ended: fader.has_ended.clone(),
        };
        Ok((Box::new(playing), (handle, fader)))
    }
}

/// The audio thread's end of a fader.
struct Playing {
    sound: Box<dyn Sound>,
    reader: CommandReader<Wishes>,
    /// Opens when the sound starts, and closes when it is stopped.
    life: Fade,
    pause: Fade,
    is_abandoned: bool,
    has_ended: Arc<AtomicBool>,
}

impl Sound for Playing {
    fn on_start_processing(&mut self) {
        self.sound.on_start_processing();
        let Some(wishes) = self.reader.read() else { return };
        self.is_abandoned = wishes.is_abandoned;
        self.pause.head_for(!wishes.paused, wishes.pause_fade);
        if let Some(fade) = wishes.stop_fade {
            self.life.head_for(false, fade);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let seconds = dt * out.len() as f64;
        self.pause.advance(seconds, info);
        if !self.pause.is_closed() {
            self.life.advance(seconds, info);
        }
        if self.pause.is_closed() || self.life.is_closed() {
            out.fill(Frame::ZERO);
        } else {
            self.sound.process(out, dt, info);
            self.life.apply(out);
            self.pause.apply(out);
        }
        self.has_ended.store(self.finished(), Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.sound.finished() || self.life.is_closed() || (self.is_abandoned && self.pause.is_closed())
    }
}

/// A level that moves between silence and full volume, evenly in decibels.
struct Fade {
    level: Parameter<Decibels>,
    opens: bool,
    /// `None` once it has arrived.
    seconds_left: Option<f64>,
}

impl Fade {
    fn new(open: bool) -> Self {
        let level = Self::end(open);
        Self {
            level: Parameter::new(Value::Fixed(level), level),
            opens: open,
            seconds_left: None,
        }
    }

    fn end(open: bool) -> Decibels {
        if open { Decibels::IDENTITY } else { Decibels::SILENCE }
    }

    /// Asking again can only hurry a fade, so that a game may ask on every tick.
    fn head_for(&mut self, open: bool, duration: Duration) {
        let seconds = duration.as_secs_f64();
        if open != self.opens || self.seconds_left.is_some_and(|left| seconds < left) {
            self.level.set(Value::Fixed(Self::end(open)), Tween { duration, ..Tween::default() });
            (self.opens, self.seconds_left) = (open, Some(seconds));
        }
    }

    fn advance(&mut self, seconds: f64, info: &Info) {
        let has_arrived = self.level.update(seconds, info);
        self.seconds_left = self.seconds_left.filter(|_| !has_arrived).map(|left| left - seconds);
    }

    fn is_closed(&self) -> bool {
        !self.opens && self.seconds_left.is_none()
    }

    fn apply(&self, frames: &mut [Frame]) {
        if [self.level.previous_value(), self.level.value()] == [Decibels::IDENTITY; 2] {
            return;
        }
        let count = frames.len() as f64;
        for (index, frame) in frames.iter_mut().enumerate() {
            *frame *= self.level.interpolated_value((index + 1) as f64 / count).as_amplitude();
        }
    }
}
