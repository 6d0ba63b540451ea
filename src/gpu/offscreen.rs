use std::fmt;
use std::time::Duration;

use super::graphics::Graphics;
use crate::art::Image;
use crate::base::{Color, Result, bail};
use crate::canvas::{Canvas, Surface};

/// Draws pictures without a game or a window: for tools, thumbnails and build scripts.
///
/// It opens the GPU at its first picture and keeps it, with its images and shaders, so the next
/// pictures are quick. A browser cannot wait for a picture, so there it gives an error.
///
/// ```
/// use keyblit::{Color, Offscreen};
///
/// let mut offscreen = Offscreen::new();
/// for radius in 1..4 {
///     let picture = offscreen.render(9, 9, |canvas| {
///         canvas.circle((4.0, 4.0), radius as f32, Color::RED);
///     })?;
///     assert_eq!(picture.pixel((4 + radius, 4)), Some(Color::RED));
/// }
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias = "headless")]
pub struct Offscreen {
    graphics: Graphics,
    /// The target of the last `render`, which the next of its size uses again.
    target: Option<Surface>,
    time: Duration,
}

impl Offscreen {
    /// A renderer whose time is 0.
    pub fn new() -> Self {
        Self { graphics: Graphics::new(), target: None, time: Duration::ZERO }
    }

    /// Sets what [`Canvas::time`] gives, for animated tiles and effects.
    pub fn set_time(&mut self, time: Duration) {
        self.time = time;
    }

    /// Draws one picture on a transparent background.
    pub fn render(&mut self, width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Result<Image> {
        let fitting = self.target.take().filter(|last| (last.width(), last.height()) == (width, height));
        let target = fitting.map_or_else(|| Surface::new(width, height), Ok)?;
        self.paint(&target, |canvas| {
            canvas.clear(Color::TRANSPARENT);
            draw(canvas);
        })?;
        let picture = self.graphics.read(&target)?;
        if self.graphics.take_surfaces_lost() {
            bail!("the graphics device was lost while drawing; it may be out of memory");
        }
        self.target = Some(target);
        Ok(picture)
    }

    /// Draws onto a surface, over what it holds, for later pictures to show. A surface has its content
    /// only in the renderer that painted it.
    pub fn paint(&mut self, surface: &Surface, draw: impl FnOnce(&mut Canvas)) -> Result {
        self.graphics.paint(surface, self.time, draw)
    }
}

impl Default for Offscreen {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Offscreen").field("time", &self.time).finish_non_exhaustive()
    }
}
