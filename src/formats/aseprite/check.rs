//! Finds what would stop a file from being flattened, before any of it is painted.

use std::collections::{BTreeSet, HashSet};

use glam::UVec2;

use super::document::{Content, Document, LayerKind};
use crate::base::{Context, Result, bail};
use crate::formats::frames::{PIXELS_WORTH_A_CHECK, check_total_pixels};

/// Linked cels let a small file ask for any amount of painting.
const MAX_PAINTED_PIXELS: u64 = 1 << 32;
/// What looking at one layer in one frame counts as, in painted pixels.
const LAYER_COST: u64 = 256;
const MAX_TILESET_PIXELS: u64 = 1 << 26;

/// Checks the limits and the layers that are to be painted, and returns the tilesets that these use.
pub(super) fn check(document: &Document, painted_layers: &BTreeSet<usize>) -> Result<BTreeSet<u32>> {
    let work = check_limits(document)?;
    let place = |layer: usize| format!("the layer {:?}", document.layers[layer].listing.name);
    for &layer in painted_layers {
        if let Some(fault) = &document.layers[layer].fault {
            bail!("{}: {fault}", place(layer));
        }
    }
    let (mut tilesets, mut seen, mut contents) = (BTreeSet::new(), HashSet::new(), Vec::new());
    for (index, frame) in document.frames.iter().enumerate() {
        if let Some((&layer, fault)) = frame.faults.iter().find(|(layer, _)| painted_layers.contains(layer)) {
            bail!("frame {index}: {}: {fault}", place(layer));
        }
        for (&layer, cel) in frame.cels.iter().filter(|(layer, _)| painted_layers.contains(layer)) {
            if let LayerKind::Tilemap { tileset } = document.layers[layer].kind {
                check_tileset(document, tileset).context(|| format!("frame {index}: {}", place(layer)))?;
                tilesets.insert(tileset);
            }
            if work > PIXELS_WORTH_A_CHECK && seen.insert(cel.content.data.address()) {
                contents.push((index, layer, cel.content));
            }
        }
    }
    // A broken cel is then never found after a larger one has been unpacked in vain.
    contents.sort_by_key(|(.., content)| content.size.element_product());
    for (index, layer, Content { size, data, tile_format }) in contents {
        let length = size.x as usize * tile_format.map_or(document.depth.bytes(), |format| format.bytes);
        data.rows(length, size.y, |_, _| {}).context(|| format!("frame {index}: {}", place(layer)))?;
    }
    Ok(tilesets)
}

fn check_tileset(document: &Document, id: u32) -> Result {
    match document.tileset_faults.get(&id) {
        _ if document.tilesets.get(&id).is_some_and(|tileset| tileset.data.is_some()) => Ok(()),
        Some(fault) => bail!("its tileset {id}: {fault}"),
        None => bail!("its tileset {id} is not in this file"),
    }
}

/// Hidden layers count too, so that any of them can be switched on. It returns the pixels to paint.
fn check_limits(document: &Document) -> Result<u64> {
    let area = |size: UVec2| u64::from(size.element_product());
    let total = |amounts: &mut dyn Iterator<Item = u64>| amounts.fold(0, u64::saturating_add);
    let Document { size, layers, frames, tilesets, .. } = document;

    let composed =
        || layers.iter().filter(|layer| document.composes_groups && layer.kind == LayerKind::Group);
    let open_groups = composed().map(|group| group.listing.depth + 1).max().unwrap_or(0);
    check_total_pixels((frames.len() + open_groups) as u64 * area(*size))?;

    let tile_pixels = total(&mut tilesets.values().map(|set| u64::from(set.count) * area(set.tile_size)));
    if tile_pixels > MAX_TILESET_PIXELS {
        bail!("its tilesets have {tile_pixels} pixels, which is more than the limit of {MAX_TILESET_PIXELS}");
    }

    let mut cels =
        frames.iter().flat_map(|frame| &frame.cels).map(|(&layer, cel)| match layers[layer].kind {
            LayerKind::Tilemap { tileset } => {
                area(cel.content.size) * tilesets.get(&tileset).map_or(1, |set| area(set.tile_size))
            }
            LayerKind::Reference => 0,
            LayerKind::Image | LayerKind::Group => area(cel.content.size),
        });
    let each_frame = layers.len() as u64 * LAYER_COST + composed().count() as u64 * area(*size);
    let painted = total(&mut cels).saturating_add(frames.len() as u64 * each_frame);
    if painted > MAX_PAINTED_PIXELS {
        bail!(
            "flattening it would paint {painted} pixels, which is more than the limit of {MAX_PAINTED_PIXELS}"
        );
    }
    Ok(painted)
}
