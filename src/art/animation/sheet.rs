use std::fmt;
use std::ops::Range;
use std::time::Duration;

use glam::Vec2;

use super::player::DEFAULT_FRAME_TIME;
use super::{Animation, Playback, Repeat};
use crate::art::Image;
use crate::base::{Error, Rect, Result, bail};

/// How many of the names on offer an error lists.
const NAMES_IN_ERROR: usize = 12;

/// Timed frames and named animations, from Aseprite, a JSON sheet, a GIF or a single image.
///
/// ```no_run
/// use keyblit::{Animation, SpriteSheet};
///
/// let hero = SpriteSheet::load("hero.aseprite")?;
/// let run = hero.animation("run")?;
/// let every_frame = Animation::from(&hero);
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("atlas", "aseprite"))]
#[derive(Clone)]
pub struct SpriteSheet {
    pub(crate) frames: Vec<SheetFrame>,
    /// Of all the frames together.
    pub(crate) repeat: Repeat,
    pub(crate) tags: Vec<Tag>,
    /// The names of tags that cannot be played, and why.
    pub(crate) absent_tags: Vec<(String, &'static str)>,
    pub(crate) slices: Vec<SliceTrack>,
    pub(crate) layers: Vec<SheetLayer>,
    /// The Aseprite file, from which the frames are flattened again when a layer is switched.
    #[cfg(feature = "aseprite")]
    pub(crate) layered_file: std::sync::Arc<[u8]>,
}

/// One picture of a [`SpriteSheet`].
#[derive(Clone, Debug, PartialEq)]
pub struct SheetFrame {
    pub(crate) image: Image,
    pub(crate) time: Duration,
    pub(crate) name: String,
    pub(crate) origin: Vec2,
}

/// A layer or a group of layers of an Aseprite file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SheetLayer {
    pub(crate) name: String,
    pub(crate) depth: usize,
    pub(crate) visible: bool,
}

/// A named rectangle of a frame, as marked in Aseprite: a hit box, say, or a panel to stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SheetSlice {
    pub(crate) bounds: Rect,
    pub(crate) center: Option<Rect>,
    pub(crate) origin: Vec2,
}

/// A named animation.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub name: String,
    /// Runs of frame indices, one after the other.
    pub runs: Vec<Range<usize>>,
    pub playback: Playback,
    pub repeat: Repeat,
}

#[derive(Clone, Debug)]
pub(crate) struct SliceTrack {
    pub name: String,
    /// Each holds from its frame until a later one takes over.
    pub keys: Vec<(usize, SheetSlice)>,
}

impl SpriteSheet {
    pub(crate) fn new(frames: Vec<SheetFrame>) -> Self {
        Self {
            frames,
            repeat: Repeat::Forever,
            tags: Vec::new(),
            absent_tags: Vec::new(),
            slices: Vec::new(),
            layers: Vec::new(),
            #[cfg(feature = "aseprite")]
            layered_file: Default::default(),
        }
    }

    /// The frames, in the file's order. There is at least one.
    pub fn frames(&self) -> &[SheetFrame] {
        &self.frames
    }

    /// The first frame of this name. Only JSON sheets name their frames.
    pub fn frame(&self, name: &str) -> Result<&SheetFrame> {
        let names = self.frames.iter().map(SheetFrame::name);
        self.frames.iter().find(|frame| frame.name == name).ok_or_else(|| unknown("frame", name, names))
    }

    /// The first animation of this name, with the file's timing, direction and repeat.
    pub fn animation(&self, name: &str) -> Result<Animation> {
        let Some(tag) = self.tags.iter().find(|tag| tag.name == name) else {
            if let Some((_, reason)) = self.absent_tags.iter().find(|(absent, _)| absent == name) {
                bail!("the sheet cannot play {name:?}: {reason}");
            }
            return Err(unknown("animation", name, self.animation_names()));
        };
        let mut animation = self.animate(tag.runs.iter().cloned().flatten());
        animation.name = name.into();
        Ok(animation.with_playback(tag.playback).with_repeat(tag.repeat))
    }

    /// The names that [`animation`](Self::animation) knows, in the file's order.
    pub fn animation_names(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|tag| tag.name.as_str())
    }

    /// The first slice of this name as it is at a frame, or `None` if it is absent there.
    /// [`Animation::sheet_frame`] tells which frame an animation is at.
    pub fn slice(&self, name: &str, frame: usize) -> Option<SheetSlice> {
        let track = self.slices.iter().find(|track| track.name == name)?;
        let begun = track.keys.iter().filter(|(first, _)| *first <= frame);
        begun.max_by_key(|(first, _)| *first).map(|&(_, slice)| slice).filter(|slice| slice.bounds.has_area())
    }

    /// The names that [`slice`](Self::slice) knows, in the file's order.
    pub fn slice_names(&self) -> impl Iterator<Item = &str> {
        self.slices.iter().map(|track| track.name.as_str())
    }

    /// The layers of an Aseprite file from the bottom up, each group before its members.
    /// Other files have none.
    pub fn layers(&self) -> &[SheetLayer] {
        &self.layers
    }

    fn animate(&self, indices: impl Iterator<Item = usize> + Clone) -> Animation {
        let frames = indices.clone().map(|index| &self.frames[index]);
        let mut animation = Animation::new(frames.clone().map(|frame| frame.image.clone()));
        animation.sheet_frames = indices.collect();
        animation.with_frame_times(frames.map(SheetFrame::time))
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "SpriteSheet({} frames, {} animations)", self.frames.len(), self.tags.len())
    }
}

/// Every frame of the sheet, with the file's timing.
impl From<&SpriteSheet> for Animation {
    fn from(sheet: &SpriteSheet) -> Self {
        sheet.animate(0..sheet.frames.len()).with_repeat(sheet.repeat)
    }
}

impl SheetFrame {
    /// A `time` of zero means that the file gives none.
    pub(crate) fn new(image: Image, time: Duration) -> Self {
        let time = if time.is_zero() { DEFAULT_FRAME_TIME } else { time };
        Self { image, time, name: String::new(), origin: Vec2::ZERO }
    }

    /// The picture: flattened, upright and at its untrimmed size.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// How long it shows: 100 ms where the file does not say.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Its name in a JSON sheet, and otherwise empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// TexturePacker's pivot, in pixels from the top left. It is zero where there is none.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }
}

impl SheetLayer {
    /// Its name, which other layers may have too.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many groups it is inside.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Its own switch. A hidden group hides it whatever this says.
    pub fn visible(&self) -> bool {
        self.visible
    }
}

impl SheetSlice {
    /// Where it lies in the frame.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The middle part of a nine-slice panel, measured from the top left of the bounds.
    pub fn center(&self) -> Option<Rect> {
        self.center
    }

    /// Its pivot, measured from the top left of the bounds. It is zero where there is none.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }
}

fn unknown<'a>(kind: &str, name: &str, names: impl Iterator<Item = &'a str>) -> Error {
    let mut names = names.filter(|name| !name.is_empty()).map(|name| format!("{name:?}"));
    let listed: Vec<String> = names.by_ref().take(NAMES_IN_ERROR).collect();
    let known = match names.count() {
        0 if listed.is_empty() => format!("no named {kind}s"),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    };
    Error::new(format_args!("the sheet has no {kind} {name:?}; it has {known}"))
}
