//! Which of a sprite's frames a sheet holds. Aseprite may export only some, and still lists every tag by
//! its place in the whole sprite. Older releases number the names by that place too, and newer ones from 0.

use std::ops::Range;
use std::path::Path;

use super::schema::FrameTag;
use crate::base::files::shown;

const NOT_EXPORTED: &str = "its frames were not exported";
const AMBIGUOUS: &str = "only some frames were exported, and their names do not tell which; \
    export them all, or put {tag} in their names";

/// The place in the sprite of each of the sheet's frames, ascending, unless that cannot be told.
pub(super) struct Numbering(Option<Vec<usize>>);

impl Numbering {
    pub fn of(names: &[&str], tags: &[FrameTag], path: &Path) -> Self {
        let count = names.len();
        let starting_at = |first: usize| Self(Some((first..first.saturating_add(count)).collect()));
        let has_tag = |from: usize, to: usize| tags.iter().any(|tag| (tag.from, tag.to) == (from, to));
        let is_partial = tags.iter().any(|tag| tag.to >= count);

        // The numbers start again where layers were exported one by one.
        let numbers =
            names.iter().map(|name| number_in(name)).collect::<Option<Vec<_>>>().unwrap_or_default();
        let rising = numbers.chunk_by(|a, b| a < b).next().unwrap_or_default();
        if let (Some(&first), Some(&last)) = (rising.first(), rising.last()) {
            if first > 0 && has_tag(first, last) {
                return Self(Some(rising.to_vec()));
            }
            if is_partial && rising.len() == count && (first > 1 || last - first >= count) {
                // `{frame1}` counts from 1.
                let shift = usize::from(first > 0 && has_tag(first - 1, last - 1));
                return Self(Some(rising.iter().map(|number| number - shift).collect()));
            }
        }
        if !is_partial {
            return starting_at(0);
        }

        // The names merely count, so it takes a tag of the right length to place them.
        let mut fitting: Vec<_> =
            tags.iter().filter(|tag| tag.to.checked_sub(tag.from) == count.checked_sub(1)).collect();
        if let Some(tag) = named_tag(names, &fitting) {
            return starting_at(tag.from);
        }
        fitting.sort_by_key(|tag| tag.from);
        fitting.dedup_by_key(|tag| tag.from);
        let could_be_the_start = tags.iter().any(|tag| tag.to.checked_add(1) == Some(count));
        match fitting[..] {
            [] => starting_at(0),
            [only] if only.from == 0 || !could_be_the_start => starting_at(only.from),
            _ if could_be_the_start && !rising.is_empty() => {
                log::warn!("{}: {AMBIGUOUS}; they are taken as the first ones", shown(path));
                starting_at(0)
            }
            _ => Self(None),
        }
    }

    /// The sheet's frames that are within a tag, or why there are none.
    pub fn indices(&self, tag: &FrameTag) -> Result<Range<usize>, &'static str> {
        let numbers = self.0.as_ref().ok_or(AMBIGUOUS)?;
        let run = self.index_from(tag.from)..numbers.partition_point(|&number| number <= tag.to);
        if run.is_empty() { Err(NOT_EXPORTED) } else { Ok(run) }
    }

    /// The first of the sheet's frames that is at this place in the sprite, or later.
    pub fn index_from(&self, place: usize) -> usize {
        let Some(numbers) = &self.0 else { return place };
        numbers.partition_point(|&number| number < place)
    }
}

/// The last number in a name like `hero 4.aseprite`.
fn number_in(name: &str) -> Option<usize> {
    name.rsplit(|letter: char| !letter.is_ascii_digit())
        .find(|digits| !digits.is_empty())?
        .parse::<u32>()
        .ok()
        .map(|number| number as usize)
}

/// The tag that the frames are named after, as in `hero #run 0.aseprite` or `run-0`.
fn named_tag<'a>(names: &[&str], tags: &[&'a FrameTag]) -> Option<&'a FrameTag> {
    let name = names.first()?;
    let stem = name.strip_suffix(".aseprite").or(name.strip_suffix(".ase")).unwrap_or(name);
    let stem =
        stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches([' ', '_', '-', '/']);
    let is_named = |tag: &&FrameTag| {
        stem.strip_suffix(&tag.name)
            .is_some_and(|before| !tag.name.is_empty() && !before.ends_with(char::is_alphanumeric))
    };
    tags.iter().copied().filter(is_named).max_by_key(|tag| tag.name.len())
}
