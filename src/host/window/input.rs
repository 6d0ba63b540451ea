//! winit's input, in keyblit's terms.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta};
use winit::keyboard::{KeyCode, PhysicalKey};

use super::keyboard::Stroke;
use crate::game::{Event, Input, Key, MouseButton, TouchPhase};

/// How far a touchpad scrolls for one line of a wheel, in points.
const POINTS_A_LINE: f64 = 20.0;

/// `None` is a key that keyblit has no name for.
pub(super) fn key(physical: PhysicalKey) -> Option<Key> {
    macro_rules! table {
        ($($same:ident,)* ; $($code:ident => $key:ident,)*) => {
            match physical {
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)*
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    table! {
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, F1, F2, F3, F4,
        F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
        Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, ShiftLeft,
        ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight, ContextMenu,
        CapsLock, NumLock, ScrollLock, PrintScreen, Pause, Backquote, Minus, Equal, BracketLeft,
        BracketRight, Backslash, Semicolon, Quote, Comma, Period, Slash, IntlBackslash, IntlRo, IntlYen,
        Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
        NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadComma,
        NumpadEqual, NumpadEnter,
        ;
        KeyA => A, KeyB => B, KeyC => C, KeyD => D, KeyE => E, KeyF => F, KeyG => G, KeyH => H,
        KeyI => I, KeyJ => J, KeyK => K, KeyL => L, KeyM => M, KeyN => N, KeyO => O, KeyP => P,
        KeyQ => Q, KeyR => R, KeyS => S, KeyT => T, KeyU => U, KeyV => V, KeyW => W, KeyX => X,
        KeyY => Y, KeyZ => Z, ArrowLeft => Left, ArrowRight => Right, ArrowUp => Up, ArrowDown => Down,
    }
}

pub(super) fn stroke(event: &KeyEvent) -> Stroke {
    match event.state {
        ElementState::Pressed if event.repeat => Stroke::Repeat,
        ElementState::Pressed => Stroke::Down,
        ElementState::Released => Stroke::Up,
    }
}

pub(super) fn mouse_event(which: winit::event::MouseButton, state: ElementState) -> Option<Event> {
    use winit::event::MouseButton::{Back, Forward, Left, Middle, Other, Right};
    let which = match which {
        Left => MouseButton::Left,
        Right => MouseButton::Right,
        Middle => MouseButton::Middle,
        Back => MouseButton::Back,
        Forward => MouseButton::Forward,
        Other(_) => return None,
    };
    Some(button(which.into(), state))
}

pub(super) fn touch_phase(phase: winit::event::TouchPhase) -> TouchPhase {
    use winit::event::TouchPhase::{Cancelled, Ended, Moved, Started};
    match phase {
        Started => TouchPhase::Down,
        Moved => TouchPhase::Move,
        Ended => TouchPhase::Up,
        Cancelled => TouchPhase::Cancel,
    }
}

pub(super) fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

pub(super) fn wheel_event(delta: MouseScrollDelta, scale_factor: f64) -> Event {
    Event::Wheel(match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(pixels) => point(pixels) / (POINTS_A_LINE * scale_factor) as f32,
    })
}

fn button(input: Input, state: ElementState) -> Event {
    if state.is_pressed() { Event::Down(input) } else { Event::Up(input) }
}
