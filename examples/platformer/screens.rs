//! What is drawn over the level.

use std::fmt::Display;

use keyblit::{Align, Canvas, Color, Rect, TextDraw};

use crate::Platformer;

pub const PANEL_MIDDLE: Rect = Rect::new(8.0, 8.0, 16.0, 16.0);
pub const INK: Color = Color::hex(0x0d0b1e);
const PALE: Color = Color::hex(0x9fb0cc);
const GOLD: Color = Color::hex(0xffe566);

impl Platformer {
    pub fn draw_status(&self, canvas: &mut Canvas) {
        let total = self.level.map.objects().filter(|object| object.class() == "coin").count();
        let seconds = self.level.clock.as_secs();
        canvas.sprite(&self.assets.icon, (3.0, 2.0));
        canvas.text(format_args!("{}/{total}", self.level.coins), (20.0, 5.0)).outline(INK);
        let clock = canvas.text(format_args!("{}:{:02}", seconds / 60, seconds % 60), (314.0, 5.0));
        clock.align(Align::Right).outline(INK);
    }

    pub fn draw_hints(&self, canvas: &mut Canvas) {
        // The title slides away after two seconds.
        let gone = (self.level.clock.as_secs_f32() - 2.0).max(0.0);
        let title = self.level.map.properties().string("title").unwrap_or_default();
        centered(canvas, title, 20.0 - 200.0 * gone * gone).scale(3.0).color(GOLD).outline(INK);

        let near = self.level.hero.bounds().grown(40.0);
        let signs = self.level.map.objects().filter(|object| object.bounds().overlaps(near));
        for words in signs.filter_map(|sign| sign.properties().string("text")) {
            centered(canvas, words, 164.0).outline(INK);
        }
    }

    pub fn draw_ending(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.assets.panel, (24.0, 28.0)).size((128.0, 74.0)).nine_slice(PANEL_MIDDLE);
        canvas.text("Home!", (88.0, 39.0)).align(Align::Center).scale(2.0).color(GOLD);
        let lines = format_args!("{} coins\nSpace: play again", self.level.coins);
        canvas.text(lines, (88.0, 68.0)).align(Align::Center).color(PALE);
    }
}

fn centered(canvas: &mut Canvas, text: impl Display, y: f32) -> TextDraw<'_> {
    canvas.text(text, (160.0, y)).align(Align::Center)
}
