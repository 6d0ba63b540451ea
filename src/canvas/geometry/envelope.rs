//! The upper envelope of line segments between x = -1 and x = 1.
//!
//! Envelopes are merged in pairs, as in a merge sort. That takes n log n time however the segments cross,
//! since a crossing that is hidden is never looked at.

/// A stretch of a line. It starts where the piece before it ends, or at -1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub end: f64,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Line {
    /// At x = 0.
    pub height: f64,
    pub slope: f64,
}

impl Line {
    pub fn at(self, x: f64) -> f64 {
        self.height + self.slope * x
    }
}

#[derive(Default)]
pub(super) struct Envelope {
    /// One envelope after another. The last piece of each ends at 1.
    pieces: Vec<Piece>,
    spare: Vec<Piece>,
}

/// What lies under all segments.
const FLOOR: Line = Line { height: 1.0, slope: 0.0 };

impl Envelope {
    /// Leaves only a level line at a height of 1.
    pub fn clear(&mut self) {
        self.pieces.clear();
        self.pieces.push(Piece { end: 1.0, line: FLOOR });
    }

    /// Adds the part of a line from `start` to `end`, which lie in that order between -1 and 1.
    pub fn add(&mut self, line: Line, start: f64, end: f64) {
        if start > -1.0 {
            self.pieces.push(Piece { end: start, line: FLOOR });
        }
        self.pieces.push(Piece { end, line });
        if end < 1.0 {
            self.pieces.push(Piece { end: 1.0, line: FLOOR });
        }
    }

    /// The highest line at each x, from left to right.
    pub fn finish(&mut self) -> &[Piece] {
        loop {
            self.spare.clear();
            let mut envelopes = self.pieces.split_inclusive(|piece| piece.end == 1.0);
            let mut count = 0;
            while let Some(first) = envelopes.next() {
                match envelopes.next() {
                    Some(second) => merge(first, second, &mut self.spare),
                    None => self.spare.extend_from_slice(first),
                }
                count += 1;
            }
            std::mem::swap(&mut self.pieces, &mut self.spare);
            if count <= 1 {
                return &self.pieces;
            }
        }
    }
}

fn merge(mut first: &[Piece], mut second: &[Piece], merged: &mut Vec<Piece>) {
    let mut extend = |end: f64, line: Line| match merged.last_mut() {
        Some(last) if last.line == line && last.end < 1.0 => last.end = end,
        _ => merged.push(Piece { end, line }),
    };
    let mut start = -1.0;
    while let ([a, ..], [b, ..]) = (first, second) {
        let end = a.end.min(b.end);
        let [early_lead, late_lead] = [start, end].map(|x| a.line.at(x) - b.line.at(x));
        let higher = |lead: f64| if lead >= 0.0 { a.line } else { b.line };
        let crossing = start + (end - start) * early_lead / (early_lead - late_lead);
        if early_lead * late_lead < 0.0 && start < crossing && crossing < end {
            extend(crossing, higher(early_lead));
            extend(end, higher(late_lead));
        } else {
            extend(end, higher(early_lead + late_lead));
        }
        first = &first[usize::from(a.end == end)..];
        second = &second[usize::from(b.end == end)..];
        start = end;
    }
}
