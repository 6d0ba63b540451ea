//! A tile layer's cells, in each of their encodings.

use std::io::{ErrorKind, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, general_purpose};
use glam::IVec2;

use super::Reader;
use super::node::{Node, excerpt, parse_whole};
use super::references::{Lookup, References};
use crate::art::map::cells::{CellRange, Cells, PATCH};
use crate::art::map::tile_map::MAX_CELL;
use crate::art::{Tile, TileMap};
use crate::base::{Context, Error, Result, bail};
use crate::formats::maps::limits::MAX_CELLS;

/// Refuses a map past the limit before any of it is decoded.
pub(super) fn check_cell_count(root: &Node) -> Result {
    let count = cell_count(root, root.flag("infinite", false)?)?;
    if count > MAX_CELLS {
        bail!(
            "{root}: its layers take the room of {count} cells, which is more than the limit of {MAX_CELLS}"
        );
    }
    Ok(())
}

fn cell_count(parent: &Node, is_infinite: bool) -> Result<u64> {
    let mut count = 0;
    for group in parent.children_named("group") {
        count += cell_count(group, is_infinite)?;
    }
    for layer in parent.children_named("layer") {
        for (range, _) in pieces(layer, is_infinite)? {
            // A sliver takes the memory of whole patches.
            count += CellRange::at(range.start, range.size().max(IVec2::splat(PATCH))).count();
        }
    }
    Ok(count)
}

/// The rectangles that a layer's data is saved in, each with the node that has it as text.
fn pieces<'a>(layer: &'a Node, is_infinite: bool) -> Result<Vec<(CellRange, &'a Node<'a>)>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    if data.child("chunk").is_some() || (is_infinite && data.text.trim().is_empty()) {
        data.children_named("chunk").map(|chunk| Ok((range_of(chunk)?, chunk))).collect()
    } else {
        Ok(vec![(range_of(layer)?, data)])
    }
}

fn range_of(node: &Node) -> Result<CellRange> {
    let start = IVec2::new(node.number("x")?.unwrap_or(0), node.number("y")?.unwrap_or(0));
    let size =
        TileMap::checked_limits(node.required("width")?, node.required("height")?).context(|| node)?.end;
    if !TileMap::PLANE.contains(start) || (start + size).max_element() > MAX_CELL {
        bail!("{node}: it reaches further than the limit of {MAX_CELL} cells from the origin");
    }
    Ok(CellRange::at(start, size))
}

/// What becomes of a cell whose tile is missing.
enum MissingTiles {
    Refused,
    /// They get the blank tile. The error is about the first.
    Blanked(Option<Error>),
}

impl Reader<'_> {
    pub(super) fn read_cells(
        &mut self,
        layer: &Node,
        references: &References,
        is_seen: bool,
    ) -> Result<Cells> {
        let mut missing = if is_seen { MissingTiles::Refused } else { MissingTiles::Blanked(None) };
        let pieces = pieces(layer, self.map.limits == TileMap::PLANE)?;
        let mut cells = Cells::new(pieces.iter().fold(self.map.limits, |all, (range, _)| all.union(*range)));
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let is_base64 = data.choice("encoding", &[("csv", false), ("base64", true)])?;
        let compression = data.choice("compression", &Compression::NAMES)?;
        for (range, piece) in pieces {
            let mut read = || {
                if is_base64 {
                    let bytes = decode_base64(&piece.text)?;
                    self.fill(
                        &mut cells,
                        range,
                        Binary(compression.open(&bytes)?, Vec::new()),
                        references,
                        &mut missing,
                    )
                } else {
                    self.fill(&mut cells, range, Csv(&piece.text), references, &mut missing)
                }
            };
            read().context(|| {
                if piece.name == "chunk" { format!("{layer}: {piece}") } else { layer.to_string() }
            })?;
        }
        if let MissingTiles::Blanked(Some(error)) = missing {
            self.excuse(error.context(layer))?;
        }
        self.cells_allocated += cells.capacity;
        Ok(cells)
    }

    /// Goes a row at a time, so that no more is ever decompressed than the range has room for.
    fn fill(
        &mut self,
        cells: &mut Cells,
        range: CellRange,
        mut source: impl Gids,
        references: &References,
        missing: &mut MissingTiles,
    ) -> Result {
        let size = range.size();
        let mut gids = vec![0; size.x as usize * usize::from(size.y > 0)];
        let mut row = Vec::with_capacity(gids.len());
        for y in (range.start.y..range.end.y).take_while(|_| size.x > 0) {
            if !source.read_row(&mut gids).context(|| format!("row {y}"))? {
                bail!("its data ends in row {y}, before {}x{} cells are filled", size.x, size.y);
            }
            row.clear();
            for (&gid, x) in gids.iter().zip(range.start.x..) {
                row.push(Tile::pack(match references.look_up(gid, &self.map) {
                    Lookup::Empty => None,
                    Lookup::Found(tile) => Some(tile),
                    Lookup::Missing => {
                        let why = || self.why_missing(gid, references).context(format_args!("cell {x}, {y}"));
                        match missing {
                            MissingTiles::Refused => return Err(why()),
                            MissingTiles::Blanked(first) => _ = first.get_or_insert_with(why),
                        }
                        Some(self.blank_tile())
                    }
                }));
            }
            cells.write(range.start.with_y(y), &row);
            if self.cells_allocated + cells.capacity > MAX_CELLS {
                bail!(
                    "the map's scattered chunks take the memory of more than the limit of {MAX_CELLS} cells"
                );
            }
        }
        if source.read_row(&mut [0])? {
            bail!("its data has more than {}x{} cells", size.x, size.y);
        }
        Ok(())
    }
}

trait Gids {
    /// Fills `row` with the next global tile ids, or returns false if there are too few.
    fn read_row(&mut self, row: &mut [u32]) -> Result<bool>;
}

/// The text that is still to be read.
struct Csv<'a>(&'a str);

impl Gids for Csv<'_> {
    fn read_row(&mut self, row: &mut [u32]) -> Result<bool> {
        for gid in row {
            let text = self.0.trim_ascii_start();
            if text.is_empty() {
                return Ok(false);
            }
            let length = text.bytes().position(|byte| byte == b',' || byte.is_ascii_whitespace());
            let (number, rest) = text.split_at(length.unwrap_or(text.len()));
            let Some(number) = parse_whole(number) else {
                bail!("{:?} is not a tile's number", excerpt(number))
            };
            let rest = rest.trim_ascii_start();
            (*gid, self.0) = (number, rest.strip_prefix(',').unwrap_or(rest));
        }
        Ok(true)
    }
}

/// Little-endian numbers, and room for a row of them.
struct Binary<'a>(Box<dyn Read + 'a>, Vec<[u8; 4]>);

impl Gids for Binary<'_> {
    fn read_row(&mut self, row: &mut [u32]) -> Result<bool> {
        let Self(source, bytes) = self;
        bytes.resize(row.len(), [0; 4]);
        match source.read_exact(bytes.as_flattened_mut()) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(false),
            other => other.context(|| "its data cannot be decompressed")?,
        }
        row.iter_mut().zip(bytes).for_each(|(gid, bytes)| *gid = u32::from_le_bytes(*bytes));
        Ok(true)
    }
}

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

impl Compression {
    const NAMES: [(&str, Self); 4] =
        [("none", Self::None), ("zlib", Self::Zlib), ("gzip", Self::Gzip), ("zstd", Self::Zstd)];

    fn open(self, bytes: &[u8]) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::None => Box::new(bytes),
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(bytes)),
            Self::Zstd => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).context(|| "its data is not zstd")?)
            }
        })
    }
}

pub(super) fn decode_base64(text: &str) -> Result<Vec<u8>> {
    const ENGINE: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        general_purpose::PAD.with_decode_padding_mode(DecodePaddingMode::Indifferent),
    );
    ENGINE.decode(text.split_ascii_whitespace().collect::<String>()).context(|| "its data is not base64")
}
