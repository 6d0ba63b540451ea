//! Paints a frame's visible cels into one image, as Aseprite does when it exports.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};

use super::blend::{Paint, times};
use super::check::check;
use super::document::{Cel, Depth, Document, Frame, Layer, LayerKind, Palette, TileFormat, Tileset};
use crate::art::Image;
use crate::art::pixels::Pixels;
use crate::base::{Color, Context, Result};

pub(super) struct Flattener<'a> {
    document: &'a Document<'a>,
    /// The shown layers that are painted straight onto each group, or onto the frame (`None`).
    members: BTreeMap<Option<usize>, Vec<Member>>,
    /// The unpacked pixels of each tileset that they use.
    tiles: BTreeMap<u32, Vec<u8>>,
}

struct Member {
    layer: usize,
    /// What a z-index is added to. Hidden layers count.
    order: i32,
}

/// A frame or a group while it is painted.
struct Ground {
    size: IVec2,
    colors: Vec<Color>,
}

/// Turns one layer's pixels into colours.
struct Colors {
    depth: Depth,
    palette: Palette,
}

impl<'a> Flattener<'a> {
    /// Checks the file before it keeps any pixels.
    pub fn new(document: &'a Document) -> Result<Self> {
        let members = members(document);
        let used = check(document, &members.values().flatten().map(|member| member.layer).collect())?;
        let mut tiles = BTreeMap::new();
        for (&id, Tileset { count, tile_size, data, .. }) in &document.tilesets {
            let Some(data) = data.filter(|_| used.contains(&id)) else { continue };
            let mut bytes = Vec::new();
            let length = tile_size.x as usize * document.depth.bytes();
            data.rows(length, count * tile_size.y, |_, row| bytes.extend_from_slice(row))
                .context(|| format!("tileset {id}"))?;
            tiles.insert(id, bytes);
        }
        Ok(Self { document, members, tiles })
    }

    pub fn image(&self, frame: &Frame) -> Result<Image> {
        Ok(Image::whole(Pixels::new(self.document.size, self.group(None, frame)?.colors)))
    }

    fn group(&self, group: Option<usize>, frame: &Frame) -> Result<Ground> {
        let mut members: Vec<&Member> = self.members.get(&group).into_iter().flatten().collect();
        members.sort_by_cached_key(|member| {
            let z_index = frame.cels.get(&member.layer).map_or(0, |cel| i32::from(cel.z_index));
            (!self.document.layers[member.layer].is_background, member.order + z_index, z_index)
        });
        let mut ground = Ground::new(self.document.size);
        for &Member { layer: index, .. } in members {
            let layer = &self.document.layers[index];
            if layer.kind == LayerKind::Group {
                let paint = Paint { mode: layer.mode, opacity: layer.opacity };
                for (below, color) in ground.colors.iter_mut().zip(self.group(Some(index), frame)?.colors) {
                    *below = paint.over(*below, color);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                let colors = Colors::new(self.document.depth, &frame.palette, layer);
                self.cel(&mut ground, layer, cel, &colors)
                    .context(|| format!("the layer {:?}", layer.listing.name))?;
            }
        }
        Ok(ground)
    }

    fn cel(&self, ground: &mut Ground, layer: &Layer, cel: &Cel, colors: &Colors) -> Result {
        let paint = Paint {
            mode: layer.mode,
            opacity: times(cel.opacity.into(), layer.opacity.into()) as u8,
        };
        let (size, data) = (cel.content.size, cel.content.data);
        let (LayerKind::Tilemap { tileset: id }, Some(format)) = (layer.kind, cel.content.tile_format) else {
            return data.rows(size.x as usize * colors.depth.bytes(), size.y, |y, row| {
                ground.paint_row(cel.position + IVec2::Y * y, size.x as i32, paint, |x| colors.get(row, x));
            });
        };
        let (tileset, tiles) = (&self.document.tilesets[&id], &self.tiles[&id]);
        let tile_size = tileset.tile_size.as_ivec2();
        let tile_bytes = tile_size.element_product() as usize * colors.depth.bytes();
        data.rows(size.x as usize * format.bytes, size.y, |row, cells| {
            for (column, cell) in (0..).zip(cells.chunks_exact(format.bytes)) {
                let cell = cell.iter().rev().fold(0, |cell, &byte| cell << 8 | u32::from(byte));
                let id = (cell & format.id).unbounded_shr(format.id.trailing_zeros());
                if id >= tileset.count || (id == 0 && tileset.zero_is_empty) {
                    continue;
                }
                let tile = &tiles[id as usize * tile_bytes..][..tile_bytes];
                let corner = cel.position + IVec2::new(column, row) * tile_size;
                for y in 0..tile_size.y {
                    ground.paint_row(corner + IVec2::Y * y, tile_size.x, paint, |x| {
                        let index = format.source(cell, IVec2::new(x, y), tile_size);
                        index.map_or(Color::TRANSPARENT, |index| colors.get(tile, index))
                    });
                }
            }
        })
    }
}

fn members(document: &Document) -> BTreeMap<Option<usize>, Vec<Member>> {
    let mut members: BTreeMap<_, Vec<Member>> = BTreeMap::new();
    let mut counts = BTreeMap::new();
    let mut shown: Vec<bool> = Vec::new();
    for (index, layer) in document.layers.iter().enumerate() {
        shown.push(layer.listing.visible && layer.parent.is_none_or(|parent| shown[parent]));
        let ground = layer.parent.filter(|_| document.composes_groups);
        let order = counts.entry(ground).or_insert(0);
        *order += 1;
        let is_painted = match layer.kind {
            LayerKind::Reference => false,
            LayerKind::Group => document.composes_groups,
            LayerKind::Image | LayerKind::Tilemap { .. } => true,
        };
        if is_painted && shown[index] {
            members.entry(ground).or_default().push(Member { layer: index, order: *order });
        }
    }
    members
}

impl Ground {
    fn new(size: UVec2) -> Self {
        Self {
            size: size.as_ivec2(),
            colors: bytemuck::zeroed_vec(size.element_product() as usize),
        }
    }

    /// Paints `color(0)` to `color(width - 1)` rightwards from `start`, as far as they are inside.
    fn paint_row(&mut self, start: IVec2, width: i32, paint: Paint, color: impl Fn(i32) -> Color) {
        if !(0..self.size.y).contains(&start.y) {
            return;
        }
        let row = &mut self.colors[(start.y * self.size.x) as usize..];
        for x in start.x.max(0)..(start.x + width).min(self.size.x) {
            row[x as usize] = paint.over(row[x as usize], color(x - start.x));
        }
    }
}

impl Colors {
    fn new(depth: Depth, palette: &Palette, layer: &Layer) -> Self {
        let mut palette = *palette;
        if let Depth::Indexed { transparent } = depth
            && !layer.is_background
        {
            palette[usize::from(transparent)] = Color::TRANSPARENT;
        }
        Self { depth, palette }
    }

    fn get(&self, bytes: &[u8], index: i32) -> Color {
        let pixel = &bytes[index as usize * self.depth.bytes()..];
        match self.depth {
            Depth::Rgba => Color::rgba(pixel[0], pixel[1], pixel[2], pixel[3]),
            Depth::Gray => Color::rgba(pixel[0], pixel[0], pixel[0], pixel[1]),
            Depth::Indexed { .. } => self.palette[usize::from(pixel[0])],
        }
    }
}

impl TileFormat {
    /// The index of the tile's pixel that shows at `point`. Turning an oblong tile leaves a gap.
    fn source(self, cell: u32, point: IVec2, size: IVec2) -> Option<i32> {
        let x = if cell & self.flip_x != 0 { size.x - 1 - point.x } else { point.x };
        let y = if cell & self.flip_y != 0 { size.y - 1 - point.y } else { point.y };
        let (x, y) = if cell & self.flip_diagonal != 0 { (y, x) } else { (x, y) };
        (x < size.x && y < size.y).then_some(y * size.x + x)
    }
}
