//! Saves the play as a replay or a GIF.

use std::path::{Path, PathBuf};

#[cfg(feature = "gif")]
pub(super) use self::with_gif::Camera;
#[cfg(not(feature = "gif"))]
pub(super) use self::without_gif::Camera;

/// The first of `play-1.EXTENSION`, `play-2.EXTENSION` and so on that `folder` does not have.
pub(super) fn free_path(folder: &Path, extension: &str) -> PathBuf {
    let mut paths = (1..).map(|number: u32| folder.join(format!("play-{number}.{extension}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

#[cfg(feature = "gif")]
mod with_gif {
    use std::path::Path;
    use std::time::Duration;

    use super::super::deck::Session;
    use crate::base::Result;
    use crate::host::gif::Film;

    /// Films a stretch of the play. Dropped before its end, it leaves no file.
    pub(crate) struct Camera {
        film: Film,
        /// The game's time at the first picture.
        start: Option<Duration>,
    }

    impl Camera {
        pub fn new(path: &Path) -> Result<Self> {
            Ok(Self { film: Film::new(path.to_owned()), start: None })
        }

        pub fn shoot(&mut self, session: &mut Session, is_last: bool) -> Result {
            let now = session.tick.time();
            let time = now - *self.start.get_or_insert(now);
            if is_last || self.film.wants_frame(time) {
                self.film.add(session.picture()?, time);
            }
            Ok(())
        }

        pub fn finish(self) -> Result {
            self.film.finish()
        }
    }
}

#[cfg(not(feature = "gif"))]
mod without_gif {
    use std::path::Path;

    use super::super::deck::Session;
    use crate::base::{Result, bail};

    pub(crate) enum Camera {}

    impl Camera {
        pub fn new(_: &Path) -> Result<Self> {
            bail!("A GIF needs keyblit's `gif` feature, which this game was built without")
        }

        pub fn shoot(&mut self, _: &mut Session, _: bool) -> Result {
            match *self {}
        }

        pub fn finish(self) -> Result {
            match self {}
        }
    }
}
