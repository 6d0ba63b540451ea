//! From keys and buttons to the commands of a menu.

use std::time::Duration;

use crate::controls::Inputs;
use crate::{Binding, Event, Input, Key, MouseButton, PadButton, Tick};

/// A held pad button repeats after the first of these, and then at the second.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(80);

/// What a key or button asks of a menu. Each variant lists its default inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Leaves the page: Esc, the pad's East and the mouse's Back.
    Back,
    /// Presses the focused widget: Enter, Space and the pad's South.
    Accept,
    /// Down, S, the direction pad and the left stick.
    Down,
    /// Up, W, the direction pad and the left stick.
    Up,
    /// Left, A, the direction pad and the left stick.
    Left,
    /// Right, D, the direction pad and the left stick.
    Right,
    /// Goes to the next widget, or with Shift to the one before: Tab.
    Next,
    /// Goes down a list by its height: Page Down and the right bumper.
    PageDown,
    /// Goes up a list by its height: Page Up and the left bumper.
    PageUp,
}

impl Command {
    /// Of those that arrive in one tick, the first counts.
    const ALL: [Self; 9] = {
        use Command::*;
        [Back, Accept, Down, Up, Left, Right, Next, PageDown, PageUp]
    };

    fn repeats(self) -> bool {
        !matches!(self, Self::Back | Self::Accept)
    }
}

/// The inputs that work a [`Ui`](super::Ui).
///
/// ```
/// use keyblit::ui::{Command, Navigation, Ui};
/// use keyblit::{Key, PadButton};
///
/// let swapped = Navigation::default()
///     .with_inputs(Command::Accept, (Key::Z, PadButton::East))
///     .with_inputs(Command::Back, (Key::X, PadButton::South));
/// let ui = Ui::new().with_navigation(swapped);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Navigation {
    inputs: [Vec<Input>; Command::ALL.len()],
    pub(super) has_pointer: bool,
    has_pad_repeat: bool,
}

impl Default for Navigation {
    /// The inputs that [`Command`] lists, the mouse and touch. Held pad buttons repeat.
    fn default() -> Self {
        Self::none()
            .with_inputs(Command::Back, (Key::Escape, PadButton::East, MouseButton::Back))
            .with_inputs(Command::Accept, (Key::Enter, Key::NumpadEnter, Key::Space, PadButton::South))
            .with_inputs(Command::Down, (Key::Down, Key::S, PadButton::Down, PadButton::StickDown))
            .with_inputs(Command::Up, (Key::Up, Key::W, PadButton::Up, PadButton::StickUp))
            .with_inputs(Command::Left, (Key::Left, Key::A, PadButton::Left, PadButton::StickLeft))
            .with_inputs(Command::Right, (Key::Right, Key::D, PadButton::Right, PadButton::StickRight))
            .with_inputs(Command::Next, Key::Tab)
            .with_inputs(Command::PageDown, (Key::PageDown, PadButton::RightBumper))
            .with_inputs(Command::PageUp, (Key::PageUp, PadButton::LeftBumper))
            .with_pointer(true)
            .with_pad_repeat(true)
    }
}

impl Navigation {
    /// No inputs, no pointer and no repeat on pads: the start for a menu that only one player may work.
    pub fn none() -> Self {
        Self { inputs: Default::default(), has_pointer: false, has_pad_repeat: false }
    }

    /// Replaces the inputs of one command.
    pub fn with_inputs(mut self, command: Command, inputs: impl Inputs) -> Self {
        self.inputs[command as usize] = inputs.into_inputs();
        self
    }

    /// Whether the mouse, its wheel and fingers work the menu.
    pub fn with_pointer(self, has_pointer: bool) -> Self {
        Self { has_pointer, ..self }
    }

    /// Whether a held pad button repeats: after 0.4 seconds, and then every 0.08. Keys repeat as the system does.
    pub fn with_pad_repeat(self, has_pad_repeat: bool) -> Self {
        Self { has_pad_repeat, ..self }
    }

    fn means(&self, input: Input, command: Command) -> bool {
        self.inputs[command as usize].as_slice().includes(input)
    }
}

/// Reads at most one command per tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Reader {
    /// The pad button that gave the last command, and when it gives it again.
    held: Option<(Command, Input, Duration)>,
    /// An input that has just been bound to an action. It does not repeat until it is pressed anew.
    pub muted: Option<Input>,
}

impl Reader {
    /// The command, and the input that gave it. Only inputs that `listens_to` accepts count.
    pub fn read(
        &mut self,
        navigation: &Navigation,
        tick: &Tick,
        listens_to: impl Fn(Input) -> bool,
    ) -> Option<(Command, Input)> {
        self.muted = self.muted.filter(|&input| !tick.pressed(input));
        let given = |command: Command| {
            let mut inputs = tick.events().iter().filter_map(|event| match *event {
                Event::Down(input) => Some(input),
                Event::Repeat(key) if command.repeats() && self.muted != Some(key.into()) => Some(key.into()),
                _ => None,
            });
            Some((command, inputs.find(|&input| listens_to(input) && navigation.means(input, command))?))
        };
        if let Some((command, input)) = Command::ALL.into_iter().find_map(given) {
            let repeats = navigation.has_pad_repeat && command.repeats() && matches!(input, Input::Pad(..));
            self.held = repeats.then(|| (command, input, tick.time() + REPEAT_DELAY));
            return Some((command, input));
        }
        self.held = self.held.filter(|&(_, input, _)| tick.held(input));
        let (command, input, due) = self.held.as_mut().filter(|(.., due)| *due <= tick.time())?;
        *due = tick.time() + REPEAT_INTERVAL;
        Some((*command, *input))
    }
}
