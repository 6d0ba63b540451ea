use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::files::{Stamps, stamp};
use crate::base::{Asset, Error, Files, Result};
use crate::game::Tick;

/// Of game time, between two looks at the files.
const INTERVAL: Duration = Duration::from_millis(100);

/// An [`Asset`] that is hot-reloaded when its file, or one that it uses, is saved. It dereferences to the
/// asset.
///
/// ```no_run
/// use keyblit::{Canvas, Game, Image, Tick, Watched};
///
/// struct Title(Watched<Image>);
///
/// impl Game for Title {
///     fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
///         self.0.update(tick);
///         Ok(())
///     }
///
///     fn draw(&self, canvas: &mut Canvas) {
///         canvas.sprite(&self.0, (0.0, 0.0));
///     }
/// }
///
/// let title = Title(Watched::load("title.png")?);
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("hot reload", "live reload"))]
#[derive(Debug)]
pub struct Watched<T> {
    asset: T,
    path: PathBuf,
    /// The asset may read more of them later, as a project does its levels.
    files: Files,
    error: Option<Error>,
    /// The files as they were at the last try, and at the last look.
    tried: Stamps,
    seen: Stamps,
    since_look: Duration,
}

impl<T: Asset> Watched<T> {
    /// Loads the asset from the disk. This first time, a failure is an error.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let files = Files::watching();
        let (asset, tried) = (files.load(&path)?, files.take_stamps());
        Ok(Self {
            asset,
            path,
            files,
            error: None,
            seen: tried.clone(),
            tried,
            since_look: Duration::ZERO,
        })
    }

    /// Looks for saved files, ten times per second, and returns whether the asset was replaced.
    /// If the new files do not load, the old asset stays and [`error`](Self::error) says why.
    pub fn update(&mut self, tick: &Tick) -> bool {
        self.since_look += tick.delta();
        if self.since_look < INTERVAL {
            return false;
        }
        self.since_look = Duration::ZERO;
        for (path, stamp) in self.files.take_stamps() {
            self.tried.entry(path).or_insert(stamp);
        }
        let now: Stamps = self.tried.keys().map(|path| (path.clone(), stamp(path))).collect();
        // A file that changed since the last look may still be being written.
        let has_settled = now == std::mem::replace(&mut self.seen, now.clone());
        if !has_settled || now == self.tried {
            return false;
        }
        let asset = self.files.load(&self.path);
        self.tried = self.files.take_stamps();
        self.error = asset.map(|asset| self.asset = asset).err();
        if let Some(error) = &self.error {
            log::warn!("not reloaded: {error}");
        }
        self.error.is_none()
    }

    /// Why the files as they are now do not load, if they do not.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.asset
    }
}

/// Changes last until the next reload.
impl<T> DerefMut for Watched<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.asset
    }
}
