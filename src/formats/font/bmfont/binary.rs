//! The binary form, version 3: blocks, each a kind and a length, of little-endian numbers.

use super::description::{Character, Description, Holds};
use crate::base::{Result, bail};

const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const CHARACTERS: u8 = 4;
const KERNINGS: u8 = 5;

pub(super) fn read(bytes: &[u8]) -> Result<Description> {
    let Some(mut rest) = bytes.strip_prefix(b"BMF\x03") else {
        bail!("only version 3 of the binary BMFont format is supported; export it again, or as text");
    };
    let mut font = Description::default();
    while let Some((&kind, after)) = rest.split_first() {
        let split = after
            .split_first_chunk()
            .and_then(|(length, after)| after.split_at_checked(u32::from_le_bytes(*length) as usize));
        let Some((block, after)) = split else { bail!("the font is cut short in a block of kind {kind}") };
        add_block(&mut font, kind, block)?;
        rest = after;
    }
    Ok(font)
}

fn add_block(font: &mut Description, kind: u8, block: &[u8]) -> Result {
    match kind {
        INFO if block.len() >= 2 => {
            (font.size, font.outline) = (signed(block, 0), block.get(13).map(|&width| width.into()))
        }
        COMMON if block.len() >= 11 => {
            (font.line_height, font.base) = (unsigned(block, 0), unsigned(block, 2));
            // The specification's "bit 7", which writers count from either end. The rest are unused.
            font.packed = block[10] & 0x81 != 0;
            let holds = |at: usize| {
                block.get(at).map_or(Holds::Coverage, |&number| Holds::from_number(number.into()))
            };
            (font.alpha, font.red) = (holds(11), holds(12));
        }
        PAGES => {
            let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            font.pages = (0..256).zip(names.map(|name| String::from_utf8_lossy(name).into_owned())).collect();
        }
        CHARACTERS if block.len().is_multiple_of(20) => {
            font.characters.extend(block.chunks(20).map(character))
        }
        KERNINGS if block.len().is_multiple_of(10) => {
            font.kernings
                .extend(block.chunks(10).map(|pair| [long(pair, 0), long(pair, 4), signed(pair, 8)]));
        }
        INFO | COMMON | CHARACTERS | KERNINGS => {
            bail!("a block of kind {kind} cannot be {} bytes long", block.len())
        }
        _ => {}
    }
    Ok(())
}

fn character(record: &[u8]) -> Character {
    Character {
        id: long(record, 0),
        x: unsigned(record, 4),
        y: unsigned(record, 6),
        width: unsigned(record, 8),
        height: unsigned(record, 10),
        x_offset: signed(record, 12),
        y_offset: signed(record, 14),
        advance: signed(record, 16),
        page: record[18].into(),
        channels: record[19].into(),
    }
}

fn unsigned(bytes: &[u8], at: usize) -> i32 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn signed(bytes: &[u8], at: usize) -> i32 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]]).into()
}

fn long(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}
