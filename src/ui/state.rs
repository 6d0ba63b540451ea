//! What a game keeps of its menus from tick to tick.

use std::mem;
use std::time::Duration;

use super::interaction::{Act, Interaction, Mode};
use super::menu::Menu;
use super::navigation::Navigation;
use super::page::{Kind, Node};
use super::paint::paint;
use super::theme::Theme;
use crate::{Canvas, Rect, Tick, Vec2};

/// A game's menus: their look, their focus, and the page that was last declared. One serves every screen.
///
/// See the [module](super) for an example.
#[doc(alias("gui", "widgets"))]
#[derive(Clone, Debug, Default)]
pub struct Ui {
    theme: Theme,
    navigation: Navigation,
    area: Option<Rect>,
    interaction: Interaction,
    /// The count of the tick that last declared a page, and the time at its end.
    declared: Option<(u64, Duration)>,
    was_busy: bool,
    /// Whether a button or Back was used at the last update, so that another page may follow.
    was_pressed: bool,
}

impl Ui {
    /// With the default theme and navigation, in the middle of the picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// With another look.
    #[must_use]
    pub fn with_theme(mut self, theme: Theme) -> Self {
        self.set_theme(theme);
        self
    }

    /// With other keys and buttons.
    #[must_use]
    pub fn with_navigation(self, navigation: Navigation) -> Self {
        Self { navigation, ..self }
    }

    /// In the middle of a part of the picture, and no larger than it.
    #[must_use]
    pub fn with_area(mut self, area: impl Into<Rect>) -> Self {
        self.set_area(area);
        self
    }

    /// Changes the look.
    pub fn set_theme(&mut self, theme: Theme) {
        self.theme = theme;
        self.interaction.forget_layout();
    }

    /// Changes the part of the picture that holds the menu, from the next update. An empty one means all of it.
    pub fn set_area(&mut self, area: impl Into<Rect>) {
        let has_room =
            |area: &Rect| area.size().min_element() > 0.0 && (area.position() + area.size()).is_finite();
        self.area = Some(area.into()).filter(has_room);
    }

    /// Declares the menu and gives it this tick's input. Call it once on every tick while the menu shows.
    /// `declare` gets the tick back, and its result is returned.
    ///
    /// Input goes to the page of the tick before, which the player saw. So a menu takes none in the tick in which it
    /// opens, and the Esc that paused a game does not also leave its pause menu.
    pub fn update<R>(&mut self, tick: &mut Tick, declare: impl FnOnce(&mut Menu, &mut Tick) -> R) -> R {
        let is_open = self.declared.is_some_and(|(count, _)| count.checked_add(1) == Some(tick.count()));
        if !is_open && self.declared.is_none_or(|(count, _)| count != tick.count()) {
            self.interaction = Interaction::default();
        }
        let interaction = &mut self.interaction;
        self.was_busy = interaction.is_busy();
        let focus_before = interaction.front().focus;
        let act = is_open.then(|| interaction.read(tick, &self.navigation)).flatten();
        let has_moved = interaction.front().focus.is_some_and(|focus| Some(focus) != focus_before);
        interaction.pointer.position = tick.pointer();

        let act = act.or(interaction.missed.take().filter(|_| interaction.view.renamed_focus().is_some()));
        let mut menu = Menu::new(&self.theme.font, &interaction.view, act, mem::take(&mut interaction.mode));
        let result = declare(&mut menu, tick);
        let Menu { page, mode, bound, has_acted, act: missed, .. } = menu;
        (interaction.mode, interaction.missed) = (mode, missed.filter(|&act| act != Act::Back));
        interaction.reader.muted = bound.or(interaction.reader.muted);
        if let Mode::Typing(editor) = &mut interaction.mode
            && let Some(text) = editor.copied.take()
        {
            tick.copy(&text);
        }

        self.declared = (!page.is_empty()).then(|| (tick.count(), tick.time() + tick.delta()));
        let is_pressed = has_acted && !matches!(act, Some(Act::Step { .. } | Act::Slide(_)));
        let may_leave = is_pressed && !interaction.is_busy();
        let may_have_left = mem::replace(&mut self.was_pressed, may_leave) || may_leave;
        let area = self.area.unwrap_or(Rect::at(Vec2::ZERO, tick.size()));
        let fate = interaction.view.show(page, &self.theme, area, may_have_left);
        interaction.settle(fate, &self.theme, area);

        // An input method would open a phone's own keyboard over ours.
        if let Some((node @ Node { kind: Kind::Field(field), .. }, metrics)) = interaction.field()
            && !interaction.has_screen_keyboard()
        {
            tick.allow_ime(node.typed(field, &self.theme.font, metrics).2);
        }
        let sound = if is_pressed { &self.theme.press_sound } else { &self.theme.move_sound };
        if let Some(sound) = sound.as_ref().filter(|_| has_acted || has_moved) {
            tick.play(sound);
        }
        result
    }

    /// Closes the menu now, and not after the next tick that declares none. It opens afresh at the next update.
    pub fn close(&mut self) {
        (self.declared, self.interaction, self.was_busy) = (None, Interaction::default(), false);
    }

    /// Draws the menu, if the last tick declared one. Call it under no camera, so that the pointer matches.
    #[track_caller]
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.declared.is_some_and(|(_, end)| canvas.time() <= end) {
            canvas.as_caller(|canvas| paint(canvas, &self.theme, &self.interaction));
        }
    }

    /// Whether the keys belong to a text field or to a binding that waits, or did at the last update.
    /// A game's own shortcuts should rest then.
    pub fn is_busy(&self) -> bool {
        self.was_busy || self.interaction.is_busy()
    }

    /// The label of the widget that has the focus, as for a line of help about it.
    pub fn focused(&self) -> Option<&str> {
        self.interaction
            .front()
            .focused()
            .filter(|node| node.kind.is_widget())
            .map(|node| node.label.as_str())
    }

    /// Where the first widget with this label can be seen, as for a test that clicks it.
    pub fn rect_of(&self, label: &str) -> Option<Rect> {
        let mut widgets = self.interaction.front().page.nodes.iter().filter(|node| node.kind.is_widget());
        let measures = widgets.find(|node| node.label == label)?.measures;
        measures.rect.intersection(Rect {
            y: measures.window.0,
            height: measures.window.1 - measures.window.0,
            ..measures.rect
        })
    }
}
