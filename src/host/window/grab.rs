//! The pointer's grab, as a state machine that knows no winit.

use glam::Vec2;

use super::desktop::Desktop;
use crate::game::{Event, PointerGrab, Tick};

#[derive(Debug)]
pub(super) struct Grab {
    desktop: Desktop,
    /// What the desktop has granted.
    granted: PointerGrab,
    /// How far the mouse has moved since the last report.
    motion: Vec2,
}

impl Grab {
    pub fn new(desktop: Desktop) -> Self {
        Self { desktop, granted: PointerGrab::Free, motion: Vec2::ZERO }
    }

    pub fn is_locked(&self) -> bool {
        self.granted == PointerGrab::Locked
    }

    /// `ask` puts a grab to the desktop, and returns whether it holds. A refusal may pass, as when the
    /// window manager lets go of the title bar, so the next call asks again.
    pub fn want(&mut self, wanted: PointerGrab, mut ask: impl FnMut(PointerGrab) -> bool) {
        // A browser ends a lock by itself, and its script ignores being asked for the same again.
        if wanted == self.granted && self.desktop != Desktop::Browser {
            return;
        }
        if ask(wanted) {
            self.granted = wanted;
        } else if std::mem::take(&mut self.granted) != PointerGrab::Free && self.desktop != Desktop::Browser {
            ask(PointerGrab::Free);
        }
    }

    pub fn mouse_moved_by(&mut self, motion: Vec2) {
        if self.is_locked() && motion.is_finite() {
            // An X server sends each motion twice during a grab: once for the grab, and once as usual.
            self.motion += if self.desktop == Desktop::X11 { motion / 2.0 } else { motion };
        }
    }

    /// Tells the game of a grab that it is wrong about, and of all motion in one event.
    pub fn report(&mut self, tick: &mut Tick) {
        let is_grabbed = self.granted != PointerGrab::Free;
        if is_grabbed != tick.pointer_grabbed() {
            tick.pending.push(Event::Grab(is_grabbed));
        }
        let motion = std::mem::take(&mut self.motion);
        if motion != Vec2::ZERO && self.is_locked() {
            tick.pending.push(Event::Motion(motion));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::PointerGrab::{Confined, Free, Locked};
    use super::*;

    /// What a desktop that grants only `grants` is asked, while the game wants each of `wishes` in turn.
    fn asked(desktop: Desktop, grants: &[PointerGrab], wishes: &[PointerGrab]) -> Vec<PointerGrab> {
        let (mut grab, mut asked) = (Grab::new(desktop), Vec::new());
        for &wanted in wishes {
            grab.want(wanted, |grab| {
                asked.push(grab);
                grants.contains(&grab)
            });
        }
        asked
    }

    #[test]
    fn a_grab_is_asked_for_until_it_is_granted() {
        let wishes = [Free, Locked, Locked, Free];
        assert_eq!(asked(Desktop::X11, &[Free, Locked], &wishes), [Locked, Free]);
        assert_eq!(asked(Desktop::X11, &[Free], &wishes), [Locked, Locked]);
        assert_eq!(asked(Desktop::Browser, &[Free, Locked], &wishes), wishes);
    }

    #[test]
    fn a_refused_grab_does_not_leave_the_earlier_one() {
        assert_eq!(asked(Desktop::MacOs, &[Free, Locked], &[Locked, Confined]), [Locked, Confined, Free]);
    }
}
