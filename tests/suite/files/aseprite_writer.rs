//! Writes small Aseprite files field by field, from the format's specification.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use keyblit::{Color, Image};

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

pub type Chunk = Vec<u8>;

pub struct Header {
    pub size: [u16; 2],
    pub bits: u16,
    pub flags: u32,
    pub transparent: u8,
}

pub fn rgba(width: u16, height: u16) -> Header {
    Header { size: [width, height], bits: 32, flags: 1, transparent: 0 }
}

impl Header {
    /// Frame `n` lasts `100 * (n + 1)` ms.
    pub fn file(&self, frames: &[Vec<Chunk>]) -> Vec<u8> {
        let start = words(&[0xa5e0, frames.len() as u16, self.size[0], self.size[1], self.bits]);
        let mut file =
            [start, dwords(&[self.flags]), words(&[100, 0, 0, 0, 0]), vec![self.transparent]].concat();
        file.resize(124, 0);
        for (index, chunks) in frames.iter().enumerate() {
            let start = words(&[0xf1fa, chunks.len() as u16, (100 * (index + 1)) as u16, 0]);
            file.extend(block(&[start, dwords(&[chunks.len() as u32]), chunks.concat()]));
        }
        block(&[file])
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub const MEMBER: Layer = Layer { depth: 1, ..LAYER };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
/// Over tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn named(self, name: &str) -> Chunk {
        let fields = words(&[0x2004, self.flags, self.kind, self.depth, 0, 0, self.mode]);
        let tileset = if self.kind == 2 { dwords(&[0]) } else { Vec::new() };
        block(&[fields, vec![self.opacity, 0, 0, 0], string(name), tileset])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z_index: i16,
}

pub fn cel(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z_index: 0 }
}

impl Cel {
    pub fn image(self, image: &Image) -> Chunk {
        self.chunk(2, &[words(&[image.width() as u16, image.height() as u16]), zlib(&image.to_rgba())])
    }

    pub fn dot(self, color: Color) -> Chunk {
        self.raw([1, 1], &[color.r, color.g, color.b, color.a])
    }

    pub fn raw(self, size: [u16; 2], pixels: &[u8]) -> Chunk {
        self.chunk(0, &[words(&size), pixels.to_vec()])
    }

    pub fn linked(self, frame: u16) -> Chunk {
        self.chunk(1, &[words(&[frame])])
    }

    pub fn tiles(self, row: &[u32]) -> Chunk {
        let masks = dwords(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        self.chunk(3, &[words(&[row.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(row))])
    }

    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Chunk {
        let place = words(&[0x2005, self.layer, self.at[0] as u16, self.at[1] as u16]);
        block(&[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], content.concat()])
    }
}

/// Tileset 0, from square tiles in one column.
pub fn tileset(column: &Image) -> Chunk {
    let (side, pixels) = (column.width() as u16, zlib(&column.to_rgba()));
    let fields =
        [dwords(&[0, 2 | 4, column.height() / column.width()]), words(&[side, side, 1]), vec![0; 14]];
    block(&[words(&[0x2023]), fields.concat(), string("tiles"), dwords(&[pixels.len() as u32]), pixels])
}

pub fn palette(first: u32, colors: &[Color]) -> Chunk {
    let entries =
        colors.iter().flat_map(|color| [vec![1, 0, color.r, color.g, color.b, color.a], string("ink")]);
    let range = dwords(&[256, first, first + colors.len() as u32 - 1, 0, 0]);
    block(&[words(&[0x2019]), range, entries.flatten().collect()])
}

pub fn tag(name: &str, [from, to]: [u16; 2], direction: u8, repeat: u16) -> Chunk {
    block(&[
        words(&[0x2018, 1, 0, 0, 0, 0, from, to]),
        vec![direction],
        words(&[repeat]),
        vec![0; 10],
        string(name),
    ])
}

/// Each key is a frame, then bounds, a centre and a pivot.
pub fn slice(name: &str, keys: &[[u32; 11]]) -> Chunk {
    block(&[
        words(&[0x2022]),
        dwords(&[keys.len() as u32, 1 | 2, 0]),
        string(name),
        dwords(keys.as_flattened()),
    ])
}

pub fn other(kind: u16, content: &[u8]) -> Chunk {
    block(&[words(&[kind]), content.to_vec()])
}

fn block(parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    [dwords(&[content.len() as u32 + 4]), content].concat()
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
