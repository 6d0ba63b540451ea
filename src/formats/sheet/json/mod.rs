//! The JSON that Aseprite and TexturePacker write beside a packed image.

mod cut;
mod numbering;
mod schema;

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::time::Duration;

use glam::Vec2;

use self::cut::Cut;
use self::numbering::Numbering;
use self::schema::{Bounds, Document, Entries, Frame, FrameTag, Meta, Page, Point, Slice, SliceKey};
use super::BYTE_ORDER_MARK;
use crate::art::animation::sheet::{SliceTrack, Tag};
use crate::art::{Playback, Repeat, SheetFrame, SheetSlice, SpriteSheet};
use crate::base::files::{shown, without_dots};
use crate::base::{Context, Files, Result, bail};
use crate::formats::bitmap::pages::Pages;
use crate::formats::frames::check_total_pixels;

/// One file.
struct Pack {
    groups: Vec<Group>,
    meta: Meta,
    /// Each animation's name, and the names of its frames.
    animations: Vec<(String, Vec<String>)>,
}

/// The frames of one packed image, with their names.
struct Group {
    /// The file that lists them.
    sheet: PathBuf,
    image: Option<String>,
    frames: Vec<(String, Frame)>,
}

pub(super) fn sheet(text: &[u8], files: &Files, path: &Path) -> Result<SpriteSheet> {
    let mut pack = Pack::read(text, path)?;
    let own_names: Vec<&str> = names(&pack.groups).collect();
    let numbering = Numbering::of(&own_names, &pack.meta.frame_tags, path);
    pack.borrow_frames(files, path)?;

    let mut sheet = SpriteSheet::new(Vec::new());
    for tag in &pack.meta.frame_tags {
        let repeat = tag.repeat.map_or(0, |count| count.0);
        match numbering.indices(tag) {
            Ok(run) => sheet.tags.push(Tag::of_aseprite(
                tag.name.clone(),
                (run.start, run.end - 1),
                tag.playback()?,
                repeat,
                run.end,
            )),
            Err(reason) => sheet.absent_tags.push((tag.name.clone(), reason)),
        }
    }
    sheet.tags.extend(listed_animations(&pack)?);
    sheet.slices = pack.meta.slices.into_iter().map(|slice| slice.into_track(&numbering)).collect();
    sheet.frames = cut_out(&pack.groups, files, path)?;
    Ok(sheet)
}

fn names(groups: &[Group]) -> impl Iterator<Item = &str> {
    groups.iter().flat_map(|group| &group.frames).map(|(name, _)| name.as_str())
}

impl Pack {
    fn read(text: &[u8], path: &Path) -> Result<Self> {
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        let Document { frames, textures, mut meta, animations } =
            serde_json::from_slice(text).context(|| "cannot read this JSON sprite sheet")?;
        let pages = if frames.is_some() { vec![Page { image: meta.image.take(), frames }] } else { textures };
        let groups = pages.into_iter().map(|Page { image, frames }| {
            let entries = frames.into_iter().flat_map(|Entries(frames)| frames);
            let frames = entries.map(|(key, mut frame)| (frame.filename.take().unwrap_or(key), frame));
            Group { sheet: path.to_owned(), image, frames: frames.collect() }
        });
        Ok(Self {
            groups: groups.collect(),
            meta,
            animations: animations.map_or(Vec::new(), |Entries(lists)| lists),
        })
    }

    fn related_paths(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.meta.related_multi_packs.iter().map(move |reference| Files::resolve(path, reference))
    }

    /// Adds the frames that the animations need from the other sheets of a multipack.
    fn borrow_frames(&mut self, files: &Files, path: &Path) -> Result {
        let listed = self.animations.iter().flat_map(|(_, frames)| frames);
        let mut wanted: HashSet<&str> = listed.map(String::as_str).collect();
        names(&self.groups).for_each(|name| _ = wanted.remove(name));

        let mut queue: VecDeque<PathBuf> = self.related_paths(path).collect();
        let mut visited = HashSet::from([without_dots(path)]);
        let mut failure = None;
        while let Some(path) = queue.pop_front().filter(|_| !wanted.is_empty()) {
            if !visited.insert(without_dots(&path)) {
                continue;
            }
            match files.parse(&path, |text| Self::read(text, &path)) {
                Ok(other) => {
                    queue.extend(other.related_paths(&path));
                    for mut group in other.groups {
                        group.frames.retain(|(name, _)| wanted.remove(name.as_str()));
                        self.groups.push(group);
                    }
                }
                Err(error) => _ = failure.get_or_insert(error),
            }
        }
        match failure.zip(wanted.iter().min()) {
            Some((error, frame)) => Err(error.context(format_args!("looking for the frame {frame:?}"))),
            None => Ok(()),
        }
    }
}

/// Checks every frame against its image's header before any pixels are decoded or copied.
fn cut_out(groups: &[Group], files: &Files, path: &Path) -> Result<Vec<SheetFrame>> {
    let (mut pages, mut cuts) = (Pages::default(), Vec::new());
    for group in groups.iter().filter(|group| !group.frames.is_empty()) {
        let mut measure = || -> Result {
            let page = add_image(&mut pages, files, group)?;
            for (index, (name, frame)) in group.frames.iter().enumerate() {
                let cut = Cut::of(frame).and_then(|cut| cut.check_within(pages.size(page)).map(|()| cut));
                cuts.push((page, cut.context(|| format!("frame {index} ({name:?})"))?, name, frame));
            }
            Ok(())
        };
        if group.sheet == path { measure() } else { measure().context(|| shown(&group.sheet)) }?;
    }
    if cuts.is_empty() {
        bail!("the sheet has no frames");
    }
    check_total_pixels(cuts.iter().map(|(_, cut, ..)| cut.copied_pixels()).sum())?;

    let images = pages.decode()?;
    let frames = cuts.into_iter().map(|(page, cut, name, frame)| {
        let image = cut.out_of(&images[page]);
        let origin = frame.pivot.or(frame.anchor).map_or(Vec2::ZERO, Point::to_vec2) * image.size();
        let time = Duration::from_nanos((frame.duration * 1e6).round() as u64);
        SheetFrame { name: name.clone(), origin, ..SheetFrame::new(image, time) }
    });
    Ok(frames.collect())
}

fn add_image(pages: &mut Pages, files: &Files, Group { sheet, image, .. }: &Group) -> Result<usize> {
    let Some(reference) = image else {
        return pages.add(files, &sheet.with_extension("png")).context(|| "the sheet names no image");
    };
    let mut add = |reference| pages.add(files, &Files::resolve(sheet, reference));
    // Aseprite used to write the whole path on the artist's machine, of which only the name is of use.
    let is_absolute = reference.starts_with(['/', '\\']) || reference.get(1..2) == Some(":");
    match reference.rsplit(['/', '\\']).next().filter(|_| is_absolute) {
        Some(name) => add(name).or_else(|error| add(reference).or(Err(error))),
        None => add(reference),
    }
}

fn listed_animations(pack: &Pack) -> Result<Vec<Tag>> {
    let mut indices = HashMap::new();
    for (index, name) in names(&pack.groups).enumerate() {
        indices.entry(name).or_insert(index);
    }
    let mut tags = Vec::new();
    for (name, frame_names) in &pack.animations {
        let mut runs = Vec::new();
        for frame in frame_names {
            let Some(&index) = indices.get(frame.as_str()) else {
                bail!("the animation {name:?} lists the frame {frame:?}, which the sheet does not have");
            };
            runs.push(index..index + 1);
        }
        tags.push(Tag {
            name: name.clone(),
            runs,
            playback: Playback::Forward,
            repeat: Repeat::Forever,
        });
    }
    Ok(tags)
}

impl FrameTag {
    fn playback(&self) -> Result<Playback> {
        let word = self.direction.as_deref().unwrap_or("").trim().to_ascii_lowercase();
        Ok(match word.as_str() {
            "" | "forward" => Playback::Forward,
            "reverse" => Playback::Reverse,
            "pingpong" => Playback::Oscillate,
            "pingpong_reverse" => Playback::OscillateReverse,
            other => bail!("the tag {:?} has the unknown direction {other:?}", self.name),
        })
    }
}

impl Slice {
    fn into_track(mut self, numbering: &Numbering) -> SliceTrack {
        // Keys from before the export all fall on its first frame, where the last one holds.
        self.keys.sort_by_key(|key| key.frame);
        let keys = self.keys.into_iter().map(|SliceKey { frame, bounds, center, pivot }| {
            let origin = pivot.map_or(Vec2::ZERO, Point::to_vec2);
            let slice = SheetSlice { bounds: bounds.to_rect(), center: center.map(Bounds::to_rect), origin };
            (numbering.index_from(frame), slice)
        });
        SliceTrack { name: self.name, keys: keys.collect() }
    }
}
