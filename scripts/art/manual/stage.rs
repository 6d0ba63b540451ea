//! The art, backdrops and captions that the scenes share.

use keyblit::testing::Harness;
use keyblit::ui::{Menu, Ui};
use keyblit::*;

pub const BACKDROP: Color = Color::hex(0x2b2c50);
pub const PALE: Color = Color::hex(0x9fb0cc);

pub fn load<T: Asset>(path: &str) -> Result<T> {
    Files::disk().load(format!("{}/examples/{path}", env!("CARGO_MANIFEST_DIR")))
}

pub fn sheet() -> Result<SpriteSheet> {
    load("platformer/assets/sprites.json")
}

pub fn sprite(name: &str) -> Result<Image> {
    Ok(sheet()?.frame(name)?.image().clone())
}

pub fn fox() -> Result<Image> {
    sprite("idle 0")
}

pub fn level() -> Result<TileMap> {
    load("platformer/assets/level.tmx")
}

/// Where the fox's middle is when it stands near the start of the level.
pub const START: Vec2 = Vec2::new(104.0, 192.0);

/// The level, with the fox in the middle of the view.
pub fn world() -> Result<impl Fn(&mut Canvas)> {
    let (map, fox) = (level()?, fox()?);
    Ok(move |canvas: &mut Canvas| {
        canvas.with_camera(
            Camera::at(START + Vec2::new(40.0, -12.0)).within(map.bounds(), canvas.size()),
            |canvas| {
                canvas.map(&map, (0.0, 0.0));
                canvas.sprite(&fox, START + Vec2::new(40.0, 0.0)).centered();
            },
        );
    })
}

/// Draws on a layer over the backdrop, so that erasing shows the backdrop.
pub fn still(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Result<Image> {
    testing::render(width, height, |canvas| {
        canvas.clear(BACKDROP);
        canvas.with_layer(draw);
    })
}

/// A picture with a caption below it at each of these x.
pub fn captioned(picture: &Image, captions: &[(f32, &str)]) -> Result<Image> {
    // The script doubles narrow pictures, so wide ones need captions of twice the size.
    let scale = picture.width().div_ceil(320);
    still(picture.width(), picture.height() + 14 * scale, |canvas| {
        canvas.sprite(picture, (0.0, 0.0));
        for &(x, caption) in captions {
            let at = (x, (picture.height() + scale) as f32);
            canvas.text(caption, at).scale(scale as f32).align(Align::Center).color(PALE);
        }
    })
}

/// A picture with captions that are evenly spread below it.
pub fn columns(picture: &Image, captions: &[&str]) -> Result<Image> {
    let width = picture.width() as f32 / captions.len() as f32;
    let places = (0..).map(|column| width * (column as f32 + 0.5));
    captioned(picture, &places.zip(captions.iter().copied()).collect::<Vec<_>>())
}

/// Pictures side by side, each enlarged to `size`, with a caption below each.
pub fn row(pictures: &[Image], size: (f32, f32), captions: &[&str]) -> Result<Image> {
    let column = 640.0 / pictures.len() as f32;
    let row = still(640, size.1 as u32 + 12, |canvas| {
        for (index, picture) in pictures.iter().enumerate() {
            canvas.sprite(picture, (column * index as f32 + (column - size.0) / 2.0, 6.0)).size(size);
        }
    })?;
    columns(&row, captions)
}

pub fn doubled(picture: &Image) -> Result<Image> {
    still(2 * picture.width(), 2 * picture.height(), |canvas| {
        _ = canvas.sprite(picture, (0.0, 0.0)).scale(2.0)
    })
}

pub fn cross(canvas: &mut Canvas, (x, y): (f32, f32)) {
    canvas.line((x - 3.0, y), (x + 3.0, y), Color::CYAN);
    canvas.line((x, y - 3.0), (x, y + 3.0), Color::CYAN);
}

/// A game that only draws.
pub struct Show<F>(pub F);

impl<F: Fn(&mut Canvas) + 'static> Game for Show<F> {
    fn update(&mut self, _tick: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(BACKDROP);
        (self.0)(canvas);
    }
}

/// A game made of a value and two functions.
pub struct Play<T> {
    pub state: T,
    update: fn(&mut Tick, &mut T),
    draw: fn(&mut Canvas, &T),
}

impl<T: 'static> Game for Play<T> {
    fn update(&mut self, tick: &mut Tick) -> Result {
        (self.update)(tick, &mut self.state);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(BACKDROP);
        (self.draw)(canvas, &self.state);
    }
}

pub fn play<T: 'static>(
    (width, height): (u32, u32),
    state: T,
    update: fn(&mut Tick, &mut T),
    draw: fn(&mut Canvas, &T),
) -> Result<Harness<Play<T>>> {
    Harness::new(Config::new("Manual", width, height), |_| Ok(Play { state, update, draw }))
}

pub fn menu(ui: Ui, height: u32, declare: fn(&mut Menu, &mut Tick)) -> Result<Image> {
    let update =
        |tick: &mut Tick, (ui, declare): &mut (Ui, fn(&mut Menu, &mut Tick))| ui.update(tick, *declare);
    Ok(play((320, height), (ui, declare), update, |canvas, (ui, _)| ui.draw(canvas))?.step(2).picture())
}
