//! A game's high score.

use keyblit::{Canvas, Result, Tick, Vec2};

use super::style::{CORAL, MINT, caption};

/// Version 1 is the score in decimal.
const VERSION: u32 = 1;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub score: u32,
    pub is_best: bool,
}

impl Outcome {
    pub fn draw(self, canvas: &mut Canvas, at: impl Into<Vec2>, scale: f32) {
        let (verdict, color) = if self.is_best { ("New best", MINT) } else { ("Game over", CORAL) };
        caption(canvas, format_args!("{verdict}: {}", self.score), at, scale, color);
    }
}

pub struct Best {
    name: &'static str,
    score: u32,
    /// False if what is saved could not be understood, so that it must be left alone.
    may_save: bool,
}

impl Best {
    pub fn load(tick: &mut Tick, name: &'static str) -> Self {
        let score = match tick.load(name) {
            Some(saved) => saved.text().trim().parse().ok().filter(|_| saved.version() == VERSION),
            None => Some(0),
        };
        if score.is_none() {
            log::warn!("the high score of {name} was saved by another version, so new ones will not be kept");
        }
        Self { name, score: score.unwrap_or(0), may_save: score.is_some() }
    }

    pub fn score(&self) -> u32 {
        self.score
    }

    /// Keeps `score` if it is the best so far.
    pub fn offer(&mut self, tick: &mut Tick, score: u32) -> Result<Outcome> {
        let is_best = score > self.score;
        self.score = self.score.max(score);
        if is_best && self.may_save {
            tick.save(self.name, VERSION, score.to_string())?;
        }
        Ok(Outcome { score, is_best })
    }
}

#[cfg(test)]
mod tests {
    use keyblit::testing::Harness;

    use super::*;
    use crate::games::runner;

    #[test]
    fn only_a_better_score_is_kept_and_a_newer_format_is_left_alone() -> Result {
        let mut harness = Harness::new(runner::STAGE.config(), runner::start)?;
        let tick = harness.tick();
        let mut best = Best::load(tick, "game");
        assert_eq!([70, 70, 20].map(|score| best.offer(tick, score).unwrap().is_best), [true, false, false]);
        assert_eq!(Best::load(tick, "game").score(), 70);

        tick.save("game", 2, "5")?;
        let mut best = Best::load(tick, "game");
        assert_eq!(best.score(), 0);
        assert!(best.offer(tick, 90)?.is_best);
        assert_eq!(tick.load("game").map(|saved| saved.text().into_owned()).as_deref(), Some("5"));
        Ok(())
    }
}
