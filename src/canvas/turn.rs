//! A quick cosine and sine for drawing, with the same bits on every platform.

use std::f32::consts::FRAC_2_PI;

use glam::{Vec2, Vec4, Vec4Swizzles};

/// Past this many radians, taking away whole quarter turns in `f32` would lose precision.
const QUICK_RANGE: f32 = 8192.0;

/// A quarter turn as a sum. The first parts have so few bits that their multiples are exact.
const QUARTER: [f32; 3] = [1.570_312_5, 4.837_513e-4, 7.549_79e-8];

/// Adding this leaves a float no bits for a fraction, and its nearest whole number in the lowest ones.
pub(super) const ROUNDER: f32 = 12_582_912.0;

/// The Taylor series of the cosine, and of the sine over its angle, from the highest power down.
const SERIES: [Vec4; 5] = [
    Vec4::new(1.0 / 40_320.0, 1.0 / 362_880.0, 0.0, 0.0),
    Vec4::new(-1.0 / 720.0, -1.0 / 5040.0, 0.0, 0.0),
    Vec4::new(1.0 / 24.0, 1.0 / 120.0, 0.0, 0.0),
    Vec4::new(-1.0 / 2.0, -1.0 / 6.0, 0.0, 0.0),
    Vec4::new(1.0, 1.0, 0.0, 0.0),
];

/// What the cosine and the sine each add to the result, after 0 to 3 quarter turns.
const QUADRANTS: [Vec4; 4] = [
    Vec4::new(1.0, 0.0, 0.0, 1.0),
    Vec4::new(0.0, 1.0, -1.0, 0.0),
    Vec4::new(-1.0, 0.0, 0.0, -1.0),
    Vec4::new(0.0, -1.0, 1.0, 0.0),
];

/// The cosine and sine of an angle, each within 2e-7.
#[inline(always)]
pub(super) fn turn_of(radians: f32) -> Vec2 {
    let radians = if radians.abs() <= QUICK_RANGE { radians } else { without_whole_turns(radians) };
    let rounded = radians * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = radians - quarters * QUARTER[0] - quarters * QUARTER[1] - quarters * QUARTER[2];

    let square = rest * rest;
    let sums =
        (((SERIES[0] * square + SERIES[1]) * square + SERIES[2]) * square + SERIES[3]) * square + SERIES[4];
    let parts = sums.xxyy() * Vec4::new(1.0, 1.0, rest, rest) * QUADRANTS[rounded.to_bits() as usize % 4];
    (parts + parts.zwxy()).xy()
}

#[inline(always)]
fn without_whole_turns(radians: f32) -> f32 {
    let turns = f64::from(radians) / std::f64::consts::TAU;
    // Past the range of `i64` a float has no fraction left. An infinity becomes a NaN.
    let fraction = if turns.abs() < 1e18 { turns - turns as i64 as f64 } else { turns * 0.0 };
    (fraction * std::f64::consts::TAU) as f32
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
            assert!(error_at(step as f32 * 97.3) < 5e-7, "{step}");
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
