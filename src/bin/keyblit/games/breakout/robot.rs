//! The bat that plays itself in the intro.

use keyblit::Random;

use super::ball::Ball;
use super::court::{Court, Event};
use super::layout::BALL_RADIUS;

/// In pixels a tick. The robot goes faster only when it would otherwise miss.
const EASY_SPEED: f32 = 7.0;

#[derive(Clone, Debug, Default)]
pub struct Robot {
    /// Where on the bat it means to take the next ball, from -1 at the left end to 1 at the right.
    aim: f32,
}

impl Robot {
    /// Where the bat should be in the next tick. While the ball is wholly over the bat, that is where it is.
    pub fn steer(&mut self, court: &Court, random: &mut Random) -> f32 {
        if court.events.contains(&Event::Bat) {
            // A new angle each time keeps the ball out of ruts, and a dead centre hit would be one.
            self.aim = random.float(0.15..1.0) * if random.chance(0.5) { -1.0 } else { 1.0 };
        }
        let reach = court.bat_width / 2.0 - BALL_RADIUS;
        // The intro drops no gifts, so there is only one ball.
        let (Ball { center: ball, velocity, .. }, bat) = (court.balls[0], court.bat_x);
        if (ball.x - bat).abs() <= reach {
            return bat;
        }
        let (target, speed) = if velocity.y < 0.0 {
            (bat.clamp(ball.x - reach, ball.x + reach), EASY_SPEED)
        } else {
            let ticks = (court.layout.bat_top - BALL_RADIUS - ball.y) / velocity.y;
            let landing = between_borders(court, ball.x + velocity.x * ticks);
            let shortfall = (landing - bat).abs() - reach;
            (landing - self.aim * reach, EASY_SPEED.max(shortfall / ticks.floor().max(1.0)))
        };
        target.clamp(bat - speed, bat + speed)
    }
}

/// Where a ball that would reach `x` in open space gets to by bouncing off the side borders.
fn between_borders(court: &Court, x: f32) -> f32 {
    let room = court.layout.field.grown(-BALL_RADIUS);
    room.right() - ((x - room.x).rem_euclid(2.0 * room.width) - room.width).abs()
}
