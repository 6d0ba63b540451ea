//! The read that answers later.

use keyblit::testing::Harness;
use keyblit::{Canvas, Color, Game, Readback, Result, Surface, Tick};

use super::config;

/// Paints its paper with the tick's number and reads it, at every tick.
struct Reader {
    paper: Surface,
    open: Vec<Readback>,
    /// Each answer's tick and colour.
    answers: Vec<(u64, Color)>,
}

impl Reader {
    fn new(_: &mut Tick) -> Result<Self> {
        Ok(Self { paper: Surface::new(70, 3)?, open: Vec::new(), answers: Vec::new() })
    }
}

fn shade(tick: u64) -> Color {
    Color::rgb(tick as u8, 0, 255)
}

impl Game for Reader {
    fn update(&mut self, tick: &mut Tick) -> Result {
        for answered in self.open.extract_if(.., |read| read.image().is_some()) {
            self.answers.push((tick.count(), answered.image().unwrap().pixel((69, 2)).unwrap()));
        }
        let color = shade(tick.count());
        tick.paint(&self.paper, |canvas| canvas.clear(color));
        self.open.push(tick.read_later(&self.paper));
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn a_read_has_the_pixels_of_its_own_tick_three_ticks_later() {
    let mut reader = Harness::new(config(), Reader::new).unwrap();
    assert_eq!(reader.step(6).game().answers, [(3, shade(0)), (4, shade(1)), (5, shade(2))]);
}

#[test]
fn a_loss_makes_open_reads_transparent_and_so_does_its_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("reads.replay");
    let recording = config().with_args_from(["test", "--record", path.to_str().unwrap()]);
    let mut played = Harness::new(recording, Reader::new).unwrap();
    played.step(4).lose_device().step(4);
    let lost = Color::TRANSPARENT;
    assert_eq!(played.game().answers, [(3, shade(0)), (4, lost), (5, lost), (6, lost), (7, shade(4))]);

    assert!(std::fs::read_to_string(&path).unwrap().starts_with("keyblit replay 1\n"));
    assert_eq!(Harness::replay(config(), Reader::new, &path).unwrap().game().answers, played.game().answers);
}
