//! How a ball flies among the borders, the bricks and the bat.

use keyblit::{Random, Vec2};

use super::ball::{Ball, SPIN};
use super::court::{Court, Event};

/// A ball moves in steps no longer than this, far less than the thinnest thing that it can hit.
const MAX_STEP: f32 = 2.0;

impl Ball {
    /// Moves for one tick.
    pub fn fly(&mut self, court: &mut Court, random: &mut Random) {
        // The bat may speed the ball up in the middle of a tick, so each step is measured afresh.
        let mut time_left = 1.0_f32;
        while time_left > 0.0 {
            let time = time_left.min(MAX_STEP / self.velocity.abs().max_element());
            time_left -= time;
            for axis in [Vec2::X, Vec2::Y] {
                self.slide(axis, time, court, random);
            }
        }
    }

    /// Moves along one axis, unless that would put the ball inside something: then it bounces.
    fn slide(&mut self, axis: Vec2, time: f32, court: &mut Court, random: &mut Random) {
        let moved = Self { center: self.center + self.velocity * axis * time, ..*self };
        let (bounds, field) = (moved.bounds(), court.layout.field);
        if bounds.overlaps(court.bat_bounds()) {
            return self.bounce_off_bat(court);
        }
        if bounds.x < field.x || bounds.right() > field.right() || bounds.y < field.y {
            court.events.push(Event::Border);
        } else if let Some(cell) = court.nearest_brick_under(bounds) {
            court.strike(cell, random);
        } else {
            *self = moved;
            return;
        }
        self.velocity *= 1.0 - 2.0 * axis;
    }

    fn bounce_off_bat(&mut self, court: &mut Court) {
        court.events.push(Event::Bat);
        self.velocity.x = SPIN * (self.center.x - court.bat_x) / (court.bat_width / 2.0);
        // The lower half of the bat's end only knocks the ball aside.
        if self.velocity.y > 0.0 && self.center.y <= court.bat_bounds().center().y {
            court.count_return();
            self.velocity.y = -court.pace();
        }
    }
}
