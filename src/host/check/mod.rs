//! Plays a replay twice, and finds where the two drawings first differ.

mod kept;
mod lead;
mod take;

use std::path::Path;

pub(crate) use take::{Report, Take};

use self::kept::Fingerprints;
use self::lead::Lead;
use crate::base::{Result, bail};
use crate::canvas::sketch::{Drawing, Stroke};

const ADVICE: &str = "A game replays only if it takes time, random numbers and input from its Tick alone. Look for a read \
                      of the clock, the order of a HashMap or HashSet, a thread, or a static.";

/// `start` begins a play, with a GPU or without, and its result gives a report for each tick.
/// Returns the number of ticks that were checked.
pub(crate) fn check<P: FnMut() -> Result<Report>>(
    mut start: impl FnMut(bool) -> Result<P>,
    fingerprints: Option<&Path>,
) -> Result<u64> {
    let blesses = is_blessing();
    // A missing or bad file is refused before the plays.
    let kept =
        fingerprints.filter(|_| !blesses).map(|path| Fingerprints::load(path).map(|kept| (kept, path)));
    let kept = kept.transpose()?;

    for has_gpu in [false, true] {
        let Some(found) = play_twice(|| start(has_gpu), kept.as_ref())? else { continue };
        if let Some(path) = fingerprints.filter(|_| blesses) {
            found.save(path)?;
        }
        return Ok(found.length);
    }
    bail!("the game reads a surface, and there is no GPU to read it from")
}

/// Whether what a test finds is to be kept, in place of what it expects.
pub(crate) fn is_blessing() -> bool {
    std::env::var_os("KEYBLIT_BLESS").is_some_and(|value| value == "1")
}

/// `None` if the plays need a GPU.
fn play_twice<P: FnMut() -> Result<Report>>(
    mut start: impl FnMut() -> Result<P>,
    kept: Option<&(Fingerprints, &Path)>,
) -> Result<Option<Fingerprints>> {
    let (mut first, mut found) = (Lead::new(start()?), Fingerprints::default());
    let mut report = first.next_tick()?;
    if report == Report::NeedsGpu {
        return Ok(None);
    }
    let mut second = start()?;
    loop {
        let tick = found.length;
        let again =
            second().map_err(|error| error.context("only in the second of two plays").with_note(ADVICE))?;
        let fingerprint = match (report, again) {
            (Report::NeedsGpu, _) | (_, Report::NeedsGpu) => return Ok(None),
            (Report::Ended, Report::Ended) => None,
            (Report::Drawn(one), Report::Drawn(other)) if one.fingerprint == other.fingerprint => {
                Some(one.fingerprint)
            }
            (Report::Drawn(one), Report::Drawn(other)) => {
                bail!("two plays of the replay differ at tick {tick}, {}\n{ADVICE}", difference(&one, &other))
            }
            _ => bail!("only one of two plays of the replay goes on to tick {tick}\n{ADVICE}"),
        };
        if let Some((kept, path)) = kept {
            kept.expect(tick, fingerprint, path)?;
        }
        let Some(fingerprint) = fingerprint else { return Ok(Some(found)) };
        found.push(fingerprint);
        report = first.next_tick()?;
    }
}

fn difference(one: &Drawing, other: &Drawing) -> String {
    let pairs = one.strokes.iter().zip(&other.strokes);
    let alike = pairs.take_while(|(one, other)| one.fingerprint == other.fingerprint).count();
    let line = |stroke: &Stroke| format!("{}:{}", stroke.file, stroke.line);
    match [one, other].map(|drawing| drawing.strokes.get(alike).map(line)) {
        [Some(one), Some(other)] if one == other => format!("first in what {one} draws"),
        [Some(one), Some(other)] => format!("first where one draws at {one} and the other at {other}"),
        [Some(only), None] | [None, Some(only)] => format!("first where only one draws at {only}"),
        [None, None] => "in the size of the picture".into(),
    }
}
