use super::handle::Font;
use crate::base::Color;

/// A part of a [`Layout`](crate::text::Layout)'s text, which may have a colour and a font of its own.
#[derive(Clone, Debug)]
pub struct Span {
    pub(super) text: String,
    pub(super) color: Option<Color>,
    pub(super) font: Option<Font>,
}

impl Span {
    /// Text in the layout's colour and font. It is never read as markup.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), color: None, font: None }
    }

    /// This span in its own colour. Letters still kern and join across a change of colour.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// This span in its own font, on the same baseline as the rest of its line.
    #[must_use]
    pub fn with_font(self, font: &Font) -> Self {
        Self { font: Some(font.clone()), ..self }
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<&String> for Span {
    fn from(text: &String) -> Self {
        Self::new(text)
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        Self::new(text)
    }
}
