//! The bricks, and the levels that they are built from.

use keyblit::IVec2;

/// Each level's name and left half, up to and with its middle column. A wider field mirrors it again and
/// again; a narrower or lower one shows the top middle. Letters are colours, `#` is steel and `*` a bomb.
#[rustfmt::skip]
pub const LEVELS: [(&str, &[&str]); 8] = [
    ("Rainbow", &[
        "rrrrrrrrrr",
        "ooo*oooooo",
        "yyyyyyy*yy",
        "g*ggg*gggg",
        "tttttttttt",
    ]),
    ("Pyramid", &[
        "........vv",
        ".......vbb",
        "......vbt*",
        ".....vbtgg",
        "....vb*gyy",
        "...vbtgy*o",
        "..#######.",
    ]),
    ("Pillars", &[
        "t..b..v..r",
        "tt.bb.vv.r",
        "*t.*b.*v.*",
        "tt.bb.vv.r",
        "tt.bb.vv.r",
        "##.##.##.#",
    ]),
    ("Crab", &[
        "......gggg",
        "..y..ggggg",
        "..y.gg*ggg",
        "..yggg#ggg",
        "...ggggggg",
        "....g*gggg",
        "....gg.#.#",
        "...tt.....",
        "..tt......",
    ]),
    ("Peaks", &[
        "r...o...yy",
        "rr.ooo.yyy",
        "*rro*oyy*y",
        ".gggtttbbb",
        "..g*.t*.b*",
        "...#..#..#",
    ]),
    ("Vault", &[
        "#.#.#.#.##",
        "##########",
        "#rrrr#ooo*",
        "#r**r#oooo",
        "#rrrr#yyyy",
        "###*###...",
    ]),
    ("Jewels", &[
        "...vvv...r",
        "..vbbbv.ro",
        ".vbt*tbvo*",
        "vbt*#*tbvo",
        ".vbt*tbv.r",
        "..vbbbv..#",
        "...###....",
    ]),
    ("Fortress", &[
        "*v*v*v*v**",
        "##########",
        "bbbb*bbbbb",
        "t#tttt#ttt",
        "gggggggg*g",
        "yy*yy#yyyy",
        "oooooooooo",
        "#r#r#r#r#r",
    ]),
];
const HALF_WIDTH: i32 = 10;
const COLORS: &[u8] = b"roygtbv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brick {
    /// With its place in the rainbow, from red at 0 to violet at 6.
    Plain(usize),
    /// Cracks at the first hit.
    Steel,
    Cracked,
    /// Takes its eight neighbours with it.
    Bomb,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wall {
    cells: IVec2,
    bricks: Vec<Option<Brick>>,
    remaining: usize,
}

impl Wall {
    /// Levels count from 0, and go round again after the last.
    pub fn new(cells: IVec2, level: usize) -> Self {
        Self::from_fn(cells, |cell| brick_of_level(level, cells.x, cell))
    }

    fn from_fn(cells: IVec2, brick: impl Fn(IVec2) -> Option<Brick>) -> Self {
        let bricks: Vec<_> = every_cell(cells).map(brick).collect();
        Self { cells, remaining: bricks.iter().flatten().count(), bricks }
    }

    /// The level on another grid, without the bricks that were already broken.
    pub fn resized(&self, cells: IVec2, level: usize) -> Self {
        let whole = Self::new(self.cells, level);
        Self::from_fn(cells, |cell| {
            let before = cell + IVec2::new(self.cells.x / 2 - cells.x / 2, 0);
            let brick = brick_of_level(level, cells.x, cell)?;
            if whole.get(before).is_some() { self.get(before) } else { Some(brick) }
        })
    }

    pub fn get(&self, cell: IVec2) -> Option<Brick> {
        self.bricks[self.index(cell)?]
    }

    /// Breaks or cracks the brick in `cell`, and says what it was.
    pub fn hit(&mut self, cell: IVec2) -> Option<Brick> {
        let index = self.index(cell)?;
        let brick = self.bricks[index].take()?;
        match brick {
            Brick::Steel => self.bricks[index] = Some(Brick::Cracked),
            _ => self.remaining -= 1,
        }
        Some(brick)
    }

    pub fn remaining(&self) -> usize {
        self.remaining
    }

    pub fn bricks(&self) -> impl Iterator<Item = (IVec2, Brick)> {
        every_cell(self.cells).zip(&self.bricks).filter_map(|(cell, &brick)| Some((cell, brick?)))
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = (0..self.cells.x).contains(&cell.x) && (0..self.cells.y).contains(&cell.y);
        inside.then(|| (cell.y * self.cells.x + cell.x) as usize)
    }
}

pub fn level_name(level: usize) -> &'static str {
    LEVELS[level % LEVELS.len()].0
}

fn every_cell(cells: IVec2) -> impl Iterator<Item = IVec2> {
    (0..cells.y).flat_map(move |y| (0..cells.x).map(move |x| IVec2::new(x, y)))
}

fn brick_of_level(level: usize, columns: i32, cell: IVec2) -> Option<Brick> {
    let row = LEVELS[level % LEVELS.len()].1.get(cell.y as usize)?;
    let from_middle = (2 * cell.x + 1 - columns).abs() / 2;
    let place = (from_middle % (2 * HALF_WIDTH - 2) - (HALF_WIDTH - 1)).abs();
    match row.as_bytes()[place as usize] {
        b'#' => Some(Brick::Steel),
        b'*' => Some(Brick::Bomb),
        letter => COLORS.iter().position(|&color| color == letter).map(Brick::Plain),
    }
}
