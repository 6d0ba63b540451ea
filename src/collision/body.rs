use crate::art::Solidity;

/// Every group, for a query or for [`Body::with_stopped_by`].
pub const ALL: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Walker,
    Slider,
    Platform,
}

/// How a box moves, what stops it, and how it stops others.
///
/// Groups are the bits of a `u32`. Every box and wall is in group `1` unless it is given others.
///
/// ```
/// use keyblit::collision::Body;
///
/// const LEVEL: u32 = 1;
/// const ENEMIES: u32 = 2;
/// // Goblins walk through each other and through the hero.
/// const GOBLIN: Body = Body::WALKER.with_groups(ENEMIES).with_stopped_by(LEVEL);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    pub(super) kind: Kind,
    pub(super) solidity: Solidity,
    pub(super) groups: u32,
    pub(super) stopped_by: u32,
    pub(super) steepest: f32,
    pub(super) step: f32,
    pub(super) is_dropping: bool,
}

impl Body {
    /// For a game seen from the side. It stands still on slopes, follows them up and down at its
    /// full speed in x, and rides platforms. Platforms push it.
    pub const WALKER: Self = Self {
        kind: Kind::Walker,
        solidity: Solidity::Solid,
        groups: 1,
        stopped_by: ALL,
        steepest: 2.0,
        step: 1.0,
        is_dropping: false,
    };

    /// For a game seen from above, and for what flies. It slides along whatever it meets, alike in
    /// every direction. Platforms push it.
    pub const SLIDER: Self = Self { kind: Kind::Slider, ..Self::WALKER };

    /// A lift, a door or a block, which nothing pushes or carries.
    pub const PLATFORM: Self = Self { kind: Kind::Platform, ..Self::WALKER };

    /// A coin or a trigger. It stops nothing and nothing stops it, but queries find it.
    pub const SENSOR: Self = Self::PLATFORM.with_solidity(Solidity::Passable).with_stopped_by(0);

    /// How it stops other boxes. The default is [`Solidity::Solid`].
    #[must_use]
    pub const fn with_solidity(self, solidity: Solidity) -> Self {
        Self { solidity, ..self }
    }

    /// The groups that it is in. The default is `1`.
    #[must_use]
    pub const fn with_groups(self, groups: u32) -> Self {
        Self { groups, ..self }
    }

    /// The groups that stop, push and carry it. The default is [`ALL`].
    #[must_use]
    pub const fn with_stopped_by(self, groups: u32) -> Self {
        Self { stopped_by: groups, ..self }
    }

    /// The steepest slope that a walker stands on, as rise over run, so that 1 is 45 degrees.
    /// It slides down steeper ones. The default is 2.
    #[must_use]
    pub const fn with_max_slope(self, slope: f32) -> Self {
        Self { steepest: slope.max(0.0).min(1e6), ..self }
    }

    /// The highest step that a walker takes up or down without leaving the ground, in pixels.
    /// The default is 1, which covers the joins of shapes that were drawn freehand.
    #[must_use]
    pub const fn with_max_step(self, height: f32) -> Self {
        Self { step: height.max(0.0).min(1e6), ..self }
    }

    /// Whether it falls through what is one-way. One move of that is enough to drop off a plank.
    #[must_use]
    pub const fn with_dropping(self, is_dropping: bool) -> Self {
        Self { is_dropping, ..self }
    }
}
