//! Sine, cosine and their kin, with the same bits on every platform.
//!
//! Those of `f32` and glam come from the system, and differ in the last bit between Linux, Windows and
//! browsers. Where such a result decides the play, a replay made on one drifts apart on another. So use these
//! in `update`. Arithmetic, `sqrt`, rounding and `Vec2::length` agree everywhere, and `draw` needs no care.
//!
//! ```
//! use keyblit::{Vec2, portable};
//!
//! let aim = portable::to_angle(Vec2::new(30.0, 40.0));
//! let velocity = 5.0 * portable::from_angle(aim);
//! assert!(velocity.distance(Vec2::new(3.0, 4.0)) < 1e-5);
//! ```

use glam::Vec2;

/// The sine.
pub fn sin(radians: f32) -> f32 {
    libm::sinf(radians)
}

/// The cosine.
pub fn cos(radians: f32) -> f32 {
    libm::cosf(radians)
}

/// The tangent.
pub fn tan(radians: f32) -> f32 {
    libm::tanf(radians)
}

/// The angle with this sine, from -π/2 to π/2.
pub fn asin(sine: f32) -> f32 {
    libm::asinf(sine)
}

/// The angle with this cosine, from 0 to π.
pub fn acos(cosine: f32) -> f32 {
    libm::acosf(cosine)
}

/// The angle with this tangent, from -π/2 to π/2.
pub fn atan(tangent: f32) -> f32 {
    libm::atanf(tangent)
}

/// The angle of the point (x, y), from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e to this power.
pub fn exp(power: f32) -> f32 {
    libm::expf(power)
}

/// The natural logarithm.
pub fn ln(number: f32) -> f32 {
    libm::logf(number)
}

/// `base` to this power.
pub fn powf(base: f32, power: f32) -> f32 {
    libm::powf(base, power)
}

/// The direction of length 1 at this angle, clockwise from the right. Its `rotate` turns another vector by that.
pub fn from_angle(radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    Vec2::new(cos, sin)
}

/// The angle of a direction, clockwise from the right and from -π to π.
pub fn to_angle(direction: Vec2) -> f32 {
    atan2(direction.y, direction.x)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;
    use crate::base::Random;

    /// Checks that `ours` is close to `exact`, and returns a checksum of its results.
    fn checksum(range: Range<f32>, ours: impl Fn(f32) -> f32, exact: impl Fn(f64) -> f64) -> u32 {
        let (mut random, mut sum) = (Random::new(1), crc32fast::Hasher::new());
        for _ in 0..20_000 {
            let input = random.float(range.clone());
            let (result, exact) = (ours(input), exact(input.into()));
            assert!(
                (f64::from(result) - exact).abs() <= exact.abs() * 2.5e-7,
                "{input} gives {result}, not {exact}"
            );
            sum.update(&result.to_le_bytes());
        }
        sum.finalize()
    }

    /// Replays depend on every bit. If a new libm changes one, keep the old libm.
    #[test]
    fn results_are_accurate_and_never_change() {
        let checksums = [
            checksum(-99.0..99.0, sin, f64::sin),
            checksum(-99.0..99.0, cos, f64::cos),
            checksum(-99.0..99.0, tan, f64::tan),
            checksum(-1.0..1.0, asin, f64::asin),
            checksum(-1.0..1.0, acos, f64::acos),
            checksum(-9.0..9.0, atan, f64::atan),
            checksum(-9.0..9.0, |x| atan2(-3.0, x), |x| (-3.0_f64).atan2(x)),
            checksum(-9.0..9.0, exp, f64::exp),
            checksum(0.01..99.0, ln, f64::ln),
            checksum(-9.0..9.0, |power| powf(1.75, power), |power| 1.75_f64.powf(power)),
            checksum(-99.0..99.0, |radians| from_angle(radians).x, f64::cos),
            checksum(-99.0..99.0, |radians| from_angle(radians).y, f64::sin),
            checksum(-9.0..9.0, |y| to_angle(Vec2::new(-2.0, y)), |y| y.atan2(-2.0)),
        ];
        let expected = [
            0x67d321a0, 0x9ca6fd23, 0x1bd554d4, 0x6538b00e, 0x420be1fa, 0x73c55202, 0x9d8788ae, 0xba936a4f,
            0x473d60c8, 0x03983b51, 0x9ca6fd23, 0x67d321a0, 0x2a7b2a45,
        ];
        assert_eq!(checksums, expected);
    }
}
