use std::sync::{Arc, OnceLock};

use crate::art::Image;

/// The pixels of a surface on their way from the GPU, from [`Tick::read_later`](crate::Tick::read_later).
///
/// ```
/// use keyblit::{Key, Readback, Surface, Tick};
///
/// fn photograph(tick: &mut Tick, scene: &Surface, photo: &mut Option<Readback>) -> keyblit::Result {
///     if tick.pressed(Key::P) {
///         *photo = Some(tick.read_later(scene));
///     }
///     if let Some(image) = photo.as_ref().and_then(Readback::image) {
///         image.save("photo.png")?;
///         *photo = None;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use = "the pixels arrive in this"]
pub struct Readback(pub(super) Arc<OnceLock<Image>>);

impl Readback {
    /// The ticks from a read to its answer. A browser's GPU seldom needs more, so play need not stop for it.
    pub(super) const TICKS: u64 = 3;

    /// The pixels, from the third tick after the read on. They are transparent if
    /// [surfaces were lost](crate::Tick::surfaces_lost) meanwhile.
    pub fn image(&self) -> Option<&Image> {
        self.0.get()
    }
}
