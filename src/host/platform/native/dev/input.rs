//! Sorts the window's input into the timeline's and the game's.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};

use super::command::Command;
use super::layout::Layout;

/// Where an event goes.
pub(super) enum Route {
    /// To the window, which gives the game none of it while the timeline is open.
    Window,
    /// The same, after this move of the pointer, which the window has not heard of.
    WindowAfter(WindowEvent),
    Nowhere,
    Timeline(Command),
    /// A click on the game, in window pixels.
    Pick(Vec2),
}

/// What an open timeline shows.
pub(super) struct Panel<'a> {
    pub layout: &'a Layout,
    /// Of the play, in ticks.
    pub length: u64,
    pub tick_rate: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Key(PhysicalKey),
    Button(MouseButton),
}

#[derive(Clone, Copy)]
enum Drag {
    Seek,
    /// From this tick.
    Loop(u64),
}

#[derive(Default)]
pub(super) struct Input {
    /// In window pixels.
    pub pointer: Vec2,
    /// The pointer's position, if it got there while the timeline was open.
    withheld: Option<PhysicalPosition<f64>>,
    modifiers: ModifiersState,
    drag: Option<Drag>,
    /// What was pressed for the timeline. Its repeats and its release are not the game's either.
    taken: Vec<Switch>,
}

impl Input {
    /// `panel` is `None` while the timeline is closed.
    pub fn route(&mut self, event: &WindowEvent, panel: Option<Panel>) -> Route {
        match *event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(false) => (self.taken, self.drag) = (Vec::new(), None),
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => {
                return self.key(event, panel);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Vec2::new(position.x as f32, position.y as f32);
                self.withheld = panel.is_some().then_some(position);
                if let Some(panel) = panel {
                    return self.dragged(&panel);
                }
            }
            WindowEvent::MouseInput { device_id, button, state } => {
                let was_taken = self.note(Switch::Button(button), state.is_pressed() && panel.is_some());
                self.drag = None;
                match panel {
                    Some(panel) if state.is_pressed() => return self.press(button, &panel),
                    None if state.is_pressed() || !was_taken => {
                        if let Some(position) = self.withheld.take() {
                            return Route::WindowAfter(WindowEvent::CursorMoved { device_id, position });
                        }
                    }
                    _ => return Route::Nowhere,
                }
            }
            _ => {}
        }
        Route::Window
    }

    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    fn key(&mut self, event: &KeyEvent, panel: Option<Panel>) -> Route {
        let switch = Switch::Key(event.physical_key);
        let is_new = event.state.is_pressed() && !event.repeat;
        let was_taken = !is_new && self.taken.contains(&switch);
        let is_opener = event.logical_key == NamedKey::F8;
        let is_ours = was_taken || is_opener || panel.is_some();
        self.note(switch, is_ours && event.state.is_pressed());

        let command = match &panel {
            Some(panel) => self.command_of(&event.logical_key, panel.tick_rate),
            None => is_opener.then_some(Command::Open),
        };
        match command {
            Some(command) if is_new => Route::Timeline(command),
            Some(step @ Command::Step(_)) if was_taken && event.repeat => Route::Timeline(step),
            _ if is_ours && panel.is_none() => Route::Nowhere,
            _ => Route::Window,
        }
    }

    fn command_of(&self, key: &Key, tick_rate: u32) -> Option<Command> {
        // These are the desktop's shortcuts, and the window's.
        if self.modifiers.intersects(ModifiersState::ALT | ModifiersState::CONTROL | ModifiersState::SUPER) {
            return None;
        }
        let stride = if self.modifiers.shift_key() { tick_rate.into() } else { 1 };
        Some(match key.as_ref() {
            Key::Named(NamedKey::F8 | NamedKey::Escape) => Command::Close,
            Key::Named(NamedKey::Space) => Command::PlayOrPause,
            Key::Named(NamedKey::ArrowLeft) => Command::Step(-stride),
            Key::Named(NamedKey::ArrowRight) => Command::Step(stride),
            Key::Named(NamedKey::Home) => Command::GoTo(0),
            Key::Named(NamedKey::End) => Command::GoToEnd,
            Key::Named(NamedKey::ArrowDown) => Command::Slower,
            Key::Named(NamedKey::ArrowUp) => Command::Faster,
            Key::Named(NamedKey::Enter) => Command::TakeOver,
            Key::Named(NamedKey::Tab) => Command::MovePanel,
            Key::Character("l" | "L") => Command::MarkLoop,
            Key::Character("r" | "R") => Command::SaveReplay,
            Key::Character("g" | "G") => Command::SaveGif,
            _ => return None,
        })
    }

    fn press(&mut self, button: MouseButton, panel: &Panel) -> Route {
        let Panel { layout, length, .. } = *panel;
        let point = self.pointer / layout.unit;
        let is_on_track =
            layout.panel.contains(point) && (layout.track.y..layout.track.bottom()).contains(&point.y);
        match button {
            MouseButton::Left if is_on_track => self.drag = Some(Drag::Seek),
            MouseButton::Right if is_on_track => {
                self.drag = Some(Drag::Loop(layout.tick_at(point.x, length)))
            }
            MouseButton::Left if !layout.panel.contains(point) => return Route::Pick(self.pointer),
            MouseButton::Left => return layout.command_at(point).map_or(Route::Nowhere, Route::Timeline),
            _ => {}
        }
        self.dragged(panel)
    }

    fn dragged(&self, panel: &Panel) -> Route {
        let tick = panel.layout.tick_at(self.pointer.x / panel.layout.unit, panel.length);
        match self.drag {
            Some(Drag::Seek) => Route::Timeline(Command::GoTo(tick)),
            Some(Drag::Loop(from)) => Route::Timeline(Command::SetLoop(from, tick)),
            None => Route::Nowhere,
        }
    }

    /// Returns whether the switch was taken before.
    fn note(&mut self, switch: Switch, is_taken: bool) -> bool {
        let was_taken = self.taken.contains(&switch);
        self.taken.retain(|&other| other != switch);
        self.taken.extend(is_taken.then_some(switch));
        was_taken
    }
}
