//! What a game declares its menu with.

use std::fmt::{self, Display};
use std::mem;
use std::ops::RangeInclusive;

use super::interaction::{Act, Mode};
use super::number::{Number, Scale};
use super::page::{FieldText, Id, Kind, Page, id_of};
use super::view::View;
use super::words::{one_line, paragraph};
use crate::controls::{Action, Controls};
use crate::{Font, Input, Tick};

/// The menu of one tick, which [`Ui::update`](super::Ui::update) lends to the game. Its parts stand in a
/// column, in the order of the calls.
///
/// A widget is known by its label and its panel's title, and widgets that are alike by their order. A label is
/// shown on one line, and ends in `…` where there is no room.
pub struct Menu {
    pub(super) page: Page,
    pub(super) mode: Mode,
    /// The input that a binding has just taken.
    pub(super) bound: Option<Input>,
    /// Whether the game or a widget made use of `act`.
    pub(super) has_acted: bool,
    /// What is asked, until the widget that it is for takes it.
    pub(super) act: Option<Act>,
    focus: Option<Id>,
    /// The focused widget's place in the page, if its label keeps changing and so cannot tell it.
    renamed: Option<usize>,
    font: Font,
    /// Stands for the titles of the open panels.
    panels: Id,
    is_enabled: bool,
}

/// Text and layout. Each scope returns what its closure does.
impl Menu {
    pub(super) fn new(font: &Font, view: &View, act: Option<Act>, mode: Mode) -> Self {
        let (page, font) = (Page::default(), font.clone());
        Self {
            page,
            mode,
            bound: None,
            has_acted: false,
            act,
            focus: view.focused().map(|node| node.id),
            renamed: view.renamed_focus(),
            font,
            panels: 0,
            is_enabled: true,
        }
    }

    /// A large heading.
    pub fn title(&mut self, text: impl Display) {
        self.add(Kind::Title, one_line(text));
    }

    /// Text that wraps. It is centred, except in a row.
    pub fn label(&mut self, text: impl Display) {
        self.add(Kind::Label, paragraph(text));
    }

    /// A small gap.
    pub fn space(&mut self) {
        self.add(Kind::Space, String::new());
    }

    /// A column on a background, under a title unless that is empty. It scrolls if there is too little room.
    pub fn panel<R>(&mut self, title: impl Display, contents: impl FnOnce(&mut Self) -> R) -> R {
        let (title, outer) = (one_line(title), self.panels);
        self.panels = id_of((outer, &title));
        let result = self.within(Kind::Panel, |menu| {
            if !title.is_empty() {
                menu.title(title);
            }
            menu.within(Kind::List(None), contents)
        });
        self.panels = outer;
        result
    }

    /// Parts side by side. Those of one kind are equally wide, so rows of buttons make a grid.
    ///
    /// ```
    /// fn ask(menu: &mut keyblit::ui::Menu) -> Option<bool> {
    ///     menu.label("Erase this save?");
    ///     let (yes, no) = menu.row(|menu| (menu.button("Yes"), menu.button("No")));
    ///     (yes || no || menu.back()).then_some(yes)
    /// }
    /// ```
    pub fn row<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.within(Kind::Row, contents)
    }

    /// Parts one above the other, for use in a row.
    pub fn column<R>(&mut self, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.within(Kind::Column, contents)
    }

    /// A column that is as high as `rows` widgets, and scrolls.
    pub fn list<R>(&mut self, rows: usize, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.within(Kind::List(Some(rows.min(u16::MAX.into()))), contents)
    }

    /// Unless `is_enabled`, the parts are dimmed, take no input and are passed over by the focus.
    pub fn enabled<R>(&mut self, is_enabled: bool, contents: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.is_enabled;
        self.is_enabled &= is_enabled;
        let result = contents(self);
        self.is_enabled = outer;
        result
    }

    /// When this page opens, the focus starts on the next widget, and not on the first.
    pub fn start_here(&mut self) {
        self.page.start = Some(self.page.nodes.len());
    }

    fn within<R>(&mut self, container: Kind, contents: impl FnOnce(&mut Self) -> R) -> R {
        self.page.open(container);
        let result = contents(self);
        self.page.close();
        result
    }

    /// Adds a node, and returns what is asked of it.
    fn add(&mut self, kind: Kind, label: String) -> Option<Act> {
        self.page.add(kind, label, self.panels, self.is_enabled);
        let is_focused = self.is_last(self.focus);
        self.act.take_if(|act| *act != Act::Back && is_focused)
    }

    /// Sets what the last widget shows, now that its input has been followed.
    fn show(&mut self, kind: Kind, has_acted: bool) -> bool {
        if let Some(node) = self.page.nodes.last_mut() {
            node.kind = kind;
        }
        self.has_acted |= has_acted;
        has_acted
    }

    fn is_last(&self, id: Option<Id>) -> bool {
        let last = self.page.nodes.len() - 1;
        let is_renamed = id == self.focus && self.renamed == Some(last);
        self.is_enabled && (is_renamed || Some(self.page.nodes[last].id) == id)
    }

    fn width_of(&self, text: &str) -> f32 {
        self.font.measure(text).x.ceil()
    }
}

/// Widgets. One that has a value returns whether the player changed it in this tick.
impl Menu {
    /// Returns whether it was pressed.
    pub fn button(&mut self, label: impl Display) -> bool {
        let is_pressed = self.add(Kind::Button, one_line(label)) == Some(Act::Press);
        self.show(Kind::Button, is_pressed)
    }

    /// Whether the player asked to go back, as by Esc. Only the first call of a tick says so.
    pub fn back(&mut self) -> bool {
        let is_asked = self.act.take_if(|act| *act == Act::Back).is_some();
        self.has_acted |= is_asked;
        is_asked
    }

    /// A switch.
    pub fn toggle(&mut self, label: impl Display, value: &mut bool) -> bool {
        let is_pressed = self.add(Kind::Toggle(*value), one_line(label)) == Some(Act::Press);
        *value ^= is_pressed;
        self.show(Kind::Toggle(*value), is_pressed)
    }

    /// A switch for [`Tick::fullscreen`], which the player can also change by F11.
    pub fn fullscreen_toggle(&mut self, label: impl Display, tick: &mut Tick) -> bool {
        let mut is_fullscreen = tick.fullscreen();
        let is_changed = self.toggle(label, &mut is_fullscreen);
        if is_changed {
            tick.set_fullscreen(is_fullscreen);
        }
        is_changed
    }

    /// A number that moves through `range` by `step`. A range of `0.0..=1.0` is shown as a percentage.
    ///
    /// With an empty or endless range it is disabled. A step that is not positive is taken as 1 for an integer,
    /// and else as a twentieth of the range. A value outside the range stays so until the player changes it.
    ///
    /// ```
    /// fn master_volume(menu: &mut keyblit::ui::Menu, tick: &mut keyblit::Tick, volume: &mut f32) {
    ///     if menu.slider("Volume", volume, 0.0..=1.0, 0.05) {
    ///         tick.set_volume(*volume);
    ///     }
    /// }
    /// ```
    pub fn slider<N: Number>(
        &mut self,
        label: impl Display,
        value: &mut N,
        range: RangeInclusive<N>,
        step: N,
    ) -> bool {
        let scale = Scale::new(range, step);
        let [start, end] = scale.end_texts();
        // Sliders of small numbers line up with those of percentages.
        let text_width =
            [&start, &end, "100%"].map(|text| self.width_of(text)).into_iter().fold(0.0, f32::max);
        let text_width = text_width.min(4.0 * self.font.line_height().ceil());
        let kind =
            |value| Kind::Slider { fraction: scale.fraction(value), text: scale.text(value), text_width };
        let new = match self.enabled(scale.has_room(), |menu| menu.add(kind(*value), one_line(label))) {
            Some(Act::Step { is_up }) => scale.stepped(*value, is_up),
            Some(Act::Slide(fraction)) => scale.nearest(fraction),
            _ => return false,
        };
        let is_changed = mem::replace(value, new) != new;
        self.show(kind(new), is_changed)
    }

    /// One of `options`, by its index. It goes round at the ends.
    ///
    /// With no options it is disabled. An index that is out of range shows nothing until the player changes it.
    pub fn choice(&mut self, label: impl Display, index: &mut usize, options: &[impl Display]) -> bool {
        let text_width = options.iter().map(|option| self.width_of(&one_line(option))).fold(0.0, f32::max);
        let kind = |index: usize| Kind::Choice {
            text: options.get(index).map(one_line).unwrap_or_default(),
            text_width,
        };
        let count = options.len();
        let new = match self.enabled(count > 0, |menu| menu.add(kind(*index), one_line(label))) {
            Some(Act::Step { is_up: true }) if *index < count - 1 => *index + 1,
            Some(Act::Step { is_up: true }) => 0,
            Some(Act::Step { .. }) if (1..count).contains(index) => *index - 1,
            Some(Act::Step { .. }) => count - 1,
            _ => return false,
        };
        let is_changed = mem::replace(index, new) != new;
        self.show(kind(new), is_changed)
    }

    /// One line of text, to which the player can add up to `max_chars` characters in all.
    ///
    /// A press starts typing, and Enter or Esc ends it. For a pad or a finger a keyboard appears on the screen.
    pub fn text_field(&mut self, label: impl Display, text: &mut String, max_chars: usize) -> bool {
        self.has_acted |= self.add(Kind::Field(FieldText::resting(text)), one_line(label)).is_some();
        let is_typed_in = matches!(&self.mode, Mode::Typing(editor) if self.is_last(Some(editor.field)));
        let (Mode::Typing(editor), true) = (&mut self.mode, is_typed_in) else { return false };
        let is_changed = editor.apply(text, max_chars, &self.font);
        let shown = editor.shown(text);
        self.show(Kind::Field(shown), false);
        is_changed
    }

    /// An action's key or button, on the device that the player last used.
    ///
    /// After a press, the next key or button is given to [`Controls::rebind`]. Esc, a touch or five seconds cancel.
    ///
    /// ```
    /// use keyblit::controls::Controls;
    ///
    /// fn rebind(menu: &mut keyblit::ui::Menu, tick: &keyblit::Tick, controls: &mut Controls) {
    ///     for action in ["Jump", "Fire"] {
    ///         menu.binding(action, tick, controls, action);
    ///     }
    /// }
    /// ```
    pub fn binding<A: Action>(
        &mut self,
        label: impl Display,
        tick: &Tick,
        controls: &mut Controls<A>,
        action: A,
    ) -> bool {
        self.has_acted |= self.add(Kind::Binding(String::new()), one_line(label)).is_some();
        let listens =
            matches!(self.mode, Mode::Listening { since } if since < tick.time()) && self.is_last(self.focus);
        let input = controls.listen(tick).filter(|_| listens);
        let is_changed = input.is_some_and(|input| {
            let before = controls.inputs(action).to_vec();
            controls.rebind(action, input);
            (self.mode, self.bound) = (Mode::Resting, Some(input));
            controls.inputs(action) != before
        });
        self.show(Kind::Binding(controls.label(tick, action)), input.is_some());
        is_changed
    }
}

impl fmt::Debug for Menu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Menu").finish_non_exhaustive()
    }
}
