//! Records in paint order, with marks where the way of drawing them changes.

use std::ops::Range;

use super::caller::Caller;
use super::record::Record;
use super::style::Blend;
use super::surface::SurfaceId;
use crate::art::pixels::Area;
use crate::base::Color;

/// What records must share to be one draw call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    pub target: SurfaceId,
    pub clip: Area,
    /// `None` is the atlas.
    pub source: Option<SurfaceId>,
    /// Never `Add`, which each record can ask for in a batch of `Normal`.
    pub blend: Blend,
    /// An index of `EffectUses::all`.
    pub effect: Option<u32>,
    /// Blocks of map cells are few and large, so they are worth a shader of their own.
    pub has_cells: bool,
    /// The line that drew them, while the canvas is tracing.
    pub caller: Option<Caller>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Clear(SurfaceId, Color),
    /// Draws the records up to the next mark.
    Draw(State),
}

impl Action {
    pub fn target(&self) -> SurfaceId {
        match *self {
            Self::Clear(target, _) | Self::Draw(State { target, .. }) => target,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// How many records come before it.
    pub at: usize,
    pub action: Action,
}

#[derive(Default)]
pub(super) struct Track {
    pub records: Vec<Record>,
    pub marks: Vec<Mark>,
}

impl Track {
    /// Makes `state` that of the next records.
    #[inline]
    pub fn open(&mut self, state: &State) {
        if !matches!(self.marks.last(), Some(Mark { action: Action::Draw(open), .. }) if open == state) {
            self.mark(Action::Draw(*state));
        }
    }

    pub fn mark(&mut self, action: Action) {
        self.marks.push(Mark { at: self.records.len(), action });
    }

    /// Adds an action and the records that it draws.
    pub fn add(&mut self, action: &Action, records: &[Record]) {
        match action {
            Action::Draw(_) if records.is_empty() => {}
            Action::Draw(state) => self.open(state),
            Action::Clear(..) => self.mark(*action),
        }
        self.records.extend_from_slice(records);
    }

    /// The action of each of these marks, with the records that it draws before `end`.
    pub fn runs(&self, marks: Range<usize>, end: usize) -> impl Iterator<Item = (&Action, Range<usize>)> {
        marks.map(move |index| {
            let next = self.marks.get(index + 1).map_or(end, |next| next.at.min(end));
            (&self.marks[index].action, self.marks[index].at..next)
        })
    }

    /// The same, from one mark to the end of the track.
    pub fn runs_from(&self, mark: usize) -> impl Iterator<Item = (&Action, Range<usize>)> {
        self.runs(mark..self.marks.len(), self.records.len())
    }

    /// Moves a mark of another track, and all that comes after it, to the end of this one.
    pub fn take_from(&mut self, other: &mut Self, mark: usize) {
        for (action, records) in other.runs_from(mark) {
            self.add(action, &other.records[records]);
        }
        other.cut_at(mark);
    }

    /// Forgets a mark and all that comes after it.
    pub fn cut_at(&mut self, mark: usize) {
        self.records.truncate(self.marks[mark].at);
        self.marks.truncate(mark);
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.marks.clear();
    }
}
