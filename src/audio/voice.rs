//! One play of a sound, and what each call does to it.

use std::time::Duration;

use glam::Vec2;

use super::bus::Bus;
use super::command::{Listener, Settings};
use super::glide::{Aim, QUICK, decibels};
use super::progress::{Curve, Wishes};
use super::sound::Sound;

/// What carries a play out: the audio thread, or a count of ticks.
pub(super) trait Performer {
    fn follow(&mut self, wishes: Wishes);
    fn has_ended(&self) -> bool;
}

#[derive(Clone)]
pub(super) struct Voice<P> {
    pub sound: Sound,
    pub bus: Bus,
    pub tag: Option<u64>,
    /// `None` until the tick ends, so that a play that is cut off within its own tick is never heard.
    pub performer: Option<P>,
    position: Option<Vec2>,
    is_paused: bool,
    is_bus_paused: bool,
    wishes: Wishes,
    /// What the performer knows, or will start from.
    told: Wishes,
}

impl<P: Performer> Voice<P> {
    pub fn new(sound: &Sound, settings: &Settings, curve: Curve) -> Self {
        let is_paused = settings.paused.unwrap_or(false);
        let wishes = Wishes {
            life: Aim { value: 1.0, fade: settings.fade.unwrap_or_default() },
            curve,
            running: Aim::new(f32::from(!is_paused)),
            decibels: Aim::new(decibels(settings.volume.unwrap_or(1.0))),
            pitch: Aim::new(settings.pitch.unwrap_or(1.0)),
            pan: Aim::new(settings.pan.unwrap_or(0.0)),
            nearness: Aim::new(1.0),
            side: Aim::new(0.0),
            looping: settings.looping.unwrap_or(false),
            is_abandoned: false,
        };
        Self {
            sound: sound.clone(),
            bus: settings.bus.unwrap_or(Bus::EFFECTS),
            tag: settings.tag,
            performer: None,
            position: settings.position,
            is_paused,
            is_bus_paused: false,
            wishes,
            told: wishes,
        }
    }

    pub fn is_looping(&self) -> bool {
        self.wishes.looping
    }

    pub fn is_stopping(&self) -> bool {
        self.wishes.life.value == 0.0
    }

    pub fn is_abandoned(&self) -> bool {
        self.wishes.is_abandoned
    }

    pub fn is_reached_by(&self, sound: &Sound, settings: &Settings) -> bool {
        self.sound == *sound
            && settings.tag.is_none_or(|tag| self.tag == Some(tag))
            && settings.bus.is_none_or(|bus| self.bus == bus)
    }

    pub fn adjust(&mut self, settings: &Settings, fade: Duration) {
        let Wishes { decibels: level, pitch, pan, .. } = &mut self.wishes;
        for (aim, value) in
            [(level, settings.volume.map(decibels)), (pitch, settings.pitch), (pan, settings.pan)]
        {
            if let Some(value) = value {
                aim.ask(value, fade);
            }
        }
        self.position = settings.position.or(self.position);
        self.wishes.looping = settings.looping.unwrap_or(self.wishes.looping);
        if let Some(paused) = settings.paused {
            self.is_paused = paused;
            self.pause_or_resume(fade);
        }
    }

    pub fn set_bus_paused(&mut self, paused: bool, fade: Duration) {
        // A bus that goes on as it was must not hurry the play's own pause.
        if paused || self.is_bus_paused {
            self.is_bus_paused = paused;
            self.pause_or_resume(fade);
        }
        if paused && self.performer.is_none() {
            self.told.running = self.wishes.running;
        }
    }

    fn pause_or_resume(&mut self, fade: Duration) {
        let is_running = !self.is_paused && !self.is_bus_paused;
        if !(is_running && self.wishes.is_abandoned) {
            self.wishes.running.ask(f32::from(is_running), fade);
        }
    }

    /// Fades in again, if it was fading out.
    pub fn revive(&mut self, fade: Duration) {
        self.wishes.curve = Curve::Power;
        self.wishes.life.ask(1.0, fade);
    }

    /// Gives whether later calls should still reach it.
    pub fn stop(&mut self, fade: Duration, curve: Curve) -> bool {
        self.wishes.curve = curve;
        self.wishes.life.ask(0.0, fade);
        // A paused sound has nothing to fade out, and a later resume must not bring it back.
        self.wishes.is_abandoned |= fade <= QUICK || self.wishes.running.value == 0.0;
        if fade <= QUICK {
            self.tell();
        }
        fade > QUICK
    }

    /// Passes on the tick's changes. Gives false if the play could not be started.
    pub fn hand_over(
        &mut self,
        listener: Listener,
        start: impl FnOnce(&Sound, Bus, Wishes) -> Option<P>,
    ) -> bool {
        if let Some((nearness, side)) = self.position.map(|position| listener.hear(position)) {
            self.wishes.nearness.ask(nearness, QUICK);
            self.wishes.side.ask(side, QUICK);
        }
        if self.performer.is_none() {
            (self.told.nearness, self.told.side) = (self.wishes.nearness, self.wishes.side);
            self.performer = start(&self.sound, self.bus, self.told);
        }
        self.tell();
        self.performer.is_some()
    }

    /// Gives whether the play goes on.
    pub fn check(&mut self) -> bool {
        if !self.performer.as_ref().is_some_and(P::has_ended) {
            return true;
        }
        // The audio thread can end a play just before it hears that the play should go on.
        self.performer = None;
        self.is_looping() && !self.is_stopping()
    }

    fn tell(&mut self) {
        if let Some(performer) = self.performer.as_mut().filter(|_| self.told != self.wishes) {
            performer.follow(self.wishes);
            self.told = self.wishes;
        }
    }
}
