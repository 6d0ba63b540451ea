use crate::base::Color;
use crate::canvas::Canvas;

/// Fades out to a colour, hands over the next scene while nothing can be seen, and fades in.
///
/// ```
/// use keyblit::motion::Fade;
///
/// #[derive(Debug, PartialEq)]
/// enum Scene { Title, Cave }
///
/// let (mut scene, mut fade) = (Scene::Title, Fade::new(20));
/// fade.start(Scene::Cave);
/// while fade.is_running() {
///     if let Some(next) = fade.update() {
///         scene = next;
///     }
/// }
/// assert_eq!(scene, Scene::Cave);
/// ```
#[doc(alias("transition"))]
#[derive(Clone, Debug)]
pub struct Fade<T> {
    ticks: u32,
    color: Color,
    /// From 0, which is clear, to `ticks`.
    covered: u32,
    next: Option<T>,
}

impl<T> Fade<T> {
    /// A fade through black that takes this many ticks each way, at least one. It is at rest.
    pub fn new(ticks: u32) -> Self {
        Self { ticks: ticks.max(1), color: Color::BLACK, covered: 0, next: None }
    }

    /// The colour that it goes through.
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Starts covered and fades in, as for a game's first scene.
    #[must_use]
    pub fn with_fade_in(self) -> Self {
        Self { covered: self.ticks, ..self }
    }

    /// Starts to fade out, from however far it is. While it is fading out already, the scene that was asked for
    /// first stays the next.
    pub fn start(&mut self, next: T) {
        self.next.get_or_insert(next);
    }

    /// Advances by one tick. At the tick that covers the screen, it returns the next scene.
    #[must_use = "this is the only time that the next scene is handed over"]
    pub fn update(&mut self) -> Option<T> {
        self.covered = match self.next {
            Some(_) => self.covered.saturating_add(1).min(self.ticks),
            None => self.covered.saturating_sub(1),
        };
        self.next.take_if(|_| self.covered == self.ticks)
    }

    /// Whether it is fading out or in.
    pub fn is_running(&self) -> bool {
        self.next.is_some() || self.covered > 0
    }

    /// How far the screen is covered, from 0 to 1: for a wipe or an effect of your own.
    pub fn amount(&self) -> f32 {
        self.covered as f32 / self.ticks as f32
    }

    /// Covers all that can be seen. Call it last.
    #[track_caller]
    pub fn draw(&self, canvas: &mut Canvas) {
        if self.covered > 0 {
            canvas.rect(canvas.visible(), self.color.with_opacity(self.amount()));
        }
    }
}
