use std::fmt;

/// Names a box or some walls in a [`Space`](super::Space). Once that is removed, it names nothing.
///
/// To keep the game's own data by id, use a `BTreeMap`: a `HashMap`'s order would not replay.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u64);

impl Id {
    /// `generation` counts those that had the slot before.
    pub(super) fn new(slot: usize, generation: u32) -> Self {
        Self((slot as u64) << 32 | u64::from(generation))
    }

    #[inline]
    pub(super) fn slot(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The id of the next to take this slot.
    pub(super) fn successor(self) -> Self {
        Self::new(self.slot(), (self.0 as u32).wrapping_add(1))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Id({}.{})", self.slot(), self.0 as u32)
    }
}
