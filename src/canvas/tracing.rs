//! How draw calls tell the canvas which line made them.

use std::panic::Location;

use super::caller::{Caller, Callers};
use super::recorder::Canvas;

impl Canvas {
    /// Whether each batch holds the draws of one line, and names it. The pixels are the same either way.
    pub(crate) fn set_tracing(&mut self, is_tracing: bool) {
        self.callers = Callers { is_tracing, ..Callers::default() };
        self.list.doubt_batch();
    }

    /// Every public call that draws begins with this, and has `#[track_caller]`.
    #[track_caller]
    #[inline(always)]
    pub(super) fn note_caller(&mut self) {
        self.callers.latest = Some(Location::caller());
    }

    /// Counts all that `draw` draws as the work of the caller's line.
    #[track_caller]
    pub(crate) fn as_caller<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.as_line(Location::caller(), draw)
    }

    /// The same within a closure, which `#[track_caller]` does not reach.
    pub(crate) fn as_line<R>(&mut self, caller: Caller, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.callers;
        self.callers.helper = outer.helper.or(Some(caller));
        let result = draw(self);
        self.callers = outer;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::canvas::track::Action;
    use crate::{Animation, Background, Color, Image, Sprite, testing};

    /// Returns the line of its first draw. Each of the next lines has one more.
    fn scene(canvas: &mut Canvas) -> u32 {
        let image = Image::new(4, 4, Color::RED).unwrap();
        let (sprite, sky) =
            (Sprite::new(Animation::new([image.clone()]), (9.0, 9.0)), Background::solid(Color::BLUE));
        let first = line!() + 1;
        canvas.clear(Color::rgba(9, 90, 200, 100));
        canvas.with_clip((0.0, 0.0, 9.0, 9.0), |canvas| sky.draw(canvas));
        sprite.draw(canvas);
        canvas.sprite(&image, (1.0, 1.0));
        canvas.text("Hi", (3.0, 3.0));
        canvas.pixel((20.0, 2.0), Color::GREEN);
        canvas.ellipse((20.0, 20.0), (6.0, 3.0), Color::WHITE);
        canvas.with_sorting(|sorter| {
            sorter.at(2.0, |canvas| _ = canvas.sprite(&image, (30.0, 1.0)));
            sorter.at(1.0, |canvas| _ = canvas.sprite(&image, (31.0, 2.0)));
        });
        canvas.with_layer(|canvas| {
            canvas.circle((40.0, 40.0), 3.0, Color::WHITE);
        });
        first
    }

    #[test]
    fn each_batch_names_the_line_that_drew_it_and_the_pixels_stay() {
        let mut lines = Vec::new();
        let traced = testing::render(64, 64, |canvas| {
            canvas.set_tracing(true);
            let first = scene(canvas);
            canvas.set_tracing(false);
            canvas.list.commit();
            for step in &canvas.list.steps {
                if let Action::Draw(state) = step.action {
                    assert_eq!(state.caller.unwrap().file(), file!());
                    lines.push(state.caller.unwrap().line() - first);
                }
            }
        });
        // The small layer's content is drawn first, on a sheet.
        assert_eq!(lines, [12, 0, 1, 2, 3, 4, 5, 6, 9, 8, 11]);
        assert_eq!(traced.unwrap(), testing::render(64, 64, |canvas| _ = scene(canvas)).unwrap());
    }
}
