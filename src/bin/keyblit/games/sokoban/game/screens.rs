//! Draws the screen that is up, with its bars and its message.

use keyblit::{Canvas, Color};

use super::{Screen, Sokoban};
use crate::games::sokoban::help;
use crate::games::sokoban::panels::{self, ACCENT, BAD, FAINT, GOOD, SCREEN, TEXT};
use crate::games::sokoban::records::Fewest;
use crate::games::sokoban::stage::SMALL_SIDE;

impl Sokoban {
    pub(super) fn draw_screen(&self, canvas: &mut Canvas) {
        canvas.clear(panels::BACKDROP);
        match &self.screen {
            Screen::Level => self.draw_level(canvas),
            Screen::Picker(picker) => picker.draw(canvas, &self.collection, &self.records),
            Screen::Help => help::draw(canvas),
        }
        self.footer().draw(canvas, self.pointer);
        if let Some((text, color)) = self.message() {
            let player = self.stage.player_on_screen(SCREEN.size());
            let keep_clear = matches!(self.screen, Screen::Level).then_some(player);
            panels::draw_notice(canvas, self.footer(), &text, color, keep_clear);
        }
    }

    fn draw_level(&self, canvas: &mut Canvas) {
        self.stage.draw(canvas, self.pointer);
        self.confetti.draw(canvas);
        let score = self.stage.attempt.score();
        let mut figures =
            vec![("Moves", score.moves.to_string(), TEXT), ("Pushes", score.pushes.to_string(), TEXT)];
        let best = |fewest| self.records.best(self.fingerprint, fewest);
        if let (Some(by_moves), Some(by_pushes)) = (best(Fewest::Moves), best(Fewest::Pushes)) {
            figures.push(("Best", format!("{}/{}", by_moves.moves, by_pushes.pushes), GOOD));
        }
        let levels = &self.collection.levels;
        let (number, title) = ((self.index + 1).to_string(), &levels[self.index].title);
        // Many collections begin each title with the level's number.
        let rest = title.strip_prefix(&number).filter(|rest| rest.is_empty() || rest.starts_with(' '));
        let title = format!("{number}/{}  {}", levels.len(), rest.unwrap_or(title).trim_start());
        panels::draw_header(canvas, &title, &figures);
    }

    /// The most pressing thing that there is to say.
    fn message(&self) -> Option<(String, Color)> {
        let (attempt, fingers) = (&self.stage.attempt, &self.fingers);
        let is_untouched = attempt.score().moves == 0;
        let (text, color) = match (&self.notice, self.beat_best) {
            (Some(notice), _) => (notice.text.as_str(), ACCENT),
            _ if !matches!(self.screen, Screen::Level) => return None,
            (_, Some(beat_best)) => {
                let praise = if beat_best { "A new best!" } else { "Solved!" };
                let action = fingers.choose("Tap", "Press Enter");
                return Some((format!("{praise}  {}.  {action} to go on.", attempt.score()), GOOD));
            }
            _ if self.stage.has_just_lost_a_box() => {
                let advice = fingers.choose("Tap Undo.", "Press Z to undo.");
                return Some((format!("That box can never reach a goal. {advice}"), BAD));
            }
            _ if is_untouched && self.stage.view.side < SMALL_SIDE => {
                (fingers.choose("Tap Zoom + to look closer", "Press + to zoom in"), FAINT)
            }
            _ if is_untouched && self.index == 0 && self.records.is_empty() => {
                let keys = "Push every box onto a goal, with the arrow keys or the mouse";
                (fingers.choose("Drag every box onto a goal", keys), FAINT)
            }
            _ => return None,
        };
        Some((text.to_owned(), color))
    }
}
