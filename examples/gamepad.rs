//! A dot for each gamepad. Run it with `cargo run --example gamepad --features gamepad`.
//!
//! Without the feature the same code builds, and sees pads only in replays and tests.

use std::collections::BTreeMap;

use keyblit::{Canvas, Color, Config, Game, Input, PadButton, Stick, Tick, Vec2};

const COLORS: [Color; 4] = [Color::YELLOW, Color::CYAN, Color::MAGENTA, Color::GREEN];

struct Player {
    at: Vec2,
    puffed_up: bool,
}

#[derive(Default)]
struct Players(BTreeMap<u8, Player>);

impl Game for Players {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        self.0.retain(|&number, _| tick.pads().any(|pad| pad == number));
        for pad in tick.pads() {
            let player = self.0.entry(pad).or_insert(Player { at: tick.size() / 2.0, puffed_up: false });
            player.at = (player.at + 2.0 * tick.pad_stick(pad, Stick::Left)).clamp(Vec2::ZERO, tick.size());
            player.puffed_up = tick.held(Input::Pad(pad, PadButton::South));
        }
        // A button by itself is that button on any pad.
        if tick.pressed(PadButton::Select) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::rgb(20, 24, 40));
        let hint = if self.0.is_empty() { "Plug in a gamepad." } else { "The left stick moves. Select quits." };
        canvas.text(hint, (16.0, 16.0));
        for (&pad, player) in &self.0 {
            let radius = if player.puffed_up { 14.0 } else { 8.0 };
            canvas.circle(player.at, radius, COLORS[usize::from(pad) % COLORS.len()]);
        }
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Gamepad", 320, 180).with_args(), |_| Ok(Players::default()))
}
