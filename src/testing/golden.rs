use std::path::{Path, PathBuf};

use crate::art::Image;
use crate::base::{Color, Context, Result, bail};
use crate::host::check::is_blessing;

/// A reference screenshot, as a PNG, that a picture is expected to equal. Any function that takes one also
/// takes its path.
///
/// On a mismatch `NAME.actual.png` and `NAME.difference.png` are written beside it. Running the test
/// with `KEYBLIT_BLESS=1` accepts the picture as the new golden. A missing golden is a failure.
///
/// ```
/// use keyblit::testing::{Golden, assert_golden};
/// use keyblit::{Color, Image};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("fog.png");
/// Image::new(2, 2, Color::rgb(127, 127, 127))?.save(&path)?;
/// assert_golden(&Image::new(2, 2, Color::GRAY)?, Golden::new(&path).with_tolerance(1));
/// # Ok::<(), keyblit::Error>(())
/// ```
#[doc(alias("snapshot", "screenshot test"))]
#[derive(Clone, Debug)]
#[must_use]
pub struct Golden {
    path: PathBuf,
    tolerance: u8,
    differing_pixels: usize,
}

impl Golden {
    /// The golden at `path`. Cargo runs tests in the package's folder.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().to_owned(), tolerance: 0, differing_pixels: 0 }
    }

    /// Lets each channel of each pixel differ by this much. The default is 0. Blended and filtered
    /// pixels can differ by 1 between GPUs.
    pub fn with_tolerance(self, tolerance: u8) -> Self {
        Self { tolerance, ..self }
    }

    /// Lets up to this many pixels differ by more than the tolerance, and by any amount. The default
    /// is 0. In a rotated scene, a few pixels on the edges of texels and shapes differ between GPUs.
    pub fn with_differing_pixels(self, count: usize) -> Self {
        Self { differing_pixels: count, ..self }
    }

    #[track_caller]
    pub(super) fn assert(&self, picture: &Image) {
        if let Err(error) = self.check(picture, is_blessing()) {
            panic!("{error}");
        }
    }

    fn check(&self, picture: &Image, bless: bool) -> Result {
        let actual = self.path.with_extension("actual.png");
        // Pictures of an earlier failure would mislead. Usually there are none to remove.
        _ = std::fs::remove_file(&actual);
        let compared = self.compare(picture, bless);
        let Err(mismatch) = compared else { return Ok(()) };

        let folder = self.path.parent().unwrap_or(Path::new(""));
        std::fs::create_dir_all(folder)
            .context(|| format!("{mismatch}\ncannot make {}", folder.display()))?;
        picture.save(if bless { &self.path } else { &actual }).context(|| &mismatch)?;
        if !bless {
            bail!(
                "{mismatch}\nLook at {}. If it is right, run again with KEYBLIT_BLESS=1.",
                actual.display()
            );
        }
        Ok(())
    }

    fn compare(&self, picture: &Image, bless: bool) -> Result {
        let (name, difference_path) = (self.path.display(), self.path.with_extension("difference.png"));
        _ = std::fs::remove_file(&difference_path);
        let golden = Image::load(&self.path)?;
        let (width, height) = (picture.width(), picture.height());
        if golden.size() != picture.size() {
            bail!("the picture is {width}x{height}, but {name} is {}x{}", golden.width(), golden.height());
        }

        let pairs = || picture.colors().zip(golden.colors());
        let is_wrong = |&(got, wanted): &(Color, Color)| distance(got, wanted) > self.tolerance;
        let count = pairs().filter(is_wrong).count();
        let first = pairs().enumerate().find(|(_, pair)| is_wrong(pair));
        let Some((index, (got, wanted))) = first.filter(|_| count > self.differing_pixels) else {
            return Ok(());
        };
        if !bless {
            let marks = pairs().map(|pair| if is_wrong(&pair) { Color::RED } else { faded(pair.1) });
            let rgba: Vec<u8> = marks.flat_map(channels).collect();
            Image::from_rgba(width, height, rgba)?.save(&difference_path)?;
        }
        let most = pairs().map(|(got, wanted)| distance(got, wanted)).max().unwrap_or(0);
        let (x, y) = (index % width as usize, index / width as usize);
        let allowed = match self.differing_pixels {
            0 => String::new(),
            allowed => format!(", and only {allowed} may"),
        };
        bail!(
            "the picture differs from {name} in {count} of its pixels, by up to {most}{allowed}. The first, \
             at ({x}, {y}), is {got:?} and should be {wanted:?}. They are red in {}.",
            difference_path.display()
        )
    }
}

impl<P: AsRef<Path>> From<P> for Golden {
    fn from(path: P) -> Self {
        Self::new(path)
    }
}

fn channels(color: Color) -> [u8; 4] {
    [color.r, color.g, color.b, color.a]
}

fn distance(a: Color, b: Color) -> u8 {
    channels(a).into_iter().zip(channels(b)).map(|(a, b)| a.abs_diff(b)).max().unwrap_or(0)
}

/// A dim grey, against which the marks stand out.
fn faded(color: Color) -> Color {
    let gray = color.r / 8 + color.g / 8 + color.b / 8;
    Color::rgb(gray, gray, gray)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_golden_fails_until_it_is_blessed_and_shows_what_differs() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str| folder.path().join("new").join(name);
        let golden = Golden::new(file("a.png"));
        let mut picture = Image::new(3, 2, Color::GRAY).unwrap();
        assert!(golden.check(&picture, false).unwrap_err().to_string().contains("KEYBLIT_BLESS=1"));
        assert!(!file("a.png").exists());
        golden.check(&picture, true).unwrap();
        golden.check(&picture, false).unwrap();

        picture.set_pixel((2, 1), Color::rgb(128, 130, 128));
        let message = golden.clone().with_tolerance(1).check(&picture, false).unwrap_err().to_string();
        assert!(message.contains("in 1 of its pixels, by up to 2. The first, at (2, 1)"), "{message}");
        assert_eq!(Image::load(file("a.actual.png")).unwrap(), picture);
        let difference = Image::load(file("a.difference.png")).unwrap();
        assert_eq!(difference.pixel((2, 1)), Some(Color::RED));
        assert_eq!(difference.pixel((1, 1)), Some(Color::rgb(48, 48, 48)));

        golden.clone().with_tolerance(2).check(&picture, false).unwrap();
        assert!(!file("a.actual.png").exists() && !file("a.difference.png").exists());
        let turned = Image::new(2, 3, Color::GRAY).unwrap();
        assert!(golden.check(&turned, false).unwrap_err().to_string().starts_with("the picture is 2x3"));
    }

    #[test]
    fn a_golden_allows_its_count_of_pixels_beyond_the_tolerance_and_no_more() {
        let folder = tempfile::tempdir().unwrap();
        let (path, gray) = (folder.path().join("a.png"), Image::new(3, 2, Color::GRAY).unwrap());
        gray.save(&path).unwrap();
        let mut picture = gray.clone();
        picture.set_pixel((0, 0), Color::rgb(129, 128, 128));
        picture.set_pixel((1, 0), Color::BLACK);
        picture.set_pixel((2, 1), Color::TRANSPARENT);

        let golden = Golden::new(&path).with_differing_pixels(2);
        let message = golden.check(&picture, false).unwrap_err().to_string();
        assert!(message.contains("in 3 of its pixels, by up to 255, and only 2 may."), "{message}");

        // A pixel within the tolerance is not counted, and a picture that passes is not blessed.
        let golden = golden.with_tolerance(1);
        golden.check(&picture, true).unwrap();
        assert_eq!(Image::load(&path).unwrap(), gray);
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

        assert!(golden.clone().with_differing_pixels(1).check(&picture, false).is_err());
        let smaller = Image::new(3, 1, Color::GRAY).unwrap();
        assert!(golden.with_differing_pixels(100).check(&smaller, false).is_err());
    }
}
