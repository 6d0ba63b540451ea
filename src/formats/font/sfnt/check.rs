//! skrifa reads a font lazily and passes over what is broken, so the faults that would give blank
//! text are looked for here.

use skrifa::Tag;
use skrifa::raw::FontRef;

use crate::base::{Result, bail};

pub(super) fn open(bytes: &[u8]) -> Result<skrifa::Font> {
    let Ok(file) = FontRef::from_index(bytes, 0) else {
        bail!("the font's header is broken, or it is cut short in its list of tables");
    };
    for table in file.table_directory().table_records() {
        if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
            bail!("the font is cut short in its `{}` table", table.tag().to_be_bytes().escape_ascii());
        }
    }
    let table = |name: &[u8; 4]| file.table_data(Tag::new(name)).map_or(&[][..], |table| table.as_bytes());
    let has = |name: &[u8; 4]| !table(name).is_empty();
    if let Some(name) = [b"cmap", b"head", b"hhea", b"hmtx", b"maxp"].into_iter().find(|name| !has(name)) {
        bail!("the font is broken: it has no `{}` table", name.escape_ascii());
    }
    let has_outlines = has(b"CFF ") || has(b"CFF2") || (has(b"glyf") && has(b"loca"));
    if !(has_outlines || has(b"sbix") || (has(b"CBDT") && has(b"CBLC"))) {
        bail!("the font has no outlines or colour bitmaps; other bitmap fonts are supported only as BMFont");
    }
    if matches!(table(b"hhea").get(34..36), None | Some([0, 0])) {
        bail!("the font is broken: its `hhea` table counts no glyph widths");
    }
    let Some(font) = skrifa::Font::new(bytes.to_vec(), 0) else { bail!("the font's header is broken") };
    let units = font.metrics().raw_units_per_em;
    if !(16..=16_384).contains(&units) {
        bail!("the font is broken: it has {units} units to the em, outside 16 to 16384");
    }
    Ok(font)
}
