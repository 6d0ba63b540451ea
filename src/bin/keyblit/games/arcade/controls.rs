//! The keys and buttons that mean the same in every game.

use keyblit::{Event, Key, MouseButton, PadButton, Stick, Tick, Vec2};

use super::touch::{self, Button};

pub const LEAVE: (Key, PadButton) = (Key::Escape, PadButton::Select);
pub const PAUSE: (Key, PadButton) = (Key::P, PadButton::Start);
pub const CONFIRM: ([Key; 2], PadButton) = ([Key::Space, Key::Enter], PadButton::South);
pub const LEFT: ([Key; 2], PadButton) = ([Key::Left, Key::A], PadButton::Left);
pub const RIGHT: ([Key; 2], PadButton) = ([Key::Right, Key::D], PadButton::Right);
pub const UP: ([Key; 2], PadButton) = ([Key::Up, Key::W], PadButton::Up);
pub const DOWN: ([Key; 2], PadButton) = ([Key::Down, Key::S], PadButton::Down);

/// Whether the player starts a game from its intro, or plays on from a pause.
pub fn starts(tick: &Tick) -> bool {
    tick.pressed((CONFIRM, MouseButton::Left, PadButton::Start)) || touch::any_pressed(tick)
}

/// Where the keys, the direction pad and the left stick point, each axis from -1 to 1.
pub fn direction(tick: &Tick) -> Vec2 {
    let buttons = Vec2::new(tick.axis(LEFT, RIGHT), tick.axis(UP, DOWN));
    (buttons + tick.stick(Stick::Left)).clamp(Vec2::NEG_ONE, Vec2::ONE)
}

/// Where the pointer is, if it has just moved. A resting mouse should not fight the keys.
pub fn moved_pointer(tick: &Tick) -> Option<Vec2> {
    tick.events().iter().any(|event| matches!(event, Event::Pointer(_))).then(|| tick.pointer())
}

/// Whether play is paused after this tick's input. Looking at another window pauses it too.
pub fn paused(tick: &Tick, button: Option<Button>, was_paused: bool) -> bool {
    if was_paused {
        !tick.pressed(PAUSE) && (button == Some(Button::Leave) || !starts(tick))
    } else {
        tick.pressed(PAUSE) || button == Some(Button::Pause) || tick.events().contains(&Event::Focus(false))
    }
}

/// Like [`paused`], where there is only something to watch.
pub fn toggles_pause(tick: &Tick, button: Option<Button>) -> bool {
    tick.pressed((PAUSE, CONFIRM)) || button == Some(Button::Pause)
}

pub fn quit_if_asked(tick: &mut Tick, button: Option<Button>) {
    if tick.pressed(LEAVE) || button == Some(Button::Leave) {
        tick.quit();
    }
}
