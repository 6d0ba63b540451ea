//! Tile maps.

#[cfg(feature = "tiled")]
mod bad_input;
mod collision;
mod drawing;
mod model;
#[cfg(feature = "tiled")]
mod pictures;
#[cfg(feature = "tiled")]
mod reading;
#[cfg(feature = "tiled")]
mod unused;

use keyblit::{Color, IVec2, Image, Orientation, Stagger};

fn plain(width: u32, height: u32, color: Color) -> Image {
    Image::new(width, height, color).unwrap()
}

fn cells(columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> impl Iterator<Item = IVec2> {
    rows.flat_map(move |y| columns.clone().map(move |x| IVec2::new(x, y)))
}

/// One of each layout, for cells of 16x12.
fn orientations() -> Vec<Orientation> {
    let mut all = vec![Orientation::Orthogonal, Orientation::Isometric];
    all.push(Orientation::Oblique { skew: IVec2::new(-4, 2) });
    for stagger in [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns] {
        all.extend([Orientation::Staggered(stagger), Orientation::Hexagonal { stagger, side: 6 }]);
    }
    all
}

/// Loads the first of some files. Beside them is `square.png`, of 4x2 tiles of 16 pixels.
#[cfg(feature = "tiled")]
fn load(files: &[(&str, &str)]) -> keyblit::Result<keyblit::TileMap> {
    let mut all: Vec<(&str, &'static [u8])> =
        files.iter().map(|&(path, text)| (path, &*text.as_bytes().to_vec().leak())).collect();
    all.push(("square.png", include_bytes!("../../data/tiled/made/art/square.png")));
    keyblit::Files::embedded(&all).load(files[0].0)
}

/// A TMX map of 2x1 cells over `square.png`, with `attributes` first and `body` from line 3.
#[cfg(feature = "tiled")]
fn tmx(attributes: &str, body: &str) -> String {
    format!(
        r#"<map {attributes} width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="square" tilewidth="16" tileheight="16"><image source="square.png"/></tileset>
{body}
</map>"#
    )
}
