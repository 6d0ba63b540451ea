//! Turns a tick's input into what happens to the page that the player saw.

use std::time::Duration;

use super::editor::{Edit, Editor, Motion};
use super::keyboard::{self, Keyboard};
use super::modifiers::is_shift_held;
use super::navigation::{Command, Navigation, Reader};
use super::page::{Kind, Node};
use super::pointer::{Gesture, Pointer, widget_at};
use super::theme::{Metrics, Theme};
use super::view::{Fate, View};
use crate::{Input, Key, MouseButton, Rect, Tick};

/// How long a binding waits. A player with only a pad has no other way to cancel it.
pub const LISTENING_TIME: Duration = Duration::from_secs(5);

/// The keys that end typing, whatever the navigation is.
const ENDS_TYPING: [Key; 3] = [Key::Enter, Key::NumpadEnter, Key::Escape];

/// What is asked of the focused widget, or of the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Press,
    Step {
        is_up: bool,
    },
    /// To this part of a slider's length.
    Slide(f32),
    Back,
}

/// What the focused widget is doing.
#[derive(Clone, Debug, Default)]
pub enum Mode {
    #[default]
    Resting,
    Typing(Editor),
    /// A binding waits for a key. It takes none in the tick in which it began.
    Listening {
        since: Duration,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Interaction {
    pub view: View,
    pub mode: Mode,
    /// What no widget took. If that was because the label had just changed, it is asked again.
    pub missed: Option<Act>,
    /// The keyboard on the screen, which takes the place of the page while it is open.
    keyboard: Option<(Keyboard, View)>,
    pub pointer: Pointer,
    pub reader: Reader,
}

impl Interaction {
    /// The view that is drawn.
    pub fn front(&self) -> &View {
        self.keyboard.as_ref().map_or(&self.view, |(_, view)| view)
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.mode, Mode::Resting)
    }

    pub fn rest(&mut self) {
        (self.mode, self.keyboard) = (Mode::Resting, None);
    }

    pub fn has_screen_keyboard(&self) -> bool {
        self.keyboard.is_some()
    }

    /// Has the next pages laid out afresh, as another theme needs.
    pub fn forget_layout(&mut self) {
        self.view.area = None;
        if let Some((_, view)) = &mut self.keyboard {
            view.area = None;
        }
    }

    /// Takes this tick's input.
    pub fn read(&mut self, tick: &mut Tick, navigation: &Navigation) -> Option<Act> {
        if !tick.held(MouseButton::Left) && !tick.released(MouseButton::Left) {
            self.pointer.let_go();
        }
        match &mut self.mode {
            Mode::Resting => self.browse(tick, navigation),
            Mode::Typing(editor) => {
                editor.read(tick);
                self.type_on(tick, navigation)
            }
            Mode::Listening { since } => {
                let is_tapped = tick.touches().iter().any(|touch| touch.pressed());
                if tick.pressed(Key::Escape) || is_tapped || tick.time() >= *since + LISTENING_TIME {
                    self.rest();
                }
                None
            }
        }
    }

    fn browse(&mut self, tick: &Tick, navigation: &Navigation) -> Option<Act> {
        let gesture = navigation.has_pointer.then(|| self.pointer.read(tick, &mut self.view, true)).flatten();
        let command = self.reader.read(navigation, tick, |_| true);
        if let Some(gesture) = gesture {
            return self.follow(gesture, tick);
        }
        let (command, input) = command.filter(|_| !self.pointer.is_sliding())?;
        let steps = self.view.focused().is_some_and(|node| node.kind.steps());
        match command {
            Command::Back => Some(Act::Back),
            Command::Accept => {
                self.view.reveal();
                self.press(tick, matches!(input, Input::Pad(..)))
            }
            Command::Left | Command::Right if steps => {
                self.view.reveal();
                Some(Act::Step { is_up: command == Command::Right })
            }
            _ => {
                self.view.steer(command, is_shift_held(tick));
                None
            }
        }
    }

    fn follow(&mut self, gesture: Gesture, tick: &Tick) -> Option<Act> {
        let (node, metrics) = (self.view.focused()?, self.view.metrics);
        let (control, span) = (node.control(metrics), node.span(metrics));
        match (gesture, &node.kind) {
            (Gesture::Slide { to, .. }, Kind::Slider { .. }) => {
                Some(Act::Slide(((to - span.x) / span.width).clamp(0.0, 1.0)))
            }
            (Gesture::Slide { .. }, _) => {
                let mut editor = Editor::new(node.id, span.width);
                place_caret(&mut editor, gesture, span, false);
                self.mode = Mode::Typing(editor);
                Some(Act::Press)
            }
            (Gesture::Click { x, .. }, Kind::Choice { .. }) => Some(Act::Step {
                is_up: !(control.x - metrics.inset..control.x + control.width / 3.0).contains(&x),
            }),
            (Gesture::Click { by_finger, .. }, _) => self.press(tick, by_finger),
        }
    }

    fn press(&mut self, tick: &Tick, lacks_keys: bool) -> Option<Act> {
        let node = self.view.focused()?;
        match node.kind {
            Kind::Field(_) => {
                self.mode = Mode::Typing(Editor::new(node.id, node.span(self.view.metrics).width));
                self.keyboard = lacks_keys.then(Default::default);
            }
            Kind::Binding(_) => self.mode = Mode::Listening { since: tick.time() },
            Kind::Choice { .. } => return Some(Act::Step { is_up: true }),
            Kind::Slider { .. } | Kind::List(_) => return None,
            _ => {}
        }
        Some(Act::Press)
    }

    /// Follows the pointer and the commands while the player types.
    fn type_on(&mut self, tick: &Tick, navigation: &Navigation) -> Option<Act> {
        let Mode::Typing(editor) = &mut self.mode else { return None };
        // Letters are text now, and Left and Right move the caret.
        let is_command = |input| matches!(input, Input::Key(Key::Up | Key::Down | Key::Tab) | Input::Pad(..));
        let command = self.reader.read(navigation, tick, is_command).map(|(command, _)| command);
        editor.is_done = tick.pressed(ENDS_TYPING) || command == Some(Command::Back);
        if let Some((keyboard, view)) = &mut self.keyboard {
            let gesture = navigation.has_pointer.then(|| self.pointer.read(tick, view, true)).flatten();
            if gesture.is_some() || command == Some(Command::Accept) {
                keyboard.press(&view.focused()?.label, editor);
                return Some(Act::Press);
            }
            view.steer(command?, false);
            return None;
        }

        let field = self.view.focus;
        let gesture =
            navigation.has_pointer.then(|| self.pointer.read(tick, &mut self.view, false)).flatten();
        if let Some(command @ (Command::Up | Command::Down | Command::Next)) = command {
            self.view.steer(command, is_shift_held(tick));
            editor.is_done = true;
        }
        let is_pressed = navigation.has_pointer && tick.pressed(MouseButton::Left);
        editor.is_done |= command == Some(Command::Accept)
            || (is_pressed && widget_at(&self.view, tick.pointer()) != field);
        if self.view.focus == field {
            place_caret(editor, gesture?, self.view.focused()?.span(self.view.metrics), is_shift_held(tick));
            return None;
        }
        editor.is_done = true;
        self.follow(gesture?, tick)
    }

    /// Follows a newly declared page.
    pub fn settle(&mut self, fate: Fate, theme: &Theme, area: Rect) {
        if fate != Fate::Kept || matches!(&self.mode, Mode::Typing(editor) if editor.is_done) {
            self.rest();
        }
        if fate == Fate::Left {
            self.pointer.let_go();
        }
        if let (Some((keyboard, view)), Some(field)) = (&mut self.keyboard, self.view.focused()) {
            view.show(keyboard.page(field), theme, area, false);
        }
        let width = self.field().map(|(field, metrics)| field.span(metrics).width);
        if let (Mode::Typing(editor), Some(width), Some(field)) = (&mut self.mode, width, self.view.focused())
        {
            // Its label may have changed, and its name with it.
            (editor.field, editor.width) = (field.id, width);
        }
    }

    /// The field that is being typed in, as it is drawn.
    pub fn field(&self) -> Option<(&Node, Metrics)> {
        let field = match &self.keyboard {
            Some((_, view)) => view.page.nodes.get(keyboard::FIELD),
            None => self.view.focused().filter(|_| matches!(self.mode, Mode::Typing(_))),
        };
        Some((field?, self.view.metrics))
    }
}

fn place_caret(editor: &mut Editor, gesture: Gesture, span: Rect, extends: bool) {
    let point = |x: f32| Motion::Point(x - span.x);
    match gesture {
        Gesture::Slide { from, to, is_new: true } if !extends => editor.select(point(from), point(to)),
        Gesture::Slide { to, .. } => editor.edits.push(Edit::Move { motion: point(to), selects: true }),
        Gesture::Click { .. } => {}
    }
}
