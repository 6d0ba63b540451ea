use std::fmt;

/// An 8-bit sRGB colour with straight alpha. Opaque colours reach the picture as these same bytes.
///
/// ```
/// # use keyblit::Color;
/// assert_eq!(Color::hex(0xff8000), Color::rgb(255, 128, 0));
/// ```
#[doc(alias("colour"))]
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Black with alpha 0.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// (0, 0, 0).
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// (128, 128, 128).
    pub const GRAY: Self = Self::rgb(128, 128, 128);
    /// (255, 255, 255).
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// (255, 0, 0).
    pub const RED: Self = Self::rgb(255, 0, 0);
    /// (0, 255, 0).
    pub const GREEN: Self = Self::rgb(0, 255, 0);
    /// (0, 0, 255).
    pub const BLUE: Self = Self::rgb(0, 0, 255);
    /// (255, 255, 0).
    pub const YELLOW: Self = Self::rgb(255, 255, 0);
    /// (0, 255, 255).
    pub const CYAN: Self = Self::rgb(0, 255, 255);
    /// (255, 0, 255), the traditional colour key.
    pub const MAGENTA: Self = Self::rgb(255, 0, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with straight alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// An opaque colour by its hue in degrees, where red is 0, green 120 and blue 240, and its saturation and
    /// value from 0 to 1. The hue wraps around, and the others stop at their ends.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let sixths = if hue.is_finite() { hue.rem_euclid(360.0) / 60.0 } else { 0.0 };
        let (saturation, value) = (saturation.clamp(0.0, 1.0), value.clamp(0.0, 1.0));
        let [r, g, b] = [5.0, 3.0, 1.0].map(|start: f32| {
            let place = (start + sixths) % 6.0;
            let lack = place.min(4.0 - place).clamp(0.0, 1.0);
            (255.0 * value * (1.0 - saturation * lack) + 0.5) as u8
        });
        Self::rgb(r, g, b)
    }

    /// The hue, saturation and value that [`hsv`](Self::hsv) takes. A grey has the hue 0.
    pub fn to_hsv(self) -> (f32, f32, f32) {
        let [r, g, b] = [self.r, self.g, self.b].map(f32::from);
        let most = r.max(g).max(b);
        let spread = most - r.min(g).min(b);
        if spread == 0.0 {
            return (0.0, 0.0, most / 255.0);
        }
        let (nearest, lean) = match most {
            _ if most == r => (0.0, g - b),
            _ if most == g => (120.0, b - r),
            _ => (240.0, r - g),
        };
        ((nearest + 60.0 * lean / spread).rem_euclid(360.0), spread / most, most / 255.0)
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[must_use]
    #[inline]
    pub fn with_opacity(self, opacity: f32) -> Self {
        Self { a: (f32::from(self.a) * opacity.clamp(0.0, 1.0) + 0.5) as u8, ..self }
    }

    /// The colour `amount` of the way, from 0 to 1, to `other`, channel by channel.
    #[must_use]
    pub fn lerp(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        self.combine(other, |from, to| {
            (f32::from(from) * (1.0 - amount) + f32::from(to) * amount + 0.5) as u8
        })
    }

    /// The product of two tints.
    pub(crate) fn multiply(self, other: Self) -> Self {
        self.combine(other, product)
    }

    pub(crate) fn same_rgb(self, other: Self) -> bool {
        (self.r, self.g, self.b) == (other.r, other.g, other.b)
    }

    fn combine(self, other: Self, channel: impl Fn(u8, u8) -> u8) -> Self {
        Self {
            r: channel(self.r, other.r),
            g: channel(self.g, other.g),
            b: channel(self.b, other.b),
            a: channel(self.a, other.a),
        }
    }
}

/// The product of two channels, each of which stands for 0 to 1.
#[inline]
pub(crate) fn product(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "rgba({}, {}, {}, {})", self.r, self.g, self.b, self.a)
    }
}
