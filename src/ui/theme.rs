//! How menus look and sound.

use crate::{Canvas, Color, Font, Image, Rect, Sound};

/// Lengths are held to this many logical pixels, so that sums of them stay exact.
const LONGEST: f32 = 4096.0;

/// The background of a panel or a widget, at any size.
#[derive(Clone, Debug)]
pub struct Skin(Backing);

#[derive(Clone, Debug)]
enum Backing {
    None,
    Flat { fill: Color, edge: Color },
    NineSlice { image: Image, center: Rect },
}

impl Skin {
    /// No background.
    pub const NONE: Self = Self(Backing::None);

    /// One colour inside a thin edge, with the corners cut.
    pub const fn flat(fill: Color, edge: Color) -> Self {
        Self(Backing::Flat { fill, edge })
    }

    /// An image whose corners keep their size, while `center`, a rectangle of it, stretches.
    pub fn nine_slice(image: &Image, center: impl Into<Rect>) -> Self {
        Self(Backing::NineSlice { image: image.clone(), center: center.into() })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, rect: Rect, thickness: f32) {
        match &self.0 {
            Backing::None => {}
            Backing::Flat { fill, edge } => {
                let inner = rect.grown(-thickness);
                canvas.rect(inner, *fill);
                for y in [rect.y, inner.bottom()] {
                    canvas.rect(Rect { y, height: thickness, ..inner }, *edge);
                }
                for x in [rect.x, inner.right()] {
                    canvas.rect(Rect { x, width: thickness, ..inner }, *edge);
                }
            }
            Backing::NineSlice { image, center } => {
                canvas.sprite(image, rect.position()).size(rect.size()).nine_slice(*center);
            }
        }
    }
}

/// The fonts, colours, art, spacing and sounds of a [`Ui`](super::Ui). Sizes follow the font unless they are set.
///
/// ```
/// use keyblit::ui::{Skin, Theme, Ui};
/// use keyblit::{Color, Image};
///
/// fn parchment(frame: &Image) -> Ui {
///     let theme = Theme::default()
///         .with_panel(Skin::nine_slice(frame, (8.0, 8.0, 16.0, 16.0)))
///         .with_button(Skin::NONE)
///         .with_text_color(Color::hex(0x3a2230));
///     Ui::new().with_theme(theme)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Theme {
    pub(super) font: Font,
    title_font: Option<Font>,
    pub(super) text: Color,
    pub(super) dim: Color,
    pub(super) accent: Color,
    pub(super) track: Color,
    pub(super) backdrop: Option<Color>,
    pub(super) panel: Skin,
    pub(super) button: Skin,
    pub(super) focus: Skin,
    padding: Option<f32>,
    spacing: Option<f32>,
    row_height: Option<f32>,
    pub(super) prompt: String,
    pub(super) move_sound: Option<Sound>,
    pub(super) press_sound: Option<Sound>,
}

impl Default for Theme {
    /// Gold on dark indigo, in the built-in font, and silent.
    fn default() -> Self {
        let (raised, edge, gold) = (Color::hex(0x2b2c50), Color::hex(0x454c78), Color::hex(0xffe566));
        Self {
            font: Font::default(),
            title_font: None,
            text: Color::hex(0xd5e0ec),
            dim: Color::hex(0x6b7ba3),
            accent: gold,
            track: Color::hex(0x0d0b1e),
            backdrop: None,
            panel: Skin::flat(Color::hex(0x1a1833), edge),
            button: Skin::flat(raised, raised),
            focus: Skin::flat(edge, gold),
            padding: None,
            spacing: None,
            row_height: None,
            prompt: "Press a key".into(),
            move_sound: None,
            press_sound: None,
        }
    }
}

impl Theme {
    /// The font of labels and widgets. What it lacks comes from the built-in font.
    pub fn with_font(self, font: &Font) -> Self {
        Self { font: font.clone().with_fallback(&Font::default()), ..self }
    }

    /// The font of titles. By default they are in the other font, twice as large.
    pub fn with_title_font(self, font: &Font) -> Self {
        Self { title_font: Some(font.clone()), ..self }
    }

    /// The colour of text.
    pub fn with_text_color(self, text: Color) -> Self {
        Self { text, ..self }
    }

    /// The colour of what is disabled or off, and of arrows and scroll bars.
    pub fn with_dim_color(self, dim: Color) -> Self {
        Self { dim, ..self }
    }

    /// The colour of titles, of the focused widget's text, and of what is on or filled.
    pub fn with_accent_color(self, accent: Color) -> Self {
        Self { accent, ..self }
    }

    /// The colour behind sliders, switches, typed text and scroll bars.
    pub fn with_track_color(self, track: Color) -> Self {
        Self { track, ..self }
    }

    /// A colour laid over the game while a menu shows. There is none by default.
    pub fn with_backdrop_color(self, color: Color) -> Self {
        Self { backdrop: Some(color), ..self }
    }

    /// The background of panels.
    pub fn with_panel(self, panel: Skin) -> Self {
        Self { panel, ..self }
    }

    /// The background of buttons and of all other widgets.
    pub fn with_button(self, button: Skin) -> Self {
        Self { button, ..self }
    }

    /// The background of the widget that has the focus.
    pub fn with_focus(self, focus: Skin) -> Self {
        Self { focus, ..self }
    }

    /// The room between a panel's edge and its contents, in logical pixels: 8 with the built-in font.
    pub fn with_padding(self, padding: f32) -> Self {
        Self { padding: length(padding), ..self }
    }

    /// The room between widgets, in logical pixels: 2 with the built-in font.
    pub fn with_spacing(self, spacing: f32) -> Self {
        Self { spacing: length(spacing), ..self }
    }

    /// A widget's height, in logical pixels: 13 with the built-in font, and never less than a line.
    pub fn with_row_height(self, height: f32) -> Self {
        Self { row_height: length(height), ..self }
    }

    /// What a binding says while it waits: "Press a key" by default.
    pub fn with_prompt(self, prompt: &str) -> Self {
        Self { prompt: super::words::one_line(prompt), ..self }
    }

    /// The sound of the focus moving, and of a slider or a choice changing.
    pub fn with_move_sound(self, sound: &Sound) -> Self {
        Self { move_sound: Some(sound.clone()), ..self }
    }

    /// The sound of a press, and of going back.
    pub fn with_press_sound(self, sound: &Sound) -> Self {
        Self { press_sound: Some(sound.clone()), ..self }
    }

    /// The titles' font and scale.
    pub(super) fn title(&self) -> (&Font, f32) {
        self.title_font.as_ref().map_or((&self.font, 2.0), |font| (font, 1.0))
    }

    pub(super) fn metrics(&self) -> Metrics {
        let line = self.font.line_height().ceil().max(1.0);
        let unit = (line / 10.0).floor().max(1.0);
        let row = self.row_height.unwrap_or((line * 1.3).round()).max(line);
        Metrics {
            line,
            unit,
            row,
            inset: (row * 0.4).round(),
            padding: self.padding.unwrap_or((line * 0.8).round()),
            spacing: self.spacing.unwrap_or(2.0 * unit),
        }
    }
}

fn length(pixels: f32) -> Option<f32> {
    pixels.is_finite().then(|| pixels.clamp(0.0, LONGEST).round())
}

/// A theme's lengths, in whole logical pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Metrics {
    /// The height of a line of text.
    pub line: f32,
    /// The thickness of edges and carets.
    pub unit: f32,
    /// The height of a widget.
    pub row: f32,
    /// From a widget's side to its text.
    pub inset: f32,
    pub padding: f32,
    pub spacing: f32,
}

impl Metrics {
    /// From one widget's top to the next one's.
    pub fn pitch(self) -> f32 {
        self.row + self.spacing
    }

    /// The room for a scroll bar.
    pub fn gutter(self) -> f32 {
        5.0 * self.unit
    }
}
