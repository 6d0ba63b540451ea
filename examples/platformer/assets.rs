//! The game's files, compiled in so that it runs from any folder.

use keyblit::{Image, Result, Sound, SpriteSheet, TileMap, Vec2};

/// The point of a sprite's frame that stands on the ground.
pub const FEET: Vec2 = Vec2::new(16.0, 31.0);

pub struct Assets {
    pub map: TileMap,
    pub sprites: SpriteSheet,
    pub panel: Image,
    pub icon: Image,
    pub music: Sound,
    pub jump: Sound,
    pub coin: Sound,
    pub stomp: Sound,
    pub hurt: Sound,
    pub chime: Sound,
}

impl Assets {
    pub fn load() -> Result<Self> {
        #[rustfmt::skip]
        let files = keyblit::embed!("assets", [
            "level.tmx", "tiles.tsx", "tiles.png", "props.tsx", "props.png", "sprites.json", "sprites.png",
            "sky.png", "clouds.png", "mountains.png", "hills.png", "forest.png",
            "music.ogg", "jump.wav", "coin.wav", "stomp.wav", "hurt.wav", "chime.wav",
        ]);
        let sprites: SpriteSheet = files.load("sprites.json")?;
        Ok(Self {
            map: files.load("level.tmx")?,
            panel: sprites.frame("panel 0")?.image().clone(),
            icon: sprites.frame("coin 0")?.image().clone(),
            sprites,
            music: files.load("music.ogg")?,
            jump: files.load("jump.wav")?,
            coin: files.load("coin.wav")?,
            stomp: files.load("stomp.wav")?,
            hurt: files.load("hurt.wav")?,
            chime: files.load("chime.wav")?,
        })
    }
}
