//! What the mouse, or a finger as the mouse, does on each screen.

use keyblit::{MouseButton, Result, Tick, Vec2};

use super::{NOTICE_TICKS, Notice, Screen, Sokoban};
use crate::games::sokoban::controls::Command;
use crate::games::sokoban::panels::BOARD_AREA;

impl Sokoban {
    pub(super) fn follow_mouse(&mut self, tick: &mut Tick) -> Result {
        let point = tick.pointer();
        if std::mem::replace(&mut self.last_pointer, point) != point {
            self.pointer = Some(point);
            if let Screen::Picker(picker) = &mut self.screen {
                picker.chosen = picker.level_at(point).unwrap_or(picker.chosen);
            }
        }

        self.wheel += tick.wheel().y;
        if self.wheel.abs() >= 1.0 {
            let is_away = std::mem::take(&mut self.wheel) > 0.0;
            let [away, towards] = match self.screen {
                Screen::Picker(_) => [Command::Previous, Command::Next],
                _ => [Command::ZoomIn, Command::ZoomOut],
            };
            self.obey(tick, if is_away { away } else { towards })?;
        }

        let is_dropped = tick.released(MouseButton::Left)
            && self.stage.selected.is_some_and(|selected| self.stage.cell_at(point) != Some(selected));
        if tick.pressed(MouseButton::Left) {
            self.click(tick, point)?;
        } else if is_dropped && matches!(self.screen, Screen::Level) {
            self.click_board(tick, point);
        }
        Ok(())
    }

    fn click(&mut self, tick: &mut Tick, point: Vec2) -> Result {
        if let Some(command) = self.footer().command_at(point) {
            return self.obey(tick, command);
        }
        match &self.screen {
            Screen::Picker(picker) => picker.level_at(point).map_or(Ok(()), |index| self.open(tick, index)),
            Screen::Level if !self.stage.attempt.is_solved() => {
                self.click_board(tick, point);
                Ok(())
            }
            _ if BOARD_AREA.contains(point) => self.obey(tick, Command::Confirm),
            _ => Ok(()),
        }
    }

    fn click_board(&mut self, tick: &mut Tick, point: Vec2) {
        if self.stage.cell_at(point).is_some_and(|cell| !self.stage.click(cell)) {
            self.play(tick, Some(&self.sounds.bump));
            self.notice = Some(Notice { text: "No way there".to_owned(), ticks_left: NOTICE_TICKS / 3 });
        }
    }
}
