//! The capsules that fall from bricks, and the powers that they give.

use keyblit::{Rect, Vec2};

pub const CAPSULE_SIZE: Vec2 = Vec2::new(26.0, 13.0);
/// In pixels a tick.
pub const CAPSULE_SPEED: f32 = 2.0;

/// In the order of the rows of gifts.png.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    Wide,
    Laser,
    /// Every brick that a ball strikes goes off like a bomb.
    Fire,
    Slow,
    /// Each ball becomes three.
    Split,
    ExtraLife,
}

impl Gift {
    pub const ALL: [Self; 6] =
        [Self::Wide, Self::Laser, Self::Fire, Self::Slow, Self::Split, Self::ExtraLife];

    /// What a brick may drop, each as often as it is listed.
    pub const DROPS: [Self; 13] = {
        use Gift::*;
        [Wide, Wide, Wide, Laser, Laser, Fire, Fire, Slow, Slow, Split, Split, Split, ExtraLife]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Wide => "WIDE",
            Self::Laser => "LASER",
            Self::Fire => "FIRE",
            Self::Slow => "SLOW",
            Self::Split => "SPLIT",
            Self::ExtraLife => "+1 BALL",
        }
    }

    /// How many ticks its power lasts.
    pub fn duration(self) -> u32 {
        match self {
            Self::Wide => 1200,
            Self::Laser => 420,
            Self::Fire => 480,
            Self::Slow => 600,
            Self::Split | Self::ExtraLife => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub gift: Gift,
    pub center: Vec2,
}

impl Capsule {
    pub fn bounds(&self) -> Rect {
        Rect::at(self.center - CAPSULE_SIZE / 2.0, CAPSULE_SIZE)
    }
}

/// The ticks that each gift has left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Powers([u32; Gift::ALL.len()]);

impl Powers {
    pub fn grant(&mut self, gift: Gift) {
        self.0[gift as usize] = gift.duration();
    }

    pub fn ticks_left(&self, gift: Gift) -> u32 {
        self.0[gift as usize]
    }

    pub fn has(&self, gift: Gift) -> bool {
        self.ticks_left(gift) > 0
    }

    pub fn wear(&mut self) {
        self.0 = self.0.map(|ticks| ticks.saturating_sub(1));
    }
}
