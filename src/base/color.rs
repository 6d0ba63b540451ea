use std::fmt;

/// An 8-bit sRGB colour with straight alpha. Opaque colours reach the picture as these same bytes.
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
