//! The game's files, compiled in so that it runs from any folder and in a browser.

use std::collections::HashMap;

use keyblit::world::Project;
use keyblit::{Image, Result, Sound, SpriteSheet, TileMap};

pub struct Assets {
    pub map: TileMap,
    pub sprites: SpriteSheet,
    /// The frames of `sprites`, by name.
    pub images: HashMap<String, Image>,
    pub crypt: Sound,
    pub battle: Sound,
    pub shot: Sound,
    pub hit: Sound,
    pub hurt: Sound,
    pub gem: Sound,
    pub boom: Sound,
}

impl Assets {
    pub fn load() -> Result<Self> {
        let art = keyblit::embed!("assets", ["crypt.ldtk", "tiles.png", "sprites.json", "sprites.png"]);
        let music = keyblit::embed!("assets", ["crypt.ogg", "battle.ogg"]);
        let effects = keyblit::embed!("assets", ["shot.wav", "hit.wav", "hurt.wav", "gem.wav", "boom.wav"]);
        let sprites: SpriteSheet = art.load("sprites.json")?;
        Ok(Self {
            map: art.load::<Project>("crypt.ldtk")?.find_level("Crypt")?.load()?,
            images: sprites.frames().iter().map(|it| (it.name().into(), it.image().clone())).collect(),
            sprites,
            crypt: music.load("crypt.ogg")?,
            battle: music.load("battle.ogg")?,
            shot: effects.load("shot.wav")?,
            hit: effects.load::<Sound>("hit.wav")?.with_max_voices(3),
            hurt: effects.load("hurt.wav")?,
            gem: effects.load::<Sound>("gem.wav")?.with_max_voices(2),
            boom: effects.load("boom.wav")?,
        })
    }
}
