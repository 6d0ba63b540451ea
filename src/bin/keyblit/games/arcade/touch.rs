//! Buttons for a player who has only fingers. They show from the first touch until a key or button is used.

use keyblit::{Canvas, Event, Rect, Tick, Vec2};

use super::style::{INK, PAPER};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Leave,
    Pause,
}

impl Button {
    /// In a top corner, under the scores. An eighth of the picture is about a fingertip on a phone.
    pub fn rect(self, screen: Vec2) -> Rect {
        let side = (screen.min_element() / 8.0).floor();
        let margin = (side / 8.0).floor();
        let x = if self == Self::Leave { margin } else { screen.x - margin - side };
        Rect::new(x, 5.0 * margin, side, side)
    }

    fn draw(self, canvas: &mut Canvas) {
        let rect = self.rect(canvas.size());
        let (middle, unit) = (rect.center().floor(), (rect.width / 8.0).ceil());
        let at = |x: f32, y: f32| middle + unit * Vec2::new(x, y);
        canvas.rect(rect, INK.with_opacity(0.5));
        canvas.rect(rect, PAPER.with_opacity(0.5)).stroke((unit / 4.0).ceil());
        match self {
            Self::Leave => {
                canvas.triangle(at(-2.5, 0.0), at(0.0, -2.0), at(0.0, 2.0), PAPER);
                canvas.rect(Rect::at(at(0.0, -0.5), unit * Vec2::new(2.0, 1.0)), PAPER);
            }
            Self::Pause => {
                for x in [-1.5, 0.5] {
                    canvas.rect(Rect::at(at(x, -2.0), unit * Vec2::new(1.0, 4.0)), PAPER);
                }
            }
        }
    }
}

/// For what is only watched.
pub const BOTH: &[Button] = &[Button::Leave, Button::Pause];

/// While a finger steers, it must not be able to leave by mistake.
pub fn offered(is_playing: bool) -> &'static [Button] {
    if is_playing { &[Button::Pause] } else { &[Button::Leave] }
}

pub fn any_pressed(tick: &Tick) -> bool {
    tick.touches().iter().any(|touch| touch.pressed())
}

pub struct Fingers {
    pub in_use: bool,
}

impl Fingers {
    /// A game that the menu starts is made while the finger that chose it is still there.
    pub fn new(tick: &Tick) -> Self {
        Self { in_use: !tick.touches().is_empty() }
    }

    /// Returns which of `buttons` a finger has pressed. None can be before it has been seen.
    pub fn update(&mut self, tick: &Tick, buttons: &[Button]) -> Option<Button> {
        let is_pressed = |button: &Button| {
            let rect = button.rect(tick.size());
            tick.touches().iter().any(|touch| touch.pressed() && rect.contains(touch.start()))
        };
        let pressed = buttons.iter().copied().find(is_pressed).filter(|_| self.in_use);
        let is_other_input = tick.events().iter().any(|event| matches!(event, Event::Down(_)));
        self.in_use = !tick.touches().is_empty() || (self.in_use && !is_other_input);
        pressed
    }

    pub fn draw(&self, canvas: &mut Canvas, buttons: &[Button]) {
        if self.in_use {
            buttons.iter().for_each(|button| button.draw(canvas));
        }
    }

    /// The words that suit the player's controls.
    pub fn choose<T>(&self, for_fingers: T, for_others: T) -> T {
        if self.in_use { for_fingers } else { for_others }
    }
}
