//! A sound for each thing that happens.

use std::mem::discriminant;

use keyblit::{Result, Sound, Tick};

use super::court::{Court, Event};
use super::wall::Brick;
use crate::games::arcade::sound;

/// Each brick of a combo sounds the next note of a pentatonic scale.
const COMBO_PITCHES: [f32; 8] = [1.0, 1.125, 1.25, 1.5, 1.667, 2.0, 2.25, 2.5];

pub struct Sounds {
    pub bat: Sound,
    pub blast: Sound,
    pub brick: Sound,
    pub cleared: Sound,
    pub gift: Sound,
    pub laser: Sound,
    pub miss: Sound,
    pub steel: Sound,
    pub wall: Sound,
}

impl Sounds {
    pub fn load() -> Result<Self> {
        Ok(Self {
            bat: sound!("breakout/bat.wav")?,
            blast: sound!("breakout/blast.wav")?,
            brick: sound!("breakout/brick.wav")?,
            cleared: sound!("breakout/cleared.wav")?,
            gift: sound!("breakout/gift.wav")?,
            laser: sound!("breakout/laser.wav")?,
            miss: sound!("breakout/miss.wav")?,
            steel: sound!("breakout/steel.wav")?,
            wall: sound!("breakout/wall.wav")?,
        })
    }

    pub fn play(&self, tick: &mut Tick, court: &Court) {
        let pan = court.balls[0].center.x / court.layout.size.x - 0.5;
        let note = COMBO_PITCHES[(court.combo.saturating_sub(1) as usize).min(COMBO_PITCHES.len() - 1)];
        for (index, event) in court.events.iter().enumerate() {
            // A bomb breaks eight bricks at once, and eight sounds together would clip.
            if court.events[..index].iter().any(|earlier| discriminant(earlier) == discriminant(event)) {
                continue;
            }
            let (sound, pitch) = match event {
                Event::Border => (&self.wall, 1.0),
                Event::Bat => (&self.bat, 1.0),
                Event::Hit { brick: Brick::Steel, .. } => (&self.steel, 1.0),
                Event::Hit { .. } => (&self.brick, note),
                Event::Blast(_) => (&self.blast, 1.0),
                Event::Shot => (&self.laser, 1.0),
                Event::Caught(_) => (&self.gift, 1.0),
                Event::Miss => (&self.miss, 1.0),
                Event::Cleared => (&self.cleared, 1.0),
            };
            tick.play(sound).pitch(pitch).pan(pan);
        }
    }
}
