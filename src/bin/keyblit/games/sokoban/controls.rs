//! Turns keys and buttons into commands, and repeats the one that is held.

use keyblit::{Event, Input, Key, MouseButton, PadButton, Tick};

use super::board::Direction::{self, Down, Left, Right, Up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    Undo,
    Redo,
    Restart,
    Previous,
    Next,
    Confirm,
    Levels,
    ShowBest,
    ZoomIn,
    ZoomOut,
    Mute,
    Help,
    Back,
}

impl Command {
    fn of(input: Input) -> Option<Self> {
        match input {
            Input::Key(key) => Self::of_key(key),
            Input::Pad(_, button) => Self::of_pad_button(button),
            Input::Mouse(MouseButton::Right) => Some(Self::Undo),
            _ => None,
        }
    }

    fn of_key(key: Key) -> Option<Self> {
        Some(match key {
            Key::Left | Key::A | Key::Numpad4 => Self::Move(Left),
            Key::Up | Key::W | Key::Numpad8 => Self::Move(Up),
            Key::Right | Key::D | Key::Numpad6 => Self::Move(Right),
            Key::Down | Key::S | Key::Numpad2 => Self::Move(Down),
            Key::Z | Key::U | Key::Backspace => Self::Undo,
            Key::Y | Key::X => Self::Redo,
            Key::R | Key::Home => Self::Restart,
            Key::P | Key::PageUp => Self::Previous,
            Key::N | Key::PageDown => Self::Next,
            Key::Enter | Key::NumpadEnter | Key::Space => Self::Confirm,
            Key::L => Self::Levels,
            Key::B => Self::ShowBest,
            Key::Equal | Key::NumpadAdd => Self::ZoomIn,
            Key::Minus | Key::NumpadSubtract => Self::ZoomOut,
            Key::M => Self::Mute,
            Key::H | Key::F1 => Self::Help,
            Key::Escape => Self::Back,
            _ => return None,
        })
    }

    fn of_pad_button(button: PadButton) -> Option<Self> {
        Some(match button {
            PadButton::Left | PadButton::StickLeft => Self::Move(Left),
            PadButton::Up | PadButton::StickUp => Self::Move(Up),
            PadButton::Right | PadButton::StickRight => Self::Move(Right),
            PadButton::Down | PadButton::StickDown => Self::Move(Down),
            PadButton::South => Self::Confirm,
            PadButton::East => Self::Undo,
            PadButton::West => Self::Redo,
            PadButton::North => Self::Restart,
            PadButton::LeftBumper => Self::Previous,
            PadButton::RightBumper => Self::Next,
            PadButton::LeftTrigger => Self::ZoomOut,
            PadButton::RightTrigger => Self::ZoomIn,
            PadButton::Start => Self::Levels,
            PadButton::Select => Self::Back,
            _ => return None,
        })
    }

    fn repeats(self) -> bool {
        matches!(self, Self::Move(_) | Self::Undo | Self::Redo | Self::Previous | Self::Next)
    }
}

/// Repeats on game time, since a gamepad has no auto-repeat and a keyboard's differs by machine.
pub struct Controls {
    /// Ticks from a press to its first repeat, and between repeats.
    delay: u32,
    interval: u32,
    /// In the order of pressing. Only the last repeats.
    held: Vec<(Input, Command)>,
    ticks_to_repeat: u32,
}

impl Controls {
    pub fn new(delay: u32, interval: u32) -> Self {
        Self { delay, interval, held: Vec::new(), ticks_to_repeat: 0 }
    }

    /// This tick's commands, in order. No press is lost, however fast they come.
    pub fn update(&mut self, tick: &Tick) -> Vec<Command> {
        let mut commands = Vec::new();
        for &event in tick.events() {
            match event {
                Event::Down(input) => {
                    let Some(command) = Command::of(input) else { continue };
                    commands.push(command);
                    if command.repeats() {
                        self.held.push((input, command));
                        self.ticks_to_repeat = self.delay;
                    }
                }
                Event::Up(input) => {
                    if self.held.last().is_some_and(|&(last, _)| last == input) {
                        // Rolling from one arrow to the next must not slip in a step with the first.
                        self.ticks_to_repeat = self.delay;
                    }
                    self.held.retain(|&(held, _)| held != input);
                }
                _ => {}
            }
        }
        self.held.retain(|&(input, _)| tick.held(input));
        if let (Some(&(_, command)), true) = (self.held.last(), commands.is_empty()) {
            self.ticks_to_repeat -= 1;
            if self.ticks_to_repeat == 0 {
                self.ticks_to_repeat = self.interval;
                commands.push(command);
            }
        }
        commands
    }

    /// Stops what is held from repeating, so that it does not carry into another level.
    pub fn forget_moves(&mut self) {
        self.held.retain(|&(_, command)| matches!(command, Command::Previous | Command::Next));
    }
}
