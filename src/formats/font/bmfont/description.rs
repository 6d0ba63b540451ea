use std::collections::HashMap;

/// Blue is 1, green 2, red 4 and alpha 8.
pub(super) const ALL_CHANNELS: i32 = 15;

/// What a BMFont file says, in any of its forms. Lengths are in pixels.
#[derive(Debug, Default)]
pub(super) struct Description {
    pub size: i32,
    pub line_height: i32,
    /// The baseline, from the top of the line.
    pub base: i32,
    /// Whether each channel of a page holds different characters.
    pub packed: bool,
    /// The outline's thickness, if it is given.
    pub outline: Option<i32>,
    /// What the alpha channel holds, or any channel of a packed or 8-bit page.
    pub alpha: Holds,
    /// What the red channel holds.
    pub red: Holds,
    /// File names by page number.
    pub pages: HashMap<i32, String>,
    pub characters: Vec<Character>,
    /// The first character, the second, and the amount between them.
    pub kernings: Vec<[i32; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Holds {
    /// The coverage of the glyph, or of its outline.
    #[default]
    Coverage,
    /// The outline's coverage in the lower half of the levels, and the glyph's in the upper half.
    GlyphAndOutline,
    /// The same level everywhere.
    Nothing,
}

impl Holds {
    pub fn from_number(number: i32) -> Self {
        match number {
            2 => Self::GlyphAndOutline,
            3 | 4 => Self::Nothing,
            _ => Self::Coverage,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Character {
    /// A Unicode code point, or -1 for the glyph of missing characters.
    pub id: i32,
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub x_offset: i32,
    pub y_offset: i32,
    pub advance: i32,
    pub page: i32,
    pub channels: i32,
}
