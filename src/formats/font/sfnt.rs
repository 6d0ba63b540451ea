//! TTF and OTF files. swash reads them lazily and passes over what is broken, so the faults that
//! would give blank text or a panic are looked for here.

use swash::{FontRef, tag_from_bytes};

use crate::art::Font;
use crate::art::font::vector::VectorFace;
use crate::base::{Result, bail};

pub(super) fn read(bytes: &[u8]) -> Result<Font> {
    let Some(font) = FontRef::from_index(bytes, 0) else { bail!("the font's header is broken") };
    check_tables_fit(font)?;
    let has = |name: &[u8; 4]| font.table(tag_from_bytes(name)).is_some_and(|table| !table.is_empty());
    if let Some(name) = [b"cmap", b"head", b"hhea", b"hmtx", b"maxp"].into_iter().find(|name| !has(name)) {
        bail!("the font is broken: it has no `{}` table", name.escape_ascii());
    }
    if !(has(b"CFF ") || has(b"CFF2") || (has(b"glyf") && has(b"loca"))) {
        bail!("the font has no outlines; fonts of bitmaps alone are supported only as BMFont");
    }
    // swash takes one from this count unchecked.
    let width_count = font.table(tag_from_bytes(b"hhea")).and_then(|table| table.get(34..36));
    if matches!(width_count, None | Some([0, 0])) {
        bail!("the font is broken: its `hhea` table counts no glyph widths");
    }
    let units = font.metrics(&[]).units_per_em;
    if !(16..=16_384).contains(&units) {
        bail!("the font is broken: it has {units} units to the em, outside 16 to 16384");
    }
    Ok(Font::from_vector(VectorFace::new(font)))
}

/// The directory has a header of 12 bytes, then a name, checksum, offset and length for each table.
fn check_tables_fit(font: FontRef) -> Result {
    let directory = &font.data[font.offset as usize..];
    let count = directory.get(4..6).map_or(0, |count| usize::from(u16::from_be_bytes([count[0], count[1]])));
    let Some(records) = directory.get(12..12 + 16 * count) else {
        bail!("the font is cut short in its list of tables");
    };
    for [name, _, offset, length] in records.as_chunks::<4>().0.as_chunks::<4>().0 {
        let end = u64::from(u32::from_be_bytes(*offset)) + u64::from(u32::from_be_bytes(*length));
        if end > font.data.len() as u64 {
            bail!("the font is cut short in its `{}` table", name.escape_ascii());
        }
    }
    Ok(())
}
