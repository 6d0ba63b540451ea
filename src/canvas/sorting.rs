use std::ops::Range;

use super::list::{DrawList, Step};
use super::quad::Quad;
use super::recorder::Canvas;

/// Collects the draws of [`Canvas::with_sorting`].
#[derive(Debug)]
pub struct Sorter<'a> {
    canvas: &'a mut Canvas,
}

/// The buffers of all open sorting scopes, kept from frame to frame.
#[derive(Default)]
pub(super) struct Sorting {
    groups: Vec<Group>,
    steps: Vec<Step>,
    quads: Vec<Quad>,
}

struct Group {
    depth: f32,
    steps: Range<usize>,
}

impl Canvas {
    /// Draws groups in the order of their depths instead of the order of the calls.
    /// It costs no extra draw calls.
    ///
    /// ```
    /// # fn draw(canvas: &mut keyblit::Canvas, tree: &keyblit::Image, places: &[keyblit::Vec2]) {
    /// // Trees lower on the screen stand in front.
    /// canvas.with_sorting(|sorter| {
    ///     for &place in places {
    ///         sorter.at(place.y, |canvas| {
    ///             canvas.sprite(tree, place);
    ///         });
    ///     }
    /// });
    /// # }
    /// ```
    pub fn with_sorting<R>(&mut self, draw: impl FnOnce(&mut Sorter) -> R) -> R {
        self.list.close();
        let (first_group, first_step, first_quad) =
            (self.sorting.groups.len(), self.list.steps.len(), self.list.quads.len());
        let result = draw(&mut Sorter { canvas: self });
        self.sorting.reorder(&mut self.list, first_group, first_step, first_quad);
        result
    }
}

impl Sorter<'_> {
    /// Adds a group of draws. A greater depth is drawn later, and equal ones keep their order.
    pub fn at<R>(&mut self, depth: f32, draw: impl FnOnce(&mut Canvas) -> R) -> R {
        let start = self.canvas.list.steps.len();
        let result = draw(self.canvas);
        self.canvas.list.close();
        // Adding 0 turns -0 into 0, which `total_cmp` would tell apart.
        let group = Group { depth: depth + 0.0, steps: start..self.canvas.list.steps.len() };
        self.canvas.sorting.groups.push(group);
        result
    }
}

impl Sorting {
    fn reorder(&mut self, list: &mut DrawList, first_group: usize, first_step: usize, first_quad: usize) {
        // The stable sort would allocate.
        self.groups[first_group..]
            .sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth).then(a.steps.start.cmp(&b.steps.start)));

        for group in self.groups.drain(first_group..) {
            for mut step in list.steps[group.steps].iter().cloned() {
                if let Step::Draw(batch) = &mut step {
                    let start = first_quad + self.quads.len();
                    self.quads.extend_from_slice(&list.quads[batch.quads.clone()]);
                    batch.quads = start..first_quad + self.quads.len();
                }
                self.steps.push(step);
            }
        }
        list.steps.truncate(first_step);
        list.steps.append(&mut self.steps);
        list.quads.truncate(first_quad);
        list.quads.append(&mut self.quads);
    }
}
