use super::recorder::Canvas;

/// Collects the draws of [`Canvas::with_sorting`].
#[derive(Debug)]
pub struct Sorter<'a> {
    canvas: &'a mut Canvas,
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
    ///         sorter.at(place.y, |canvas| canvas.sprite(tree, place));
    ///     }
    /// });
    /// # }
    /// ```
    #[doc(alias("z-order", "z_index", "y-sort", "depth"))]
    pub fn with_sorting<R>(&mut self, draw: impl FnOnce(&mut Sorter) -> R) -> R {
        let first_group = self.sorting.begin(&mut self.list.track);
        self.list.doubt_batch();
        let result = draw(&mut Sorter { canvas: self });
        self.sorting.end(first_group, &mut self.list.track);
        self.list.doubt_batch();
        result
    }
}

impl Sorter<'_> {
    /// Adds a group of draws. A greater depth is drawn later, and equal ones keep their order.
    #[inline]
    pub fn at<'s, R>(&'s mut self, depth: f32, draw: impl FnOnce(&'s mut Canvas) -> R) -> R {
        // The group stays open until the next one starts, so it gets the draw of a builder that is returned.
        self.canvas.sorting.start_group(depth, &self.canvas.list.track);
        draw(self.canvas)
    }
}
