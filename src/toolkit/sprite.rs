use glam::{BVec2, IVec2, Vec2};

use crate::art::{Animation, Image};
use crate::base::Rect;
use crate::canvas::{Canvas, SpriteDraw};
use crate::game::Tick;

impl Animation {
    /// Advances by one tick. Call it once in each `update`.
    pub fn update(&mut self, tick: &Tick) {
        self.advance(tick.delta());
    }
}

/// Something that moves in a straight line and plays an animation.
///
/// ```
/// use keyblit::{Color, Image, Sprite};
///
/// let rock = Sprite::new(Image::new(16, 16, Color::GRAY)?, (40.0, 0.0)).with_velocity((0.0, 2.0));
/// let ship = Sprite::new(Image::new(8, 8, Color::WHITE)?, (50.0, 12.0));
/// assert!(ship.overlaps_pixels(&rock));
/// # Ok::<(), keyblit::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sprite {
    /// The top left corner.
    pub position: Vec2,
    /// How far it moves each tick.
    pub velocity: Vec2,
    /// What it looks like.
    pub animation: Animation,
    /// Mirrored left to right, within its bounds.
    pub flip_x: bool,
    /// Mirrored top to bottom, within its bounds.
    pub flip_y: bool,
    /// A hidden sprite still moves and animates, but is not drawn and overlaps nothing.
    pub hidden: bool,
}

impl Sprite {
    /// A sprite at rest that shows an [`Animation`] or one [`Image`].
    pub fn new(animation: impl Into<Animation>, position: impl Into<Vec2>) -> Self {
        Self {
            animation: animation.into(),
            position: position.into(),
            ..Self::default()
        }
    }

    /// This sprite, moving by `velocity` each tick.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Moves and animates it by one tick.
    pub fn update(&mut self, tick: &Tick) {
        self.position += self.velocity;
        self.animation.update(tick);
    }

    /// Draws the current frame, unless the sprite is hidden. The builder can add a shadow or a tint.
    #[track_caller]
    pub fn draw<'a>(&'a self, canvas: &'a mut Canvas) -> SpriteDraw<'a> {
        let draw =
            canvas.sprite(self.animation.image(), self.position).flip_x(self.flip_x).flip_y(self.flip_y);
        if self.hidden { draw.source(Rect::default()) } else { draw }
    }

    /// The rectangle of the current frame.
    pub fn bounds(&self) -> Rect {
        Rect::at(self.position, self.animation.image().size())
    }

    /// Whether the two sprites' bounds share any area.
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.hidden && !other.hidden && self.bounds().overlaps(other.bounds())
    }

    /// Whether the two would draw on the same pixel. Keyed and wholly transparent pixels do not count.
    pub fn overlaps_pixels(&self, other: &Self) -> bool {
        let (mine, theirs) = (self.snapped_bounds(), other.snapped_bounds());
        let Some(shared) = mine.intersection(theirs).filter(|_| !self.hidden && !other.hidden) else {
            return false;
        };
        let [in_mine, in_theirs] =
            [mine, theirs].map(|bounds| (shared.position() - bounds.position()).as_ivec2());
        let size = shared.size().as_ivec2();
        let mut points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        points.any(|point| self.covers(in_mine + point) && other.covers(in_theirs + point))
    }

    /// Where it is drawn at one picture pixel a unit.
    fn snapped_bounds(&self) -> Rect {
        Rect::at((self.position + 0.5).floor(), self.animation.image().size())
    }

    /// Whether it draws anything at `point`, measured from its corner.
    fn covers(&self, point: IVec2) -> bool {
        let image: &Image = self.animation.image();
        let mirrored = image.area.size.as_ivec2() - 1 - point;
        let point = IVec2::select(BVec2::new(self.flip_x, self.flip_y), mirrored, point);
        image.pixel(point).is_some_and(|color| image.keyed(color).a > 0)
    }
}
