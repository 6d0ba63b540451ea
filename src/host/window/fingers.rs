//! The system's fingers, with small numbers and one move each per tick.

use glam::Vec2;

use crate::game::{Event, TouchPhase};

#[derive(Debug)]
struct Finger {
    /// The system's number, which may be anything.
    id: u64,
    number: u8,
    position: Vec2,
}

#[derive(Debug, Default)]
pub(super) struct Fingers {
    on_screen: Vec<Finger>,
}

impl Fingers {
    /// Adds what a finger did to the `events` that wait for the next tick.
    pub fn report(&mut self, id: u64, phase: TouchPhase, position: Vec2, events: &mut Vec<Event>) {
        let known = self.on_screen.iter().position(|finger| finger.id == id);
        match (known, phase) {
            (None, TouchPhase::Down) => self.land(id, position, events),
            // On Windows a pen moves while it hovers.
            (None, _) => {}
            // The system has lost the end of this id's last touch.
            (Some(index), TouchPhase::Down) => {
                let old = self.on_screen.remove(index);
                events.push(Event::Touch(old.number, TouchPhase::Cancel, old.position));
                self.land(id, position, events);
            }
            (Some(index), TouchPhase::Move) => self.on_screen[index].slide(position, events),
            // The player did not move it there, so the position that comes with a cancel is not used.
            (Some(index), TouchPhase::Cancel) => {
                let finger = self.on_screen.remove(index);
                events.push(Event::Touch(finger.number, phase, finger.position));
            }
            (Some(index), TouchPhase::Up) => {
                events.push(Event::Touch(self.on_screen.remove(index).number, phase, position));
            }
        }
    }

    /// For when the game has been told that all are gone, and the system may never say so.
    pub fn forget(&mut self) {
        self.on_screen.clear();
    }

    fn land(&mut self, id: u64, position: Vec2, events: &mut Vec<Event>) {
        let is_free = |&number: &u8| self.on_screen.iter().all(|finger| finger.number != number);
        let Some(number) = (0..=u8::MAX).find(is_free) else { return };
        self.on_screen.push(Finger { id, number, position });
        events.push(Event::Touch(number, TouchPhase::Down, position));
    }
}

impl Finger {
    fn slide(&mut self, position: Vec2, events: &mut Vec<Event>) {
        // A change of pressure comes as a move too.
        if std::mem::replace(&mut self.position, position) == position {
            return;
        }
        let mut last_moves = events.iter_mut().rev().map_while(|event| match event {
            Event::Touch(number, TouchPhase::Move, position) => Some((*number, position)),
            _ => None,
        });
        match last_moves.find(|(number, _)| *number == self.number) {
            Some((_, earlier)) => *earlier = position,
            None => events.push(Event::Touch(self.number, TouchPhase::Move, position)),
        }
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Cancel, Down, Move, Up};

    use super::*;

    /// Each step is a finger, what it did and its x.
    fn assert_reports(steps: &[(u64, TouchPhase, f32)], expected: &[(u8, TouchPhase, f32)]) {
        let (mut fingers, mut events) = (Fingers::default(), Vec::new());
        for &(id, phase, x) in steps {
            fingers.report(id, phase, Vec2::X * x, &mut events);
        }
        let expected = expected.iter().map(|&(number, phase, x)| Event::Touch(number, phase, Vec2::X * x));
        assert_eq!(events, expected.collect::<Vec<_>>());
    }

    #[test]
    fn a_new_finger_takes_the_lowest_free_number() {
        assert_reports(
            &[(900, Down, 1.0), (u64::MAX, Down, 2.0), (900, Up, 3.0), (7, Down, 4.0), (8, Down, 5.0)],
            &[(0, Down, 1.0), (1, Down, 2.0), (0, Up, 3.0), (0, Down, 4.0), (2, Down, 5.0)],
        );
    }

    #[test]
    fn moves_are_joined_but_not_across_other_events() {
        let before = [(5, Down, 0.0), (6, Down, 0.0), (5, Move, 1.0), (6, Move, 2.0), (5, Move, 3.0)];
        let after = [(6, Up, 2.0), (5, Move, 3.0), (7, Down, 0.0), (5, Move, 4.0)];
        let joined = [(0, Down, 0.0), (1, Down, 0.0), (0, Move, 3.0), (1, Move, 2.0)];
        assert_reports(
            &[&before[..], &after].concat(),
            &[&joined[..], &[(1, Up, 2.0), (1, Down, 0.0), (0, Move, 4.0)]].concat(),
        );
    }

    #[test]
    fn hovering_is_ignored_and_a_finger_is_cancelled_where_it_was() {
        assert_reports(
            &[(1, Move, 9.0), (1, Up, 9.0), (1, Down, 1.0), (1, Down, 2.0), (1, Cancel, 0.0)],
            &[(0, Down, 1.0), (0, Cancel, 1.0), (0, Down, 2.0), (0, Cancel, 2.0)],
        );
    }
}
