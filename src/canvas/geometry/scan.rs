//! Fills an outline a row at a time, as rectangles of pixels that are equally covered.
//!
//! No pixel is given twice, and the time does not depend on how often the outline crosses itself.

use glam::UVec2;

use super::outline::Outline;
use super::point::Precise;
use crate::art::pixels::Area;

/// How many lines across each row measure a smooth edge.
const SMOOTH_LINES: u32 = 16;

/// Along a line, places are counted in this many parts of a pixel.
const PARTS: u32 = 256;

/// A side of the outline, and the lines that it crosses.
#[derive(Clone, Copy)]
struct Edge {
    first_line: u32,
    end_line: u32,
    /// Where it crosses the current line.
    x: f64,
    x_per_line: f64,
    /// 1 if it runs down, and -1 if up.
    winding: i32,
}

/// Columns whose pixels are equally covered, in every row from `top` to the current one.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    alpha: u8,
    top: u32,
}

#[derive(Default)]
pub(super) struct Scanner {
    edges: Vec<Edge>,
    /// Those that cross the current line.
    active: Vec<Edge>,
    /// For each column, how much more of its pixel in this row is covered than of the one to its left.
    rises: Vec<i32>,
    /// The columns whose rises may not be 0.
    touched: Vec<u32>,
    runs: Vec<Run>,
    runs_above: Vec<Run>,
}

impl Scanner {
    /// Visits the pixels of `clip` that are covered, with an alpha for how much. `outline` is in pixels.
    pub fn fill(
        &mut self,
        outline: &Outline,
        clip: Area,
        is_even_odd: bool,
        is_smooth: bool,
        mut visit: impl FnMut(Area, u8),
    ) {
        let lines = if is_smooth { SMOOTH_LINES } else { 1 };
        self.find_edges(outline, clip, lines);
        self.rises.resize(self.rises.len().max(clip.end().x as usize + 2), 0);

        let (mut row, mut next_edge) = (0, 0);
        while !(self.active.is_empty() && self.runs_above.is_empty() && next_edge == self.edges.len()) {
            if self.active.is_empty() && self.runs_above.is_empty() {
                row = self.edges[next_edge].first_line / lines;
            }
            for line in row * lines..(row + 1) * lines {
                while let Some(&edge) = self.edges.get(next_edge).filter(|edge| edge.first_line == line) {
                    self.active.push(edge);
                    next_edge += 1;
                }
                self.measure_line(clip, is_even_odd, is_smooth);
                self.active.retain_mut(|edge| {
                    edge.x += edge.x_per_line;
                    line + 1 < edge.end_line
                });
            }
            self.find_runs(row, lines);
            self.end_row(row, &mut visit);
            row += 1;
        }
    }

    fn find_edges(&mut self, outline: &Outline, clip: Area, lines: u32) {
        let (top, bottom) = (f64::from(clip.position.y * lines), f64::from(clip.end().y * lines));
        let lines = f64::from(lines);
        // Line n runs through the middle of the nth strip from the top.
        let first_line_from = |point: Precise| (point.y * lines - 0.5).clamp(top, bottom).ceil() as u32;

        self.edges.clear();
        for [from, to] in outline.sides() {
            let (upper, lower, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
            let (first_line, end_line) = (first_line_from(upper), first_line_from(lower));
            if first_line < end_line {
                let slope = (lower.x - upper.x) / (lower.y - upper.y);
                let x = upper.x + ((f64::from(first_line) + 0.5) / lines - upper.y) * slope;
                self.edges.push(Edge { first_line, end_line, x, x_per_line: slope / lines, winding });
            }
        }
        self.edges.sort_unstable_by_key(|edge| edge.first_line);
    }

    /// Adds the stretches of the current line that lie inside to `rises`.
    fn measure_line(&mut self, clip: Area, is_even_odd: bool, is_smooth: bool) {
        self.active.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
        let is_inside = |winding: i32| if is_even_odd { winding % 2 != 0 } else { winding != 0 };
        let mut winding = 0;
        for edge in &self.active {
            let sign = i32::from(is_inside(winding + edge.winding)) - i32::from(is_inside(winding));
            winding += edge.winding;
            if sign == 0 {
                continue;
            }
            let place = (edge.x * f64::from(PARTS) + 0.5) as u32;
            let place = place.clamp(clip.position.x * PARTS, clip.end().x * PARTS);
            // A hard edge lies just before the first pixel whose centre is not left of it.
            let (column, part) =
                if is_smooth { (place / PARTS, place % PARTS) } else { ((place + PARTS / 2 - 1) / PARTS, 0) };
            for (column, share) in [(column, PARTS - part), (column + 1, part)] {
                let rise = &mut self.rises[column as usize];
                if *rise == 0 && share > 0 {
                    self.touched.push(column);
                }
                *rise += sign * share as i32;
            }
        }
    }

    /// Turns `rises` into `runs`, and leaves them all 0.
    fn find_runs(&mut self, row: u32, lines: u32) {
        self.touched.sort_unstable();
        let (mut covered, whole) = (0, PARTS * lines);
        let mut run = Run { start: 0, end: 0, alpha: 0, top: row };
        for column in self.touched.drain(..) {
            covered += std::mem::take(&mut self.rises[column as usize]);
            let alpha = ((covered as u32 * 255 + whole / 2) >> whole.ilog2()) as u8;
            if alpha != run.alpha {
                if run.alpha > 0 {
                    self.runs.push(Run { end: column, ..run });
                }
                run = Run { start: column, alpha, ..run };
            }
        }
    }

    /// Lets each run above go on if this row has its like, and visits the others.
    fn end_row(&mut self, row: u32, visit: &mut impl FnMut(Area, u8)) {
        let mut runs = self.runs.iter_mut().peekable();
        for Run { start, end, alpha, top } in self.runs_above.drain(..) {
            while runs.next_if(|run| run.start < start).is_some() {}
            match runs.next_if(|run| (run.start, run.end, run.alpha) == (start, end, alpha)) {
                Some(run) => run.top = top,
                None => visit(
                    Area {
                        position: UVec2::new(start, top),
                        size: UVec2::new(end - start, row - top),
                    },
                    alpha,
                ),
            }
        }
        std::mem::swap(&mut self.runs, &mut self.runs_above);
    }
}
