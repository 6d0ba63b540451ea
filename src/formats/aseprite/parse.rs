//! From bytes to a `Document`: the header, then each frame's chunks.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use super::blend::Mode;
use super::document::{Cel, Content, Depth, Document, Frame, Layer, LayerKind, TileFormat, Tileset};
use super::reader::{Packed, Reader};
use crate::art::animation::sheet::{SliceTrack, Tag};
use crate::art::image::checked_size;
use crate::art::{Playback, SheetLayer, SheetSlice};
use crate::base::{Color, Context, Rect, Result, bail};

const HEADER_BYTES: usize = 128;
const FRAME_MAGIC: u16 = 0xf1fa;
const MAX_GROUP_DEPTH: usize = 64;
/// Cels name their layer in 16 bits.
const MAX_LAYERS: usize = 1 << 16;

const HEADER_LAYER_OPACITY: u32 = 1;
const HEADER_COMPOSES_GROUPS: u32 = 2;
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;
const COLOR_HAS_NAME: u16 = 1;
const SLICE_HAS_CENTER: u32 = 1;
const SLICE_HAS_PIVOT: u32 = 2;
const TILESET_LINKED: u32 = 1;
const TILESET_EMBEDDED: u32 = 2;
const TILESET_ZERO_IS_EMPTY: u32 = 4;

struct Parser<'a> {
    document: Document<'a>,
    /// The frame whose chunks are being read. Its palette carries over to the next.
    frame: Frame<'a>,
    frame_count: usize,
    /// For frames without a time of their own, in milliseconds.
    default_time: u16,
    layers_have_opacity: bool,
    /// Once one is seen, the old kinds of palette chunk are only copies for old readers.
    has_new_palette: bool,
}

pub(super) fn document(bytes: &[u8]) -> Result<Document<'_>> {
    let mut file = Reader(bytes);
    let mut parser = Parser::new(&mut file).context(|| "the header")?;
    for index in 0..parser.frame_count {
        parser.frame(&mut file).context(|| format!("frame {index}"))?;
    }
    Ok(parser.document)
}

#[cfg(any(feature = "bmfont", feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
pub(in crate::formats) fn size_in_header(bytes: &[u8]) -> Result<UVec2> {
    Ok(Parser::new(&mut Reader(bytes)).context(|| "the header")?.document.size)
}

impl<'a> Parser<'a> {
    fn new(file: &mut Reader) -> Result<Self> {
        let mut header = Reader(file.take(HEADER_BYTES)?);
        header.skip(6)?;
        let frame_count = usize::from(header.word()?);
        let size = size(&mut header)?;
        if frame_count == 0 || size.min_element() == 0 {
            bail!("{frame_count} frames of {}x{} hold no pixels", size.x, size.y);
        }
        let (bits, flags, default_time) = (header.word()?, header.dword()?, header.word()?);
        header.skip(8)?;
        let depth = match bits {
            32 => Depth::Rgba,
            16 => Depth::Gray,
            8 => Depth::Indexed { transparent: header.byte()? },
            _ => bail!("a pixel has 8, 16 or 32 bits, not {bits}"),
        };
        let document = Document {
            size,
            depth,
            composes_groups: flags & HEADER_COMPOSES_GROUPS != 0,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: BTreeMap::new(),
            tileset_faults: BTreeMap::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let palette = Rc::new([Color::TRANSPARENT; 256]);
        Ok(Self {
            document,
            frame: Frame {
                time: Duration::ZERO,
                palette,
                cels: BTreeMap::new(),
                faults: BTreeMap::new(),
            },
            frame_count,
            default_time,
            layers_have_opacity: flags & HEADER_LAYER_OPACITY != 0,
            has_new_palette: false,
        })
    }

    fn frame(&mut self, file: &mut Reader<'a>) -> Result {
        let mut frame = file.block()?;
        if frame.word()? != FRAME_MAGIC {
            bail!("it does not begin as a frame does");
        }
        let (old_count, time) = (frame.word()?, frame.word()?);
        frame.skip(2)?;
        let count = frame.dword()?;
        for index in 0..if count == 0 { old_count.into() } else { count } {
            self.chunk(&mut frame, index).context(|| format!("chunk {index}"))?;
        }
        self.document.frames.push(Frame {
            time: Duration::from_millis(if time == 0 { self.default_time } else { time }.into()),
            palette: Rc::clone(&self.frame.palette),
            cels: std::mem::take(&mut self.frame.cels),
            faults: std::mem::take(&mut self.frame.faults),
        });
        Ok(())
    }

    fn chunk(&mut self, frame: &mut Reader<'a>, index: u32) -> Result {
        let chunk = &mut frame.block()?;
        match chunk.word()? {
            0x0004 if !self.has_new_palette => self.old_palette(chunk, |channel| channel),
            0x0011 if !self.has_new_palette => self.old_palette(chunk, |six| six << 2 | six >> 4),
            0x2004 => self.layer(chunk),
            0x2005 => {
                let layer = usize::from(chunk.word()?);
                if layer >= self.document.layers.len() {
                    bail!("a cel is in layer {layer}, which does not exist");
                }
                if let Err(error) = self.cel(layer, chunk) {
                    self.frame.faults.insert(layer, format!("chunk {index}: {}", error.shortened()));
                }
                Ok(())
            }
            0x2018 => self.tags(chunk),
            0x2019 => self.palette(chunk),
            0x2022 => self.slice(chunk),
            0x2023 => {
                let id = chunk.dword()?;
                if let Err(error) = self.tileset(id, chunk) {
                    self.document.tileset_faults.insert(id, error.to_string());
                }
                Ok(())
            }
            // Colour profiles, user data and the like do not change the pixels that Aseprite exports.
            _ => Ok(()),
        }
    }

    fn layer(&mut self, chunk: &mut Reader) -> Result {
        let (flags, kind, depth) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        chunk.skip(4)?;
        let (mode, opacity) = (chunk.word()?, chunk.byte()?);
        chunk.skip(3)?;
        let name = chunk.string()?;
        let mut fault = None;
        let kind = match kind {
            0 if flags & LAYER_REFERENCE != 0 => LayerKind::Reference,
            0 => LayerKind::Image,
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap { tileset: chunk.dword()? },
            _ => {
                fault = Some(format!("it is of the unknown type {kind}"));
                LayerKind::Image
            }
        };
        let mode = Mode::from_number(mode).unwrap_or_else(|| {
            fault = Some(format!("it has the unknown blend mode {mode}"));
            Mode::Normal
        });
        let is_background = flags & LAYER_BACKGROUND != 0;
        let layer = Layer {
            kind,
            parent: self.parent_at(depth).context(|| format!("the layer {name:?}"))?,
            is_background,
            fault,
            mode: if is_background { Mode::Normal } else { mode },
            opacity: if is_background || !self.layers_have_opacity { u8::MAX } else { opacity },
            listing: SheetLayer { name, depth, visible: flags & LAYER_VISIBLE != 0 },
        };
        if self.document.layers.len() == MAX_LAYERS {
            bail!("there are more than the limit of {MAX_LAYERS} layers");
        }
        self.document.layers.push(layer);
        Ok(())
    }

    /// The group that the next layer is in, if it lies at `depth`.
    fn parent_at(&self, depth: usize) -> Result<Option<usize>> {
        let Some(parent_depth) = depth.checked_sub(1) else { return Ok(None) };
        if depth > MAX_GROUP_DEPTH {
            bail!("it is inside more than the limit of {MAX_GROUP_DEPTH} groups");
        }
        let layers = &self.document.layers;
        let mut open = std::iter::successors(layers.len().checked_sub(1), |&index| layers[index].parent);
        match open.find(|&index| layers[index].listing.depth == parent_depth) {
            Some(parent) if layers[parent].kind == LayerKind::Group => Ok(Some(parent)),
            _ => bail!("it is inside a group that does not exist"),
        }
    }

    fn cel(&mut self, layer: usize, chunk: &mut Reader<'a>) -> Result {
        let position = IVec2::new(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z_index) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        let content = match kind {
            0 => Content { size: size(chunk)?, tile_format: None, data: Packed::Raw(chunk.0) },
            1 => self.linked(layer, chunk.word()?.into())?,
            2 => Content { size: size(chunk)?, tile_format: None, data: Packed::Zlib(chunk.0) },
            3 => Content {
                size: size(chunk)?,
                tile_format: Some(tile_format(chunk)?),
                data: Packed::Zlib(chunk.0),
            },
            _ => bail!("a cel is of the unknown type {kind}"),
        };
        let kind = &self.document.layers[layer].kind;
        if *kind == LayerKind::Group
            || matches!(kind, LayerKind::Tilemap { .. }) != content.tile_format.is_some()
        {
            bail!("a cel is of the wrong kind for its layer");
        }
        self.frame.cels.insert(layer, Cel { position, opacity, z_index, content });
        Ok(())
    }

    fn linked(&self, layer: usize, frame: usize) -> Result<Content<'a>> {
        match self.document.frames.get(frame).and_then(|frame| frame.cels.get(&layer)) {
            Some(cel) => Ok(cel.content),
            None => bail!("a cel is linked to frame {frame}, which is not an earlier frame with a cel"),
        }
    }

    fn tags(&mut self, chunk: &mut Reader) -> Result {
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let frames = (chunk.word()?.into(), chunk.word()?.into());
            // Aseprite itself takes an unknown direction as forward.
            let playback = match chunk.byte()? {
                1 => Playback::Reverse,
                2 => Playback::Oscillate,
                3 => Playback::OscillateReverse,
                _ => Playback::Forward,
            };
            let repeat = chunk.word()?.into();
            chunk.skip(10)?;
            self.document.tags.push(Tag::of_aseprite(
                chunk.string()?,
                frames,
                playback,
                repeat,
                self.frame_count,
            ));
        }
        Ok(())
    }

    fn palette(&mut self, chunk: &mut Reader) -> Result {
        self.has_new_palette = true;
        chunk.skip(4)?;
        let (first, last) = (chunk.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        for index in first..=last {
            let (flags, [r, g, b, a]) = (chunk.word()?, chunk.array()?);
            if flags & COLOR_HAS_NAME != 0 {
                chunk.string()?;
            }
            self.set_color(index as usize, Color::rgba(r, g, b, a));
        }
        Ok(())
    }

    fn old_palette(&mut self, chunk: &mut Reader, widen: fn(u8) -> u8) -> Result {
        let mut index = 0;
        for _ in 0..chunk.word()? {
            index += usize::from(chunk.byte()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.byte()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(widen);
                self.set_color(index, Color::rgb(r, g, b));
                index += 1;
            }
        }
        Ok(())
    }

    /// A palette may be longer than a pixel can index.
    fn set_color(&mut self, index: usize, color: Color) {
        if let Some(entry) = Rc::make_mut(&mut self.frame.palette).get_mut(index) {
            *entry = color;
        }
    }

    fn slice(&mut self, chunk: &mut Reader) -> Result {
        let (count, flags) = (chunk.dword()?, chunk.dword()?);
        chunk.skip(4)?;
        let mut track = SliceTrack { name: chunk.string()?, keys: Vec::new() };
        for _ in 0..count {
            let (frame, bounds) = (chunk.dword()? as usize, rect(chunk)?);
            let center = if flags & SLICE_HAS_CENTER != 0 { Some(rect(chunk)?) } else { None };
            let origin = if flags & SLICE_HAS_PIVOT != 0 { point(chunk)? } else { Vec2::ZERO };
            track
                .keys
                .push((frame, SheetSlice { bounds, center: center.filter(|rect| rect.has_area()), origin }));
        }
        self.document.slices.push(track);
        Ok(())
    }

    fn tileset(&mut self, id: u32, chunk: &mut Reader<'a>) -> Result {
        let (flags, count, tile_size) = (chunk.dword()?, chunk.dword()?, size(chunk)?);
        chunk.skip(16)?;
        let name = chunk.string()?;
        if tile_size.min_element() == 0 {
            bail!("the tiles of the tileset {name:?} have no pixels");
        }
        if flags & TILESET_LINKED != 0 {
            chunk.skip(8)?;
        }
        let mut data = None;
        if flags & TILESET_EMBEDDED != 0 {
            let length = chunk.dword()?;
            data = Some(Packed::Zlib(chunk.take(length as usize)?));
        }
        let zero_is_empty = flags & TILESET_ZERO_IS_EMPTY != 0;
        self.document.tilesets.insert(id, Tileset { count, tile_size, zero_is_empty, data });
        Ok(())
    }
}

fn tile_format(chunk: &mut Reader) -> Result<TileFormat> {
    let bits = chunk.word()?;
    if !matches!(bits, 8 | 16 | 32) {
        bail!("a tile has 8, 16 or 32 bits, not {bits}");
    }
    let (id, flip_x, flip_y, flip_diagonal) =
        (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.skip(10)?;
    Ok(TileFormat { bytes: usize::from(bits / 8), id, flip_x, flip_y, flip_diagonal })
}

fn size(chunk: &mut Reader) -> Result<UVec2> {
    checked_size(chunk.word()?.into(), chunk.word()?.into())
}

fn point(chunk: &mut Reader) -> Result<Vec2> {
    Ok(Vec2::new(chunk.long()? as f32, chunk.long()? as f32))
}

fn rect(chunk: &mut Reader) -> Result<Rect> {
    Ok(Rect::at(point(chunk)?, (chunk.dword()? as f32, chunk.dword()? as f32)))
}
