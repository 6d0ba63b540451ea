//! The colours of emoji, and the ways of combining them, from W3C's Compositing and Blending.
//!
//! A colour here is premultiplied sRGB from 0 to 1, with its alpha in `w`.

use glam::{UVec2, Vec2, Vec3, Vec4};
use skrifa::font::glyph::color::CompositeMode as Mode;

use crate::art::Image;
use crate::art::font::glyph::GlyphImage;
use crate::art::font::vector::Finish;
use crate::base::Color;

pub(super) fn premultiplied(color: Color) -> Vec4 {
    let [r, g, b, a] = [color.r, color.g, color.b, color.a].map(|level| f32::from(level) / 255.0);
    Vec4::new(r, g, b, 1.0) * a
}

/// An emoji from its colours, row by row, with the border or the hard edge that `finish` asks for.
pub(super) fn to_glyph(colors: &[Vec4], size: UVec2, offset: Vec2, finish: Finish) -> Option<GlyphImage> {
    let border = finish.border() as u32;
    let color = |x: i32, y: i32| {
        let at = UVec2::new(x as u32, y as u32).wrapping_sub(UVec2::splat(border));
        if at.cmpge(size).any() {
            return Color::TRANSPARENT;
        }
        let color = colors[(at.y * size.x + at.x) as usize];
        let alpha = if finish == Finish::Crisp { color.w.round() } else { color.w };
        let [r, g, b, a] = straight(color).extend(alpha).to_array().map(|level| (level * 255.0 + 0.5) as u8);
        Color::rgba(r, g, b, a)
    };
    let image = Image::from_fn(size.x + 2 * border, size.y + 2 * border, color).ok()?;
    Some(GlyphImage { is_emoji: true, ..GlyphImage::new(image, offset - border as f32) })
}

pub(super) fn composite(mode: Mode, source: Vec4, backdrop: Vec4) -> Vec4 {
    let (sa, ba) = (source.w, backdrop.w);
    let (of_source, of_backdrop) = match mode {
        Mode::Clear => (0.0, 0.0),
        Mode::Src => (1.0, 0.0),
        Mode::Dest => (0.0, 1.0),
        Mode::SrcOver => (1.0, 1.0 - sa),
        Mode::DestOver => (1.0 - ba, 1.0),
        Mode::SrcIn => (ba, 0.0),
        Mode::DestIn => (0.0, sa),
        Mode::SrcOut => (1.0 - ba, 0.0),
        Mode::DestOut => (0.0, 1.0 - sa),
        Mode::SrcAtop => (ba, 1.0 - sa),
        Mode::DestAtop => (1.0 - ba, sa),
        Mode::Xor => (1.0 - ba, 1.0 - sa),
        Mode::Plus => return (source + backdrop).min(Vec4::ONE),
        _ => {
            let blended = blend(mode, straight(source), straight(backdrop)).extend(1.0);
            return source * (1.0 - ba) + backdrop * (1.0 - sa) + blended * sa * ba;
        }
    };
    source * of_source + backdrop * of_backdrop
}

fn straight(color: Vec4) -> Vec3 {
    if color.w > 0.0 { (color.truncate() / color.w).min(Vec3::ONE) } else { Vec3::ZERO }
}

/// The colour where an opaque source `s` covers an opaque backdrop `b`.
fn blend(mode: Mode, s: Vec3, b: Vec3) -> Vec3 {
    let each =
        |channel: fn(f32, f32) -> f32| Vec3::new(channel(s.x, b.x), channel(s.y, b.y), channel(s.z, b.z));
    match mode {
        Mode::Multiply => s * b,
        Mode::Screen => s + b - s * b,
        Mode::Overlay => blend(Mode::HardLight, b, s),
        Mode::Darken => s.min(b),
        Mode::Lighten => s.max(b),
        Mode::ColorDodge => each(|s, b| if b <= 0.0 { 0.0 } else { (b / (1.0 - s)).min(1.0) }),
        Mode::ColorBurn => each(|s, b| if b >= 1.0 { 1.0 } else { 1.0 - ((1.0 - b) / s).min(1.0) }),
        Mode::HardLight => {
            each(|s, b| if s <= 0.5 { 2.0 * s * b } else { 1.0 - 2.0 * (1.0 - s) * (1.0 - b) })
        }
        Mode::SoftLight => each(soft_light),
        Mode::Difference => (s - b).abs(),
        Mode::Exclusion => s + b - 2.0 * s * b,
        Mode::HslHue => with_luminosity(with_saturation(s, saturation(b)), luminosity(b)),
        Mode::HslSaturation => with_luminosity(with_saturation(b, saturation(s)), luminosity(b)),
        Mode::HslColor => with_luminosity(s, luminosity(b)),
        Mode::HslLuminosity => with_luminosity(b, luminosity(s)),
        _ => s,
    }
}

fn soft_light(s: f32, b: f32) -> f32 {
    if s <= 0.5 {
        return b - (1.0 - 2.0 * s) * b * (1.0 - b);
    }
    let lightest = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    b + (2.0 * s - 1.0) * (lightest - b)
}

fn luminosity(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    let own = saturation(color);
    if own > 0.0 { (color - color.min_element()) * wanted / own } else { Vec3::ZERO }
}

fn with_luminosity(color: Vec3, wanted: f32) -> Vec3 {
    // The colour keeps as much of its distance from gray as fits between black and white.
    let tint = color - luminosity(color);
    let below = if tint.min_element() < -wanted { wanted / -tint.min_element() } else { 1.0 };
    let above = if tint.max_element() > 1.0 - wanted { (1.0 - wanted) / tint.max_element() } else { 1.0 };
    wanted + tint * below.min(above)
}
