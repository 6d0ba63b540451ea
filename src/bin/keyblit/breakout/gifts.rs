//! The capsules that fall from bricks, and what catching one does.

use keyblit::{Rect, Vec2};

const CAPSULE_SIZE: Vec2 = Vec2::new(26.0, 13.0);

/// In the order of the rows of gifts.png.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gift {
    Wide,
    Laser,
    /// Every brick that the ball hits goes off like a bomb.
    Fire,
    Slow,
    ExtraBall,
}

impl Gift {
    /// What a brick may drop, each as often as it is listed.
    pub const DROPS: [Self; 10] = {
        use Gift::*;
        [Wide, Wide, Wide, Laser, Laser, Fire, Fire, Slow, Slow, ExtraBall]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Wide => "WIDE",
            Self::Laser => "LASER",
            Self::Fire => "FIRE",
            Self::Slow => "SLOW",
            Self::ExtraBall => "+1 BALL",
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

/// The gifts at work, each with the ticks that it has left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Powers {
    /// There is one bat, so the wide one and the laser replace each other.
    bat: Option<(Gift, u32)>,
    fire: u32,
    slow: u32,
}

impl Powers {
    pub fn grant(&mut self, gift: Gift) {
        match gift {
            Gift::Wide => self.bat = Some((gift, 1200)),
            Gift::Laser => self.bat = Some((gift, 420)),
            Gift::Fire => self.fire = 480,
            Gift::Slow => self.slow = 600,
            Gift::ExtraBall => {}
        }
    }

    pub fn ticks_left(&self, gift: Gift) -> u32 {
        match (gift, self.bat) {
            (Gift::Fire, _) => self.fire,
            (Gift::Slow, _) => self.slow,
            (_, Some((held, ticks))) if held == gift => ticks,
            _ => 0,
        }
    }

    pub fn has(&self, gift: Gift) -> bool {
        self.ticks_left(gift) > 0
    }

    pub fn wear(&mut self) {
        self.bat = self.bat.and_then(|(gift, ticks)| Some((gift, ticks.checked_sub(1)?)));
        self.fire = self.fire.saturating_sub(1);
        self.slow = self.slow.saturating_sub(1);
    }
}
