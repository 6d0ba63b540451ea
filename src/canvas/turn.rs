//! A quick cosine and sine for drawing, with the same bits on every platform.

use std::f64::consts::TAU;

use glam::{Vec2, Vec4, Vec4Swizzles};

/// An angle is the nearest of this many steps of a turn, and a rest so small that four terms of a series do.
/// A longer series is slower, since each of its terms waits for the last.
const STEPS: usize = 128;
const STEP: f64 = TAU / STEPS as f64;

/// Past this many radians, the count of steps would be too large to round.
const QUICK_RANGE: f32 = 1e12;

/// Adding this leaves an `f64` no bits for a fraction, and its nearest whole number in the lowest ones.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// For each step, the Taylor series of the cosine and the sine around it, by powers of the rest in steps.
static SERIES: [[Vec4; 4]; STEPS] = {
    let mut table = [[Vec4::ZERO; 4]; STEPS];
    let mut step = 0;
    while step < STEPS {
        let (cos, sin) = (cosine_of_step(step), cosine_of_step(step + 3 * STEPS / 4));
        table[step] = [
            term(cos, sin, 1.0),
            term(-sin, cos, STEP),
            term(-cos, -sin, STEP * STEP / 2.0),
            term(sin, -cos, STEP * STEP * STEP / 6.0),
        ];
        step += 1;
    }
    table
};

const fn term(of_cosine: f64, of_sine: f64, factor: f64) -> Vec4 {
    Vec4::new((of_cosine * factor) as f32, (of_sine * factor) as f32, 0.0, 0.0)
}

/// Exact at quarter turns. `f64::cos` cannot run while compiling.
const fn cosine_of_step(step: usize) -> f64 {
    // The sine of the way to the nearest quarter turn at which the cosine is 0.
    let angle = ((step % STEPS).abs_diff(STEPS / 2) as f64 - (STEPS / 4) as f64) * STEP;
    let (mut sum, mut power) = (1.0, 25.0);
    while power > 1.0 {
        sum = 1.0 - sum * angle * angle / (power * (power - 1.0));
        power -= 2.0;
    }
    angle * sum
}

/// The cosine and sine of an angle, each within 2e-7 for up to ten million radians.
#[inline(always)]
pub(super) fn turn_of(radians: f32) -> Vec2 {
    let radians = if radians.abs() <= QUICK_RANGE { radians } else { without_whole_turns(radians) };
    let steps = f64::from(radians) * (1.0 / STEP);
    let rounded = steps + ROUNDER;
    let rest = Vec4::splat((steps - (rounded - ROUNDER)) as f32);

    let [constant, linear, square, cube] = SERIES[rounded.to_bits() as usize % STEPS];
    (constant + linear * rest + (square + cube * rest) * (rest * rest)).xy()
}

#[inline(always)]
fn without_whole_turns(radians: f32) -> f32 {
    let turns = f64::from(radians) / TAU;
    // Past the range of `i64` a float has no fraction left. An infinity becomes a NaN.
    let fraction = if turns.abs() < 1e18 { turns - turns as i64 as f64 } else { turns * 0.0 };
    (fraction * TAU) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_at(radians: f32) -> f64 {
        let (turn, (sin, cos)) = (turn_of(radians), f64::from(radians).sin_cos());
        (f64::from(turn.x) - cos).abs().max((f64::from(turn.y) - sin).abs())
    }

    #[test]
    fn it_agrees_with_the_standard_library() {
        for step in -200_000..200_000 {
            assert!(error_at(step as f32 * 1e-4) < 2e-7, "{step}");
            assert!(error_at(step as f32 * 0.04) < 2e-7, "{step}");
            assert!(error_at(step as f32 * 97.3) < 2e-7, "{step}");
        }
    }

    #[test]
    fn quarter_turns_are_as_near_as_their_angles() {
        for quarters in -8..8 {
            let radians = quarters as f32 * std::f32::consts::FRAC_PI_2;
            assert!(error_at(radians) < 1e-11, "{quarters}");
        }
    }

    #[test]
    fn no_angle_gives_more_than_a_turn() {
        assert!((turn_of(f32::MAX).length() - 1.0).abs() < 1e-6);
        assert!(turn_of(f32::INFINITY).is_nan() && turn_of(f32::NAN).is_nan());
    }
}
