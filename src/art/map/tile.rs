use std::fmt;
use std::num::NonZeroU32;

use crate::base::Color;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
/// On a hexagonal map this bit turns a tile by 60 degrees.
const TRANSPOSE: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
/// The bits that turn and flip a tile. They are the same in Tiled's files and in the shader.
pub(crate) const FLAGS: u32 = FLIP_X | FLIP_Y | TRANSPOSE | TURN_120;

/// What a cell holds: one of the map's tiles, and which way it faces.
///
/// The transpose is applied first, so a quarter turn clockwise is a transpose and a flip in x.
///
/// ```
/// let arrow = keyblit::Tile::new(7).with_flip_x(true);
/// assert_eq!((arrow.index(), arrow.flip_x()), (7, true));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The map's tile number `index`, counting from 0.
    pub const fn new(index: u32) -> Self {
        // An index too large for the bits stays too large for any map.
        let index = if index < !FLAGS { index } else { !FLAGS - 1 };
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// Which of the map's tiles this is, however it faces.
    #[inline]
    pub const fn index(self) -> u32 {
        (self.0.get() & !FLAGS) - 1
    }

    /// This tile mirrored from left to right, or not.
    #[must_use]
    pub const fn with_flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// This tile mirrored from top to bottom, or not.
    #[must_use]
    pub const fn with_flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// This tile with its x and y swapped, or not. On a hexagonal map it turns 60 degrees clockwise.
    #[must_use]
    pub const fn with_transpose(self, transpose: bool) -> Self {
        self.with(TRANSPOSE, transpose)
    }

    /// This tile turned 120 degrees clockwise, or not. Only hexagonal maps show it.
    #[must_use]
    pub const fn with_hex_turn(self, turn: bool) -> Self {
        self.with(TURN_120, turn)
    }

    /// Whether it is mirrored from left to right.
    pub const fn flip_x(self) -> bool {
        self.flags() & FLIP_X != 0
    }

    /// Whether it is mirrored from top to bottom.
    pub const fn flip_y(self) -> bool {
        self.flags() & FLIP_Y != 0
    }

    /// Whether its x and y are swapped or, on a hexagonal map, it is turned 60 degrees.
    pub const fn transpose(self) -> bool {
        self.flags() & TRANSPOSE != 0
    }

    /// Whether a hexagonal map turns it 120 degrees.
    pub const fn hex_turn(self) -> bool {
        self.flags() & TURN_120 != 0
    }

    pub(crate) const fn flags(self) -> u32 {
        self.0.get() & FLAGS
    }

    /// This tile with some of [`FLAGS`] set or cleared.
    pub(crate) const fn with(self, flags: u32, on: bool) -> Self {
        let bits = if on { self.0.get() | flags } else { self.0.get() & !flags };
        Self(NonZeroU32::new(bits).expect("the index is stored from 1"))
    }

    /// A cell as it is stored and as the shader reads it.
    #[inline]
    pub(crate) fn pack(tile: Option<Self>) -> Color {
        bytemuck::cast(tile.map_or(0, |tile| tile.0.get()).to_le_bytes())
    }

    #[inline]
    pub(crate) fn unpack(cell: Color) -> Option<Self> {
        NonZeroU32::new(u32::from_le_bytes(bytemuck::cast(cell))).map(Self)
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Tile({}", self.index())?;
        let names =
            [(FLIP_X, "flip_x"), (FLIP_Y, "flip_y"), (TRANSPOSE, "transpose"), (TURN_120, "hex_turn")];
        for (_, name) in names.iter().filter(|(flag, _)| self.flags() & flag != 0) {
            write!(f, ", {name}")?;
        }
        f.write_str(")")
    }
}
