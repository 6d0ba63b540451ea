//! The members of the file that are read. Any others may hold anything.

use std::fmt;
use std::marker::PhantomData;

use glam::Vec2;
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::base::Rect;

#[derive(Deserialize)]
pub(super) struct Document {
    pub frames: Option<Entries<Frame>>,
    /// TexturePacker's form for Phaser 3 has these in place of `frames`.
    #[serde(default, deserialize_with = "or_default")]
    pub textures: Vec<Page>,
    #[serde(default, deserialize_with = "or_default")]
    pub meta: Meta,
    /// TexturePacker's lists of frame names.
    pub animations: Option<Entries<Vec<String>>>,
}

/// One packed image, and the frames in it.
#[derive(Deserialize)]
pub(super) struct Page {
    pub image: Option<String>,
    pub frames: Option<Entries<Frame>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub filename: Option<String>,
    /// The corner in the packed image, and the size when upright.
    pub frame: Bounds,
    /// Packed a quarter turn clockwise.
    #[serde(default, deserialize_with = "or_default")]
    pub rotated: bool,
    /// What was kept of the untrimmed frame.
    pub sprite_source_size: Option<Bounds>,
    pub source_size: Option<Size>,
    /// In milliseconds. Scripts that convert a frame rate write fractions.
    #[serde(default, deserialize_with = "or_default")]
    pub duration: f64,
    /// As fractions of the untrimmed size. The exporter chooses which of the two to write.
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Meta {
    pub image: Option<String>,
    #[serde(rename = "frameTags", deserialize_with = "or_default")]
    pub frame_tags: Vec<FrameTag>,
    #[serde(deserialize_with = "or_default")]
    pub slices: Vec<Slice>,
    /// The other sheets that TexturePacker spread the frames over.
    #[serde(deserialize_with = "or_default")]
    pub related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct FrameTag {
    pub name: String,
    #[serde(deserialize_with = "whole")]
    pub from: usize,
    #[serde(deserialize_with = "whole")]
    pub to: usize,
    pub direction: Option<String>,
    pub repeat: Option<Whole>,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    /// Aseprite leaves out an empty list.
    #[serde(default, deserialize_with = "or_default")]
    pub keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
pub(super) struct SliceKey {
    #[serde(default, deserialize_with = "whole")]
    pub frame: usize,
    pub bounds: Bounds,
    pub center: Option<Bounds>,
    pub pivot: Option<Point>,
}

/// Fractions occur in sheets that were scaled on export.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct Bounds {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub w: f32,
    pub h: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Bounds {
    pub fn to_rect(self) -> Rect {
        Rect::new(self.x, self.y, self.w, self.h)
    }
}

impl Point {
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

/// Scripts write `null` for what they have none of.
fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

fn whole<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    Whole::deserialize(deserializer).map(|Whole(number)| number as usize)
}

/// Aseprite writes some whole numbers as strings, and scripts write them as `1.0`.
#[derive(Clone, Copy)]
pub(super) struct Whole(pub u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WholeVisitor)
    }
}

struct WholeVisitor;

impl Visitor<'_> for WholeVisitor {
    type Value = Whole;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number of 0 or more")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Whole, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Whole, E> {
        match number >= 0.0 && number.fract() == 0.0 {
            true => Ok(Whole(number as u32)),
            false => Err(E::invalid_value(Unexpected::Float(number), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Whole, E> {
        let number = text.trim().parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))?;
        self.visit_f64(number)
    }
}

/// The members of an object, in order and with repeated keys, or those of an array under empty keys.
pub(super) struct Entries<T>(pub Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let values = std::iter::from_fn(|| array.next_element().transpose());
        values.map(|value| Ok((String::new(), value?))).collect::<Result<_, _>>().map(Entries)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
    }
}
