//! The pictures, and which of them shows what.

use keyblit::{Color, Image, Result, Vec2};

use super::court::{Court, WIDE_BAT_WIDTH};
use super::gifts::{CAPSULE_SIZE, Gift};
use super::layout::{BAT_HEIGHT, BRICK_SIZE};
use super::wall::Brick;
use crate::games::arcade::image;

/// A row of bricks.png is one kind of brick: plain, and then with a shine crossing it.
pub const SHINE_FRAMES: usize = 8;

pub struct Art {
    /// One for each level.
    pub backdrops: Vec<Image>,
    /// The plain ball, and the fiery one.
    pub balls: Vec<Image>,
    pub blast: Vec<Image>,
    pub corner: Image,
    pub side: Image,
    pub top: Image,
    bats: Image,
    bricks: Vec<Image>,
    gifts: Vec<Image>,
    /// The largest first.
    titles: [Image; 3],
}

impl Art {
    pub fn load() -> Result<Self> {
        Ok(Self {
            backdrops: image!("breakout/backdrops.png")?.split(64, 64)?,
            balls: image!("breakout/balls.png")?.with_color_key(Color::MAGENTA).split(12, 12)?,
            blast: image!("breakout/blast.png")?.split(48, 48)?,
            corner: image!("breakout/corner.png")?,
            side: image!("breakout/side.png")?,
            top: image!("breakout/top.png")?,
            bats: image!("breakout/bats.png")?.with_color_key(Color::MAGENTA),
            bricks: image!("breakout/bricks.png")?.split(BRICK_SIZE.x as u32, BRICK_SIZE.y as u32)?,
            gifts: image!("breakout/gifts.png")?.split(CAPSULE_SIZE.x as u32, CAPSULE_SIZE.y as u32)?,
            titles: [
                image!("breakout/title-large.png")?,
                image!("breakout/title-medium.png")?,
                image!("breakout/title-small.png")?,
            ],
        })
    }

    pub fn brick(&self, brick: Brick, shine: usize) -> &Image {
        let row = match brick {
            Brick::Plain(color) => color,
            Brick::Steel => 7,
            Brick::Cracked => 8,
            Brick::Bomb => 9,
        };
        &self.bricks[row * SHINE_FRAMES + shine]
    }

    pub fn ball(&self, court: &Court) -> &Image {
        &self.balls[usize::from(court.powers.has(Gift::Fire))]
    }

    /// The bats are stacked: plain, wide, armed, and wide and armed.
    pub fn bat(&self, court: &Court) -> Image {
        let row = u8::from(court.bat_width == WIDE_BAT_WIDTH) + 2 * u8::from(court.powers.has(Gift::Laser));
        self.bats.region((0.0, f32::from(row) * BAT_HEIGHT, court.bat_width, BAT_HEIGHT))
    }

    /// The largest title that fits in `room`.
    pub fn title(&self, room: Vec2) -> &Image {
        self.titles.iter().find(|title| title.size().cmple(room).all()).unwrap_or(&self.titles[2])
    }

    pub fn gift(&self, gift: Gift) -> &Image {
        &self.gifts[gift as usize]
    }
}
