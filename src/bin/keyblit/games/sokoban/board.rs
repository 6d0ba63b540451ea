//! The rules: what stands where, and which steps are allowed.

use keyblit::{Error, IVec2, Result};

/// The most cells along either side of a board.
pub const MAX_SIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub fn offset(self) -> IVec2 {
        [IVec2::NEG_X, IVec2::NEG_Y, IVec2::X, IVec2::Y][self as usize]
    }

    /// Its letter in LURD notation, in lower case.
    pub fn letter(self) -> char {
        ['l', 'u', 'r', 'd'][self as usize]
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }
}

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub direction: Direction,
    pub pushed: bool,
}

/// The part of a cell that never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// Empty space that the player can never reach.
    Outside,
    Wall,
    Floor,
    Goal,
    /// A goal that the player cannot enter, so that a box pushed in stays.
    Hole,
}

impl Ground {
    pub fn wants_box(self) -> bool {
        matches!(self, Self::Goal | Self::Hole)
    }

    pub fn carries_player(self) -> bool {
        matches!(self, Self::Floor | Self::Goal)
    }

    pub fn carries_box(self) -> bool {
        self.carries_player() || self == Self::Hole
    }
}

/// A position in a level. Its edge stops the player as a wall would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: IVec2,
    ground: Vec<Ground>,
    boxes: Vec<bool>,
    player: IVec2,
    /// How many boxes are not on a goal.
    loose: usize,
}

impl Board {
    /// Reads rows of XSB characters. Empty margins are dropped, so that indenting changes nothing.
    pub fn parse(text: &str) -> Result<Self> {
        let mut things = Vec::new();
        for (y, row) in text.lines().enumerate() {
            let marks = row.chars().enumerate().filter(|&(_, mark)| !matches!(mark, ' ' | '-' | '_'));
            things.extend(marks.map(|(x, mark)| (IVec2::new(x as i32, y as i32), mark)));
        }
        let corner = things.iter().map(|&(cell, _)| cell).reduce(IVec2::min).unwrap_or_default();
        let end = things.iter().map(|&(cell, _)| cell + 1).reduce(IVec2::max).unwrap_or_default();
        let size = end - corner;
        if size.max_element() as usize > MAX_SIDE {
            let limit = format!("the limit is {MAX_SIDE}x{MAX_SIDE}");
            return Err(Error::new(format!("the board is {}x{} cells, and {limit}", size.x, size.y)));
        }

        let area = size.element_product() as usize;
        let (ground, boxes) = (vec![Ground::Outside; area], vec![false; area]);
        let mut board = Self { size, ground, boxes, player: IVec2::ZERO, loose: 0 };
        let mut players = 0;
        for (cell, mark) in things {
            let index = board.index(cell - corner).expect("the board spans every mark");
            board.ground[index] = match mark {
                '#' => Ground::Wall,
                '@' | 'p' | '$' | 'b' => Ground::Floor,
                '+' | 'P' | '*' | 'B' | '.' => Ground::Goal,
                _ => {
                    let row = cell.y + 1;
                    return Err(Error::new(format!(
                        "row {row} has {mark:?}, which is none of # @ + $ * . -"
                    )));
                }
            };
            board.boxes[index] = matches!(mark, '$' | 'b' | '*' | 'B');
            board.loose += usize::from(matches!(mark, '$' | 'b'));
            if matches!(mark, '@' | 'p' | '+' | 'P') {
                board.player = cell - corner;
                players += 1;
            }
        }
        board.check_pieces(players)?;
        board.lay_floor();
        Ok(board)
    }

    /// This board with a hole in place of each goal.
    pub fn with_holes(mut self) -> Self {
        for ground in self.ground.iter_mut().filter(|ground| **ground == Ground::Goal) {
            *ground = Ground::Hole;
        }
        self
    }

    fn check_pieces(&self, players: usize) -> Result {
        let boxes = self.boxes().count();
        let goals = self.ground.iter().filter(|ground| ground.wants_box()).count();
        Err(Error::new(match (players, boxes) {
            (0, _) => "there is no player (@ or +)".to_owned(),
            (2.., _) => format!("there are {players} players, and a level has one"),
            _ if boxes != goals => format!("the boxes ({boxes}) and the goals ({goals}) do not match"),
            (_, 0) => "there are no boxes ($ or *)".to_owned(),
            _ => return Ok(()),
        }))
    }

    /// Turns the empty cells on the player's side of the walls into floor.
    fn lay_floor(&mut self) {
        let mut seen = vec![false; self.ground.len()];
        let mut pending = vec![self.player];
        while let Some(cell) = pending.pop() {
            let Some(index) = self.index(cell) else { continue };
            if seen[index] || self.ground[index] == Ground::Wall {
                continue;
            }
            seen[index] = true;
            if self.ground[index] == Ground::Outside {
                self.ground[index] = Ground::Floor;
            }
            pending.extend(Direction::ALL.map(|direction| cell + direction.offset()));
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn player(&self) -> IVec2 {
        self.player
    }

    pub fn loose_boxes(&self) -> usize {
        self.loose
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn boxes(&self) -> impl Iterator<Item = IVec2> {
        self.cells().zip(&self.boxes).filter_map(|(cell, &has_box)| has_box.then_some(cell))
    }

    /// The cell's place among `cells`, if it is on the board.
    pub fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = 0 <= cell.x && cell.x < self.size.x && 0 <= cell.y && cell.y < self.size.y;
        inside.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    pub fn ground(&self, cell: IVec2) -> Ground {
        self.index(cell).map_or(Ground::Outside, |index| self.ground[index])
    }

    pub fn has_box(&self, cell: IVec2) -> bool {
        self.index(cell).is_some_and(|index| self.boxes[index])
    }

    /// Walks or pushes one cell, if the way is clear.
    pub fn step(&mut self, direction: Direction) -> Option<Step> {
        let next = self.player + direction.offset();
        let beyond = next + direction.offset();
        let pushed = self.has_box(next);
        let box_is_stopped = pushed && (self.has_box(beyond) || !self.ground(beyond).carries_box());
        if box_is_stopped || !self.ground(next).carries_player() {
            return None;
        }
        if pushed {
            self.move_box(next, beyond);
        }
        self.player = next;
        Some(Step { direction, pushed })
    }

    /// Takes back `step`, which must be the last one made.
    pub fn unstep(&mut self, step: Step) {
        if step.pushed {
            self.move_box(self.player + step.direction.offset(), self.player);
        }
        self.player -= step.direction.offset();
    }

    fn move_box(&mut self, from: IVec2, to: IVec2) {
        let [from, to] = [from, to].map(|cell| self.index(cell).expect("boxes stay on the board"));
        self.boxes.swap(from, to);
        self.loose += usize::from(self.ground[from].wants_box());
        self.loose -= usize::from(self.ground[to].wants_box());
    }

    /// Names this position in saved results, whatever file it came from. It is 64-bit FNV-1a over
    /// the rows in XSB, and must never change.
    pub fn fingerprint(&self) -> u64 {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.cells().fold(0xcbf2_9ce4_8422_2325, |hash, cell| {
            let hash = mix(hash, self.mark(cell));
            if cell.x + 1 == self.size.x { mix(hash, b'\n') } else { hash }
        })
    }

    fn mark(&self, cell: IVec2) -> u8 {
        let ground = self.ground(cell);
        let [empty, with_box, with_player] = if ground.wants_box() { *b".*+" } else { *b" $@" };
        match ground {
            Ground::Wall => b'#',
            _ if self.has_box(cell) => with_box,
            _ if self.player == cell => with_player,
            _ => empty,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::*;
    use super::*;

    fn board(rows: &str) -> Board {
        Board::parse(&rows.replace('|', "\n")).unwrap()
    }

    #[test]
    fn a_box_moves_only_onto_free_ground() {
        for blocked in ["#@$#.", "#@$$..#", "#@#$.", ".@$"] {
            assert_eq!(board(blocked).step(Right), None, "{blocked}");
        }
        let mut free = board("#@$.-#");
        let push = free.step(Right).unwrap();
        assert_eq!((push.pushed, free.loose_boxes()), (true, 0));
        assert_eq!(free, board("#-@*-#"));
        free.unstep(push);
        assert_eq!(free, board("#@$.-#"));
    }

    #[test]
    fn a_hole_keeps_its_box_and_bars_the_player() {
        let mut holes = board("#.@$.-$#").with_holes();
        assert_eq!(holes.step(Left), None);
        assert!(holes.step(Right).is_some());
        assert_eq!(holes.step(Right), None);
        assert_eq!(holes.loose_boxes(), 1);
    }

    #[test]
    fn the_edge_closes_an_open_wall() {
        let mut open = board("## ##|#@ $.|#####");
        assert!(open.step(Right).is_some() && open.step(Up).is_some());
        assert_eq!(open.step(Up), None);
    }

    #[test]
    fn only_reachable_space_is_floor() {
        let board = board(" #####|##@ $.#|# #####|###");
        assert_eq!(board.ground(IVec2::new(3, 1)), Ground::Floor);
        assert_eq!(board.ground(IVec2::new(0, 0)), Ground::Outside);
        assert_eq!(board.ground(IVec2::new(1, 2)), Ground::Outside);
    }

    #[test]
    fn faults_are_named() {
        for (rows, fault) in [
            ("", "no player"),
            ("#$.#", "no player"),
            ("#@+$#", "2 players"),
            ("#@$$.#", "boxes (2) and the goals (1)"),
            ("#@#", "no boxes"),
            ("#\n#@$x.#", "row 2 has 'x'"),
            (&format!("@$.{}", "#".repeat(254)), "257x1"),
        ] {
            let message = Board::parse(rows).unwrap_err().to_string();
            assert!(message.contains(fault), "{rows}: {message}");
        }
    }

    #[test]
    fn the_fingerprint_ignores_spelling_and_is_frozen() {
        assert_eq!(board("#####|#@$.#|#####").fingerprint(), 0x8b4b_1afd_0534_a3cd);
        assert_eq!(board("|__#####__|  #pb.#|--#####").fingerprint(), 0x8b4b_1afd_0534_a3cd);
        assert_ne!(board("#####|#.$@#|#####").fingerprint(), 0x8b4b_1afd_0534_a3cd);
    }
}
