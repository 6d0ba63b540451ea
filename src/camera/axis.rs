//! Puts a camera and its target on whole pixels, so that neither the sprite nor the world jitters.
//!
//! Rounding each by itself makes their difference flicker, and rounding the difference makes the world
//! flicker. So each step of the target is shared out between the camera and the sprite's place on the
//! screen, and each of those moves only the way that its exact value does.

/// The sprite changes its place on the screen once that is this many pixels off. It is more than a
/// half, so that rounding errors cannot rock it.
const SLACK: f32 = 0.75;

/// A target and a camera's centre along one axis, in picture pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pair {
    pub target: f32,
    pub center: f32,
}

impl Pair {
    /// Where the sprite is on the screen.
    fn offset(self) -> f32 {
        self.target - self.center
    }
}

/// One tick's way along one axis.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Axis {
    exact: [Pair; 2],
    whole: [Pair; 2],
}

impl Axis {
    /// At rest. The centre stays within `limits`, here and below.
    pub fn at(exact: Pair, limits: [f32; 2]) -> Self {
        let target = snap(exact.target);
        let whole = Pair { target, center: within(target - snap(exact.offset()), limits) };
        Self { exact: [exact; 2], whole: [whole; 2] }
    }

    pub fn move_to(&mut self, exact: Pair, limits: [f32; 2]) {
        let (exact_before, before) = (self.exact[1], self.whole[1]);
        let target = snap(exact.target);

        let error = exact.offset() - before.offset();
        let slides = error.abs() > SLACK && error * (exact.offset() - exact_before.offset()) > 0.0;
        let step = (target - before.target) - if slides { error.round() } else { 0.0 };
        let scrolls = step * (exact.center - exact_before.center) > 0.0;
        let center = within(before.center + if scrolls { step } else { 0.0 }, limits);

        *self = Self { exact: [exact_before, exact], whole: [before, Pair { target, center }] };
    }

    /// The whole pixels at `fraction` of the way.
    pub fn between(&self, fraction: f32) -> Pair {
        let [from, to] = self.whole;
        if fraction >= 1.0 {
            return to;
        }
        let [start, end] = self.exact.map(|exact| exact.target);
        let target = within(start + (end - start) * fraction, [start.min(end), start.max(end)]);

        let (walked, walk) = (target - from.target, to.target - from.target);
        let (scroll, slide) = (to.center - from.center, to.offset() - from.offset());
        let scrolled = if scroll * slide > 0.0 {
            snap(scroll * walked / walk)
        } else if scroll.abs() > slide.abs() {
            walked - snap(slide * fraction)
        } else {
            snap(scroll * fraction)
        };
        Pair { target, center: from.center + scrolled }
    }
}

/// As the canvas snaps.
fn snap(pixels: f32) -> f32 {
    (pixels + 0.5).floor()
}

/// The nearest whole pixel between those of the limits.
fn within(pixels: f32, [least, most]: [f32; 2]) -> f32 {
    snap(pixels).max(snap(least)).min(snap(most))
}
