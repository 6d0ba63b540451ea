//! A game's high score.

use keyblit::{Result, Tick};

/// Version 1 is the score in decimal.
const VERSION: u32 = 1;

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

    /// Keeps `score` if it is the best so far, and says whether it is.
    pub fn offer(&mut self, tick: &mut Tick, score: u32) -> Result<bool> {
        if score <= self.score {
            return Ok(false);
        }
        self.score = score;
        if self.may_save {
            tick.save(self.name, VERSION, score.to_string())?;
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use keyblit::testing::Harness;

    use super::*;
    use crate::runner;

    #[test]
    fn only_a_better_score_is_kept_and_a_newer_format_is_left_alone() -> Result {
        let mut harness = Harness::new(runner::STAGE.config(), runner::start)?;
        let tick = harness.tick();
        let mut best = Best::load(tick, "game");
        assert!(best.offer(tick, 70)? && !best.offer(tick, 70)? && !best.offer(tick, 20)?);
        assert_eq!(Best::load(tick, "game").score(), 70);

        tick.save("game", 2, "5")?;
        let mut best = Best::load(tick, "game");
        assert_eq!(best.score(), 0);
        assert!(best.offer(tick, 90)?);
        assert_eq!(tick.load("game").map(|saved| saved.text().into_owned()).as_deref(), Some("5"));
        Ok(())
    }
}
