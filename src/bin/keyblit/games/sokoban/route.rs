//! Searches over a board: the way to a cell, the pushes that take a box there, and dead ends.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use keyblit::IVec2;

use super::board::{Board, Direction};

/// How many cells one search may visit, so that a click cannot stall the game on a huge board.
const EFFORT: usize = 400_000;

/// The shortest walk to `target` that moves no box.
pub fn walk(board: &Board, target: IVec2) -> Option<Vec<Direction>> {
    let is_free = |cell| board.ground(cell).carries_player() && !board.has_box(cell);
    shortest_walk(board.player(), target, is_free, &mut { EFFORT })
}

/// The moves that take the box at `start` to `target` in the fewest pushes, moving no other box.
pub fn push(board: &Board, start: IVec2, target: IVec2) -> Option<Vec<Direction>> {
    let holds_other_box = |cell| cell != start && board.has_box(cell);
    let fits_box = |cell| board.ground(cell).carries_box() && !holds_other_box(cell);
    if !fits_box(target) {
        return None;
    }

    /// A push, with the walk that leads up to it.
    struct Leg {
        previous: usize,
        moves: Vec<Direction>,
        player: IVec2,
        the_box: IVec2,
    }
    let mut legs = vec![Leg { previous: 0, moves: Vec::new(), player: board.player(), the_box: start }];
    let mut settled = HashSet::new();
    // A*, by the least pushes and then the least moves that a whole route through the leg can have.
    let mut pending = BinaryHeap::from([Reverse((0, 0, 0))]);
    let distance = |cell: IVec2| cell.manhattan_distance(target) as usize;
    let mut effort = EFFORT;
    while let Some(Reverse((pushes, moves, mut index))) = pending.pop() {
        let Leg { player, the_box, .. } = legs[index];
        if the_box == target {
            let mut route = Vec::new();
            while index != 0 {
                route.extend(legs[index].moves.iter().rev());
                index = legs[index].previous;
            }
            route.reverse();
            return Some(route);
        }
        if !settled.insert((player, the_box)) {
            continue;
        }
        let is_free = |cell| cell != the_box && board.ground(cell).carries_player() && !holds_other_box(cell);
        for direction in Direction::ALL {
            let (behind, ahead) = (the_box - direction.offset(), the_box + direction.offset());
            if !fits_box(ahead) || settled.contains(&(the_box, ahead)) {
                continue;
            }
            let Some(mut leg) = shortest_walk(player, behind, is_free, &mut effort) else { continue };
            // A push towards the target was counted already. One away from it costs a second to return.
            let detour = 1 + distance(ahead) - distance(the_box);
            pending.push(Reverse((pushes + detour, moves + leg.len() + detour, legs.len())));
            leg.push(direction);
            legs.push(Leg { previous: index, moves: leg, player: the_box, the_box: ahead });
        }
    }
    None
}

fn shortest_walk(
    start: IVec2,
    target: IVec2,
    is_free: impl Fn(IVec2) -> bool,
    effort: &mut usize,
) -> Option<Vec<Direction>> {
    if !is_free(target) {
        return None;
    }
    let mut entered_by: HashMap<IVec2, Option<Direction>> = HashMap::from([(start, None)]);
    let mut pending = VecDeque::from([start]);
    while !entered_by.contains_key(&target) {
        let cell = pending.pop_front()?;
        *effort = effort.checked_sub(1)?;
        for direction in Direction::ALL {
            let next = cell + direction.offset();
            if is_free(next)
                && let Entry::Vacant(entry) = entered_by.entry(next)
            {
                entry.insert(Some(direction));
                pending.push_back(next);
            }
        }
    }
    let (mut cell, mut walk) = (target, Vec::new());
    while let Some(direction) = entered_by[&cell] {
        walk.push(direction);
        cell -= direction.offset();
    }
    walk.reverse();
    Some(walk)
}

/// The cells from which the walls alone let a box be pushed to some goal.
pub fn live_cells(board: &Board) -> HashSet<IVec2> {
    let mut pending: Vec<_> = board.cells().filter(|&cell| board.ground(cell).wants_box()).collect();
    let mut live: HashSet<_> = pending.iter().copied().collect();
    while let Some(cell) = pending.pop() {
        for offset in Direction::ALL.map(Direction::offset) {
            let (from, behind) = (cell - offset, cell - 2 * offset);
            if board.ground(from).carries_player()
                && board.ground(behind).carries_player()
                && live.insert(from)
            {
                pending.push(from);
            }
        }
    }
    live
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(rows: &str) -> Board {
        Board::parse(&rows.replace('|', "\n")).unwrap()
    }

    fn letters(route: Option<Vec<Direction>>) -> Option<String> {
        Some(route?.into_iter().map(Direction::letter).collect())
    }

    #[test]
    fn a_walk_goes_round_boxes() {
        let board = board("#@$.#-#|#---#-#");
        assert_eq!(letters(walk(&board, IVec2::new(3, 0))).unwrap(), "drru");
        for barred in [(2, 0), (4, 0), (5, 0), (-1, 9)] {
            assert_eq!(walk(&board, barred.into()), None);
        }
    }

    #[test]
    fn a_box_is_pushed_away_first_if_it_must_be() {
        let board = board("####---|.-@$---|#######");
        assert_eq!(letters(push(&board, IVec2::new(3, 1), IVec2::new(0, 1))).unwrap(), "rrurrdlllll");
        assert_eq!(push(&board, IVec2::new(3, 1), IVec2::new(4, 0)), None);
    }

    #[test]
    fn other_boxes_stay_put() {
        let board = board("#@$$..#");
        assert_eq!(push(&board, IVec2::new(2, 0), IVec2::new(4, 0)), None);
    }

    #[test]
    fn a_box_crosses_the_largest_board() {
        let board = board(&format!("@|-${}{}.", "|".repeat(254), "-".repeat(255)));
        let route = push(&board, IVec2::ONE, IVec2::splat(255)).unwrap();
        assert_eq!(route.len(), 1 + 254 + 2 + 254);
    }

    #[test]
    fn corners_and_bare_walls_are_dead() {
        let live = live_cells(&board("#-.--#|#-$--#|#@---#"));
        assert_eq!(live, [(2, 0), (3, 0), (2, 1), (3, 1)].map(IVec2::from).into());
    }
}
