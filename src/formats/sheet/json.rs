//! The JSON that Aseprite and TexturePacker write beside a packed image.

use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::check_total_pixels;
use crate::art::animation::sheet::{SliceTrack, Tag};
use crate::art::image::checked_size;
use crate::art::{Image, Playback, Repeat, SheetFrame, SheetSlice, SpriteSheet};
use crate::base::{Context, Files, Rect, Result, bail};

#[derive(Deserialize)]
struct Sheet {
    frames: Option<Entries<Frame>>,
    /// TexturePacker's form for Phaser 3 has these in place of `frames`.
    #[serde(default)]
    textures: Vec<Page>,
    #[serde(default)]
    meta: Meta,
    /// TexturePacker's lists of frame names.
    animations: Option<Entries<Vec<String>>>,
}

/// One packed image, and the frames in it.
#[derive(Deserialize)]
struct Page {
    image: Option<String>,
    frames: Entries<Frame>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    filename: Option<String>,
    /// The corner in the packed image, and the size when upright.
    frame: Bounds,
    /// Packed a quarter turn clockwise.
    #[serde(default)]
    rotated: bool,
    /// What was kept of the untrimmed frame.
    sprite_source_size: Option<Bounds>,
    source_size: Option<Size>,
    /// In milliseconds. Scripts that convert a frame rate write fractions.
    #[serde(default)]
    duration: f64,
    /// As fractions of the untrimmed size. The exporter chooses which of the two to write.
    pivot: Option<Point>,
    anchor: Option<Point>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<FrameTag>,
    slices: Vec<Slice>,
}

#[derive(Deserialize)]
struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    direction: Option<String>,
    /// Aseprite writes this number as a string.
    repeat: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Slice {
    name: String,
    keys: Vec<SliceKey>,
}

#[derive(Deserialize)]
struct SliceKey {
    frame: usize,
    bounds: Bounds,
    center: Option<Bounds>,
    pivot: Option<Point>,
}

/// Fractions occur in sheets that were scaled on export.
#[derive(Clone, Copy, Deserialize)]
struct Bounds {
    x: f32,
    y: f32,
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

pub(super) fn sheet(text: &[u8], files: &Files, path: &Path) -> Result<SpriteSheet> {
    let Sheet { frames, textures, meta, animations } =
        serde_json::from_slice(text).context(|| "cannot read this JSON sprite sheet")?;
    let pages = frames.map_or(textures, |frames| vec![Page { image: meta.image, frames }]);
    let mut sheet = SpriteSheet::new(cut_out(&pages, files, path)?);
    let count = sheet.frames.len();
    sheet.tags = meta.frame_tags.into_iter().map(|tag| tag.to_tag(count)).collect::<Result<_>>()?;
    if let Some(Entries(lists)) = animations {
        sheet.tags.extend(listed_animations(lists, &sheet.frames)?);
    }
    sheet.slices = meta.slices.into_iter().map(Slice::into_track).collect();
    Ok(sheet)
}

fn cut_out(pages: &[Page], files: &Files, path: &Path) -> Result<Vec<SheetFrame>> {
    let place = |index: usize, name: &str| format!("frame {index} ({name:?})");
    let listed = pages.iter().flat_map(Page::named_frames).enumerate();
    let cuts = listed.map(|(index, (name, frame))| Cut::of(frame).context(|| place(index, name)));
    let cuts: Vec<Cut> = cuts.collect::<Result<_>>()?;
    if cuts.is_empty() {
        bail!("the sheet has no frames");
    }
    let copied = cuts.iter().filter(|cut| !cut.is_plain());
    check_total_pixels(copied.map(|cut| u64::from(cut.untrimmed.element_product())).sum())?;

    let (mut frames, mut packed_pixels) = (Vec::new(), 0);
    for page in pages {
        let packed = load_image(files, path, page.image.as_deref())?;
        packed_pixels += u64::from(packed.area.size.element_product());
        check_total_pixels(packed_pixels)?;
        for (name, frame) in page.named_frames() {
            let image = cuts[frames.len()].out_of(&packed).context(|| place(frames.len(), name))?;
            let origin = frame.pivot.or(frame.anchor).map_or(Vec2::ZERO, Point::to_vec2) * image.size();
            let time = Duration::from_nanos((frame.duration * 1e6).round() as u64);
            frames.push(SheetFrame { name: name.to_owned(), origin, ..SheetFrame::new(image, time) });
        }
    }
    Ok(frames)
}

impl Page {
    fn named_frames(&self) -> impl Iterator<Item = (&str, &Frame)> {
        self.frames.0.iter().map(|(key, frame)| (frame.filename.as_deref().unwrap_or(key), frame))
    }
}

fn load_image(files: &Files, sheet: &Path, reference: Option<&str>) -> Result<Image> {
    let Some(reference) = reference else {
        return files.load(sheet.with_extension("png")).context(|| "the sheet names no image");
    };
    // Aseprite used to write the whole path on the artist's machine, of which only the name is of use.
    let is_absolute = reference.starts_with(['/', '\\']) || reference.get(1..2) == Some(":");
    let name = reference.rsplit(['/', '\\']).next().filter(|_| is_absolute);
    let beside = name.map(|name| files.load(Files::resolve(sheet, name)));
    match beside {
        Some(beside) => beside.or_else(|error| files.load(Files::resolve(sheet, reference)).or(Err(error))),
        None => files.load(Files::resolve(sheet, reference)),
    }
}

fn listed_animations(lists: Vec<(String, Vec<String>)>, frames: &[SheetFrame]) -> Result<Vec<Tag>> {
    // Reversed, so that the first of two frames with one name is kept.
    let indices: HashMap<&str, usize> =
        frames.iter().map(SheetFrame::name).zip(0..frames.len()).rev().collect();
    let mut tags = Vec::new();
    for (name, frame_names) in lists {
        let mut runs = Vec::new();
        for frame in &frame_names {
            let Some(&index) = indices.get(frame.as_str()) else {
                bail!("the animation {name:?} lists the frame {frame:?}, which the sheet does not have");
            };
            runs.push(index..index + 1);
        }
        tags.push(Tag { name, runs, playback: Playback::Forward, repeat: Repeat::Forever });
    }
    Ok(tags)
}

/// How to get a frame back out of the packed image.
struct Cut {
    corner: UVec2,
    /// When upright.
    size: UVec2,
    rotated: bool,
    /// Where the packed pixels go in the untrimmed frame.
    offset: IVec2,
    untrimmed: UVec2,
}

impl Cut {
    fn of(frame: &Frame) -> Result<Self> {
        let Bounds { x, y, w, h } = frame.frame;
        let (mut corner, mut size) = (whole_pixels(x, y)?, whole_pixels(w, h)?);
        let kept = frame.sprite_source_size.unwrap_or(Bounds { x: 0.0, y: 0.0, w, h });
        // Aseprite's inner padding is counted in `frame` and nowhere else.
        let padding = size.saturating_sub(whole_pixels(kept.w, kept.h)?);
        if padding.x == padding.y && padding.x % 2 == 0 {
            (corner, size) = (corner + padding / 2, size - padding);
        }
        let untrimmed = frame.source_size.map_or(Ok(size), |Size { w, h }| whole_pixels(w, h))?;
        let offset = Vec2::new(kept.x, kept.y).round().as_ivec2();
        Ok(Self { corner, size, rotated: frame.rotated, offset, untrimmed })
    }

    /// Whether the frame can share the packed image's pixels.
    fn is_plain(&self) -> bool {
        !self.rotated && self.offset == IVec2::ZERO && self.size == self.untrimmed
    }

    fn out_of(&self, packed: &Image) -> Result<Image> {
        let size = if self.rotated { UVec2::new(self.size.y, self.size.x) } else { self.size };
        let (end, limit) = (self.corner + size, packed.area.size);
        if end.cmpgt(limit).any() {
            bail!("it reaches to {},{}, outside the {}x{} image", end.x, end.y, limit.x, limit.y);
        }
        let piece = packed.region(Rect::at(self.corner.as_vec2(), size.as_vec2()));
        if self.is_plain() {
            return Ok(piece);
        }
        Image::from_fn(self.untrimmed.x, self.untrimmed.y, |x, y| {
            let upright = IVec2::new(x, y).saturating_sub(self.offset);
            let turned = IVec2::new((size.x as i32 - 1).saturating_sub(upright.y), upright.x);
            piece.pixel(if self.rotated { turned } else { upright }).unwrap_or_default()
        })
    }
}

fn whole_pixels(x: f32, y: f32) -> Result<UVec2> {
    if x < 0.0 || y < 0.0 {
        bail!("the position or size {x},{y} is negative");
    }
    checked_size(x.round() as u32, y.round() as u32)
}

impl FrameTag {
    fn to_tag(&self, frame_count: usize) -> Result<Tag> {
        let name = &self.name;
        let playback = match self.direction.as_deref() {
            None | Some("forward") => Playback::Forward,
            Some("reverse") => Playback::Reverse,
            Some("pingpong") => Playback::Oscillate,
            Some("pingpong_reverse") => Playback::OscillateReverse,
            Some(other) => bail!("the tag {name:?} has the unknown direction {other:?}"),
        };
        let repeat = self.repeat.as_ref().map_or("0".to_owned(), ToString::to_string);
        let Ok(repeat) = repeat.trim_matches('"').parse() else {
            bail!("the tag {name:?} repeats {repeat} times, which is not a whole number");
        };
        Ok(Tag::of_aseprite(name.clone(), (self.from, self.to), playback, repeat, frame_count))
    }
}

impl Slice {
    fn into_track(self) -> SliceTrack {
        let keys = self.keys.into_iter().map(|SliceKey { frame, bounds, center, pivot }| {
            let origin = pivot.map_or(Vec2::ZERO, Point::to_vec2);
            (frame, SheetSlice { bounds: bounds.to_rect(), center: center.map(Bounds::to_rect), origin })
        });
        SliceTrack { name: self.name, keys: keys.collect() }
    }
}

impl Bounds {
    fn to_rect(self) -> Rect {
        Rect::new(self.x, self.y, self.w, self.h)
    }
}

impl Point {
    fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

/// The members of an object, in order and with repeated keys, or those of an array under empty keys.
struct Entries<T>(Vec<(String, T)>);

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
