use glam::Vec2;

/// What a finger did, in an [`Event::Touch`](crate::Event::Touch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TouchPhase {
    /// It came down on the screen.
    Down,
    /// It slid.
    Move,
    /// The player lifted it.
    Up,
    /// The system took it over, as for a gesture of its own, or the window lost the focus.
    Cancel,
}

impl TouchPhase {
    pub(crate) fn is_last(self) -> bool {
        matches!(self, Self::Up | Self::Cancel)
    }
}

/// A finger on the screen, as [`Tick::touches`](crate::Tick::touches) lists it. Positions are logical,
/// and may be outside the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    finger: u8,
    start: Vec2,
    /// Where the last tick saw it, or else where it came down.
    before: Vec2,
    position: Vec2,
    phase: TouchPhase,
    is_new: bool,
}

impl Touch {
    /// Its number. A new finger takes the lowest free one from 0, and keeps it until it is released.
    pub fn finger(&self) -> u8 {
        self.finger
    }

    /// Where it is, or where it was released.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where it came down.
    pub fn start(&self) -> Vec2 {
        self.start
    }

    /// How far it slid since the last tick.
    pub fn motion(&self) -> Vec2 {
        self.position - self.before
    }

    /// Whether it came down since the last tick.
    pub fn pressed(&self) -> bool {
        self.is_new
    }

    /// Whether it was lifted or cancelled since the last tick. The next tick no longer lists it.
    pub fn released(&self) -> bool {
        self.phase.is_last()
    }

    /// Whether it was released, but not by the player, so that it should not count as a tap.
    pub fn cancelled(&self) -> bool {
        self.phase == TouchPhase::Cancel
    }
}

/// The fingers that are on the screen, or that left it since the last tick.
#[derive(Debug, Default)]
pub(crate) struct Touches {
    /// In the order in which they came down.
    pub list: Vec<Touch>,
    /// The finger that acts as the mouse.
    pointing: Option<u8>,
}

impl Touches {
    pub fn end_tick(&mut self) {
        self.list.retain(|touch| !touch.released());
        for touch in &mut self.list {
            (touch.before, touch.is_new) = (touch.position, false);
        }
    }

    pub fn on_screen(&self) -> impl Iterator<Item = &Touch> {
        self.list.iter().filter(|touch| !touch.released())
    }

    /// Takes in what a finger did, and returns whether it acts as the mouse. `None` means that it makes
    /// no sense: only a finger that is off the screen can come down, and it can do nothing else.
    pub fn apply(&mut self, finger: u8, phase: TouchPhase, position: Vec2) -> Option<bool> {
        let known = self.list.iter_mut().rfind(|touch| touch.finger == finger);
        match (known.filter(|touch| !touch.released()), phase) {
            (None, TouchPhase::Down) => {
                let (start, before) = (position, position);
                self.list.push(Touch { finger, start, before, position, phase, is_new: true });
                self.pointing.get_or_insert(finger);
            }
            (None, _) | (Some(_), TouchPhase::Down) => return None,
            (Some(touch), _) => (touch.position, touch.phase) = (position, phase),
        }
        let is_pointing = self.pointing == Some(finger);
        if is_pointing && phase.is_last() {
            self.pointing = None;
        }
        Some(is_pointing)
    }
}
