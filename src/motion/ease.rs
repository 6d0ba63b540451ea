use std::f32::consts::{FRAC_PI_2, TAU};

use crate::base::portable;

/// It makes `Back` go a tenth beyond its range.
const OVERSHOOT: f32 = 1.70158;

/// The usual easing curves. `In` starts slowly, `Out` ends slowly, and `InOut` does both.
///
/// ```
/// assert_eq!(keyblit::motion::Ease::InQuad.at(0.5), 0.25);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ease {
    /// At an even speed.
    #[default]
    Linear,
    /// Starts slowly, as t².
    InQuad,
    /// Ends slowly, as t².
    OutQuad,
    /// Starts and ends slowly, as t².
    InOutQuad,
    /// Starts slowly, as t³.
    InCubic,
    /// Ends slowly, as t³.
    OutCubic,
    /// Starts and ends slowly, as t³.
    InOutCubic,
    /// Starts slowly, as t⁴.
    InQuart,
    /// Ends slowly, as t⁴.
    OutQuart,
    /// Starts and ends slowly, as t⁴.
    InOutQuart,
    /// Starts slowly, as t⁵.
    InQuint,
    /// Ends slowly, as t⁵.
    OutQuint,
    /// Starts and ends slowly, as t⁵.
    InOutQuint,
    /// Starts slowly, as a quarter of a sine wave.
    InSine,
    /// Ends slowly, as a quarter of a sine wave.
    OutSine,
    /// Starts and ends slowly, as a quarter of a sine wave.
    InOutSine,
    /// Starts slowly, as an exponential.
    InExpo,
    /// Ends slowly, as an exponential.
    OutExpo,
    /// Starts and ends slowly, as an exponential.
    InOutExpo,
    /// Starts slowly, as a quarter of a circle.
    InCirc,
    /// Ends slowly, as a quarter of a circle.
    OutCirc,
    /// Starts and ends slowly, as a quarter of a circle.
    InOutCirc,
    /// Backs up before it starts.
    InBack,
    /// Overshoots and comes back.
    OutBack,
    /// Backs up, and then overshoots.
    InOutBack,
    /// Winds up like a spring.
    InElastic,
    /// Swings about its end like a spring.
    OutElastic,
    /// Swings at both ends.
    InOutElastic,
    /// Bounces off its start.
    InBounce,
    /// Bounces on its end like a ball.
    OutBounce,
    /// Bounces at both ends.
    InOutBounce,
}

impl Ease {
    /// Every curve, in the order of the list above.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self::Linear,
        Self::InQuad, Self::OutQuad, Self::InOutQuad,
        Self::InCubic, Self::OutCubic, Self::InOutCubic,
        Self::InQuart, Self::OutQuart, Self::InOutQuart,
        Self::InQuint, Self::OutQuint, Self::InOutQuint,
        Self::InSine, Self::OutSine, Self::InOutSine,
        Self::InExpo, Self::OutExpo, Self::InOutExpo,
        Self::InCirc, Self::OutCirc, Self::InOutCirc,
        Self::InBack, Self::OutBack, Self::InOutBack,
        Self::InElastic, Self::OutElastic, Self::InOutElastic,
        Self::InBounce, Self::OutBounce, Self::InOutBounce,
    ];

    /// The eased progress at time `t`, from 0 to 1. Up to 0 it is exactly 0, and from 1 on exactly 1. In
    /// between, `Back` and `Elastic` overshoot that range.
    pub fn at(self, t: f32) -> f32 {
        if t.is_nan() || t <= 0.0 {
            return 0.0;
        }
        if t >= 1.0 {
            return 1.0;
        }
        match self {
            Self::Linear => t,
            Self::InQuad => quad(t),
            Self::OutQuad => out(t, quad),
            Self::InOutQuad => in_out(t, quad),
            Self::InCubic => cubic(t),
            Self::OutCubic => out(t, cubic),
            Self::InOutCubic => in_out(t, cubic),
            Self::InQuart => quart(t),
            Self::OutQuart => out(t, quart),
            Self::InOutQuart => in_out(t, quart),
            Self::InQuint => quint(t),
            Self::OutQuint => out(t, quint),
            Self::InOutQuint => in_out(t, quint),
            Self::InSine => sine(t),
            Self::OutSine => out(t, sine),
            Self::InOutSine => in_out(t, sine),
            Self::InExpo => expo(t),
            Self::OutExpo => out(t, expo),
            Self::InOutExpo => in_out(t, expo),
            Self::InCirc => circ(t),
            Self::OutCirc => out(t, circ),
            Self::InOutCirc => in_out(t, circ),
            Self::InBack => back(t, OVERSHOOT),
            Self::OutBack => out(t, |t| back(t, OVERSHOOT)),
            Self::InOutBack => in_out(t, |t| back(t, 1.525 * OVERSHOOT)),
            Self::InElastic => elastic(t, 0.3),
            Self::OutElastic => out(t, |t| elastic(t, 0.3)),
            Self::InOutElastic => in_out(t, |t| elastic(t, 0.45)),
            Self::InBounce => bounce(t),
            Self::OutBounce => out(t, bounce),
            Self::InOutBounce => in_out(t, bounce),
        }
    }
}

fn out(t: f32, curve: fn(f32) -> f32) -> f32 {
    1.0 - curve(1.0 - t)
}

fn in_out(t: f32, curve: fn(f32) -> f32) -> f32 {
    if t < 0.5 { curve(2.0 * t) / 2.0 } else { 1.0 - curve(2.0 - 2.0 * t) / 2.0 }
}

// Powers are products, since `powi` may round differently from one platform to the next.
fn quad(t: f32) -> f32 {
    t * t
}

fn cubic(t: f32) -> f32 {
    quad(t) * t
}

fn quart(t: f32) -> f32 {
    cubic(t) * t
}

fn quint(t: f32) -> f32 {
    quart(t) * t
}

fn sine(t: f32) -> f32 {
    1.0 - portable::cos(t * FRAC_PI_2)
}

fn expo(t: f32) -> f32 {
    portable::powf(2.0, 10.0 * t - 10.0)
}

fn circ(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn back(t: f32, overshoot: f32) -> f32 {
    t * t * ((overshoot + 1.0) * t - overshoot)
}

fn elastic(t: f32, period: f32) -> f32 {
    expo(t) * portable::cos((1.0 - t) * TAU / period)
}

/// Four parabolas, each half as wide as the next, and a quarter as high.
fn bounce(t: f32) -> f32 {
    let time = 2.75 * (1.0 - t);
    let (top, height) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 0.25),
        ..2.5 => (2.25, 0.0625),
        _ => (2.625, 0.015625),
    };
    height - quad(time - top)
}
