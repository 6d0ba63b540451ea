//! Aseprite's own files, after `docs/ase-file-specs.md` in its repository.

mod blend;
mod check;
mod document;
mod flatten;
mod parse;
mod reader;

use std::sync::Arc;

use document::Document;
use flatten::Flattener;
#[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
pub(in crate::formats) use parse::size_in_header;

use crate::art::{Image, SheetFrame, SpriteSheet};
use crate::base::{Context, Result, bail};

pub(in crate::formats) const FAILURE: &str = "cannot decode this Aseprite file";

pub(super) fn sheet(bytes: &[u8]) -> Result<SpriteSheet> {
    let document = parse::document(bytes).context(|| FAILURE)?;
    let frames = frames(&document).context(|| FAILURE)?;
    Ok(SpriteSheet {
        tags: document.tags,
        slices: document.slices,
        layers: document.layers.into_iter().map(|layer| layer.listing).collect(),
        layered_file: Arc::from(bytes),
        ..SpriteSheet::new(frames)
    })
}

pub(in crate::formats) fn first_frame(bytes: &[u8]) -> Result<Image> {
    let mut document = parse::document(bytes)?;
    document.frames.truncate(1);
    Ok(frames(&document)?.remove(0).image)
}

fn frames(document: &Document) -> Result<Vec<SheetFrame>> {
    let flattener = Flattener::new(document)?;
    let frames = document.frames.iter().enumerate().map(|(index, frame)| {
        Ok(SheetFrame::new(flattener.image(frame).context(|| format!("frame {index}"))?, frame.time))
    });
    frames.collect()
}

impl SpriteSheet {
    /// Shows or hides one of the [`layers`](Self::layers), by its index, and flattens the frames again.
    /// That takes as long as loading did. Animations that were taken earlier keep their pictures.
    pub fn set_layer_visible(&mut self, index: usize, visible: bool) -> Result {
        let Some(layer) = self.layers.get(index) else {
            bail!("the sheet has {} layers, so there is no layer {index}", self.layers.len());
        };
        if layer.visible != visible {
            let mut document = parse::document(&self.layered_file)?;
            for (layer, listing) in document.layers.iter_mut().zip(&self.layers) {
                layer.listing.visible = listing.visible;
            }
            document.layers[index].listing.visible = visible;
            self.frames = frames(&document)?;
            self.layers[index].visible = visible;
        }
        Ok(())
    }
}
