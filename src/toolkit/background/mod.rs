mod starfield;

use glam::Vec2;

use crate::art::Image;
use crate::base::Color;
use crate::canvas::Canvas;
use crate::game::Tick;
pub use starfield::Starfield;

/// What fills the view behind a game: a colour, an image, scrolling images, stars, or layers of them.
///
/// ```
/// use keyblit::{Background, Color, Image, Starfield};
///
/// # let hills = Image::new(64, 240, Color::GREEN)?;
/// let night = Background::solid(Color::hex(0x101428))
///     .with_layer(Background::starfield(Starfield::new(7)))
///     .with_layer(Background::scrolling(hills, (-0.5, 0.0)));
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("parallax"))]
#[derive(Clone, Debug, Default)]
pub struct Background {
    /// From the back to the front.
    layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
struct Layer {
    content: Content,
    velocity: Vec2,
    speed: f32,
    parallax: f32,
    /// How far it has scrolled. An `f32` would stop counting small steps after some hours.
    scrolled: [f64; 2],
}

#[derive(Clone, Debug)]
enum Content {
    Solid(Color),
    Image(Image),
    Repeated(Image),
    Stars(Starfield),
}

impl Background {
    /// One colour over the whole view.
    pub fn solid(color: Color) -> Self {
        Self::of(Content::Solid(color), Vec2::ZERO)
    }

    /// One picture, unscaled, at the top left of the view.
    pub fn image(image: Image) -> Self {
        Self::of(Content::Image(image), Vec2::ZERO)
    }

    /// A picture repeated across and down the view, which moves by `velocity` each tick.
    pub fn scrolling(image: Image, velocity: impl Into<Vec2>) -> Self {
        Self::of(Content::Repeated(image), velocity.into())
    }

    /// Twinkling stars over whatever is behind them.
    pub fn starfield(stars: Starfield) -> Self {
        let velocity = stars.velocity;
        Self::of(Content::Stars(stars), velocity)
    }

    /// This background with `front` drawn over it.
    #[must_use]
    pub fn with_layer(mut self, front: Self) -> Self {
        self.layers.extend(front.layers);
        self
    }

    /// How much of a camera's movement all the layers so far follow: at 0, the default, they stay
    /// put on the screen, and at 1 they move with the world.
    #[must_use]
    pub fn with_parallax(mut self, parallax: f32) -> Self {
        self.layers.iter_mut().for_each(|layer| layer.parallax = parallax);
        self
    }

    /// Scales every layer's velocity: 1 is as it was given, 0 stops it and -1 turns it round.
    pub fn set_speed(&mut self, speed: f32) {
        self.layers.iter_mut().for_each(|layer| layer.speed = speed);
    }

    /// Scrolls and twinkles by one tick.
    pub fn update(&mut self, _tick: &Tick) {
        for layer in &mut self.layers {
            let step = layer.velocity * layer.speed;
            if step.is_finite() {
                layer.scrolled = [0, 1].map(|axis| layer.scrolled[axis] + f64::from(step[axis]));
            }
            if let Content::Stars(stars) = &mut layer.content {
                stars.twinkle();
            }
        }
    }

    /// Fills the view. For parallax, call it inside [`Canvas::with_camera`].
    #[track_caller]
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.as_caller(|canvas| self.layers.iter().for_each(|layer| layer.draw(canvas)));
    }

    fn of(content: Content, velocity: Vec2) -> Self {
        Self {
            layers: vec![Layer { content, velocity, speed: 1.0, parallax: 0.0, scrolled: [0.0; 2] }],
        }
    }
}

impl Layer {
    fn draw(&self, canvas: &mut Canvas) {
        let view = canvas.visible();
        let panned = -view.position() * self.parallax;
        // Where a pattern of this period begins, measured from the view's corner.
        let phase = |period: Vec2| {
            let along =
                |axis: usize| (self.scrolled[axis] + f64::from(panned[axis])).rem_euclid(period[axis].into());
            Vec2::new(along(0) as f32, along(1) as f32)
        };
        match &self.content {
            Content::Solid(color) => _ = canvas.rect(view.grown(1.0), *color),
            Content::Image(image) => _ = canvas.sprite(image, view.position() + panned),
            Content::Repeated(image) => {
                // Whole copies begin at the corner of the draw, which snaps as any sprite's does.
                let corner = view.position() + phase(image.size()) - 2.0 * image.size();
                canvas.sprite(image, corner).size(view.end() + 1.0 - corner).repeat(Vec2::ZERO);
            }
            Content::Stars(stars) => stars.draw(canvas, view, phase(view.size())),
        }
    }
}
