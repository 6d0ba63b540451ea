//! Aseprite's blend modes. The formulas are those of the W3C's Compositing and Blending; the
//! rounding, and how a see-through backdrop weakens a mode, are Aseprite's, so that bytes agree.

use crate::base::Color;

#[derive(Clone, Copy)]
pub(super) enum Mode {
    Normal,
    /// From one channel of the backdrop and of the source, each 0 to 255.
    ByChannel(fn(i32, i32) -> i32),
    /// From the whole backdrop and source, with channels from 0 to 1.
    ByColor(fn(Rgb, Rgb) -> Rgb),
}

type Rgb = [f64; 3];

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub mode: Mode,
    pub opacity: u8,
}

impl Mode {
    pub fn from_number(number: u16) -> Option<Self> {
        Some(match number {
            0 => Self::Normal,
            1 => Self::ByChannel(times),
            2 => Self::ByChannel(screen),
            3 => Self::ByChannel(overlay),
            4 => Self::ByChannel(i32::min),
            5 => Self::ByChannel(i32::max),
            6 => Self::ByChannel(color_dodge),
            7 => Self::ByChannel(color_burn),
            8 => Self::ByChannel(hard_light),
            9 => Self::ByChannel(soft_light),
            10 => Self::ByChannel(|below, above| (below - above).abs()),
            11 => Self::ByChannel(exclusion),
            12 => Self::ByColor(hue),
            13 => Self::ByColor(saturation),
            14 => Self::ByColor(|below, above| with_luminosity(above, luminosity(below))),
            15 => Self::ByColor(|below, above| with_luminosity(below, luminosity(above))),
            16 => Self::ByChannel(|below, above| (below + above).min(255)),
            17 => Self::ByChannel(|below, above| (below - above).max(0)),
            18 => Self::ByChannel(divide),
            _ => return None,
        })
    }
}

impl Paint {
    #[inline]
    pub fn over(self, below: Color, above: Color) -> Color {
        let alpha = times(above.a.into(), self.opacity.into());
        if alpha == 0 {
            return below;
        }
        if below.a == 0 || (alpha == 255 && matches!(self.mode, Mode::Normal)) {
            return Color { a: alpha as u8, ..above };
        }
        let (below_alpha, below, above) = (i32::from(below.a), channels(below), channels(above));
        let total = alpha + below_alpha - times(below_alpha, alpha);
        let cover = |color| each(below, color, |from, to| from + (to - from) * alpha / total);
        let weaken = |blended| {
            let towards = |color, amount| each(color, blended, |from, to| from + times(to - from, amount));
            towards(towards(cover(above), below_alpha), times(below_alpha, alpha))
        };
        let [r, g, b] = match self.mode {
            Mode::Normal => cover(above),
            Mode::ByChannel(blend) => weaken(cover(each(below, above, blend))),
            Mode::ByColor(blend) => {
                let blended = blend(below.map(unit), above.map(unit));
                weaken(cover(blended.map(|channel| (channel * 255.0) as i32)))
            }
        };
        Color::rgba(r as u8, g as u8, b as u8, total as u8)
    }
}

fn channels(color: Color) -> [i32; 3] {
    [color.r.into(), color.g.into(), color.b.into()]
}

fn each(a: [i32; 3], b: [i32; 3], combine: impl Fn(i32, i32) -> i32) -> [i32; 3] {
    [combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2])]
}

fn unit(channel: i32) -> f64 {
    f64::from(channel) / 255.0
}

/// `a * b / 255`, rounded by shifts, which for a negative product is not quite to the nearest.
#[inline]
pub(super) fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(below: i32, above: i32) -> i32 {
    match below {
        0 => 0,
        _ if below >= above => 255,
        _ => (below * 255 + above / 2) / above,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn exclusion(below: i32, above: i32) -> i32 {
    below + above - 2 * times(below, above)
}

fn color_dodge(below: i32, above: i32) -> i32 {
    divide(below, 255 - above)
}

fn color_burn(below: i32, above: i32) -> i32 {
    255 - divide(255 - below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { times(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn overlay(below: i32, above: i32) -> i32 {
    hard_light(above, below)
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (unit(below), unit(above));
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if above <= 0.5 { below * (1.0 - below) } else { lightest - below };
    ((below + (2.0 * above - 1.0) * reach) * 255.0 + 0.5) as i32
}

fn hue(below: Rgb, above: Rgb) -> Rgb {
    with_luminosity(with_spread(above, spread(below)), luminosity(below))
}

fn saturation(below: Rgb, above: Rgb) -> Rgb {
    with_luminosity(with_spread(below, spread(above)), luminosity(below))
}

fn luminosity([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn spread(color: Rgb) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn with_luminosity(color: Rgb, wanted: f64) -> Rgb {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|channel| channel + shift);
    let (gray, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|channel| gray + (channel - gray) * gray / (gray - least));
    }
    if most > 1.0 {
        color = color.map(|channel| gray + (channel - gray) * (1.0 - gray) / (most - gray));
    }
    color
}

/// Where channels tie, Aseprite ranks one of them twice and leaves another as it was. Its exports
/// show that, so the ranks are found as it finds them, and not by sorting.
fn with_spread(mut color: Rgb, wanted: f64) -> Rgb {
    let [r, g, b] = color;
    let least = if r < g.min(b) { 0 } else { 2 - usize::from(g < b) };
    let most = if r > g.max(b) { 0 } else { 2 - usize::from(g > b) };
    let middle = match (r > g, g > b) {
        (true, true) | (false, false) => 1,
        (true, false) if r > b => 2,
        (false, true) if b > r => 2,
        _ => 0,
    };
    let range = color[most] - color[least];
    color[middle] = if range > 0.0 { (color[middle] - color[least]) * wanted / range } else { 0.0 };
    color[most] = if range > 0.0 { wanted } else { 0.0 };
    color[least] = 0.0;
    color
}
