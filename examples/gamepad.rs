//! A player for each gamepad, who joins when it is plugged in. Real pads need `--features gamepad`.

use std::collections::BTreeMap;

use keyblit::{Align, Canvas, Color, Config, Game, Input, PadButton, Stick, Tick, Vec2};

const COLORS: [Color; 4] =
    [Color::hex(0xf7716a), Color::hex(0x62adf7), Color::hex(0x85d95c), Color::hex(0xffe566)];

struct Player {
    at: Vec2,
    aim: Vec2,
    radius: f32,
}

#[derive(Default)]
struct Arena {
    /// By the number of their pad.
    players: BTreeMap<u8, Player>,
    paused: bool,
}

impl Game for Arena {
    fn update(&mut self, tick: &mut Tick) -> keyblit::Result {
        // A button by itself means that button on any pad.
        self.paused ^= tick.pressed(PadButton::Start);
        if self.paused {
            return Ok(());
        }

        self.players.retain(|&number, _| tick.pads().any(|pad| pad == number));
        for pad in tick.pads() {
            let newcomer = Player { at: tick.size() / 2.0, aim: Vec2::ZERO, radius: 8.0 };
            let player = self.players.entry(pad).or_insert(newcomer);
            player.at = (player.at + 2.0 * tick.pad_stick(pad, Stick::Left)).clamp(Vec2::ZERO, tick.size());
            player.aim = tick.pad_stick(pad, Stick::Right);
            player.radius = if tick.held(Input::Pad(pad, PadButton::South)) { 12.0 } else { 8.0 };
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1833));
        for (&pad, player) in &self.players {
            canvas.circle(player.at, player.radius, COLORS[usize::from(pad) % COLORS.len()]);
            canvas.line(player.at, player.at + 24.0 * player.aim, Color::WHITE);
        }
        let message = if self.paused {
            "Paused"
        } else if self.players.is_empty() {
            "Plug in a gamepad"
        } else {
            "The sticks move and aim, South swells, Start pauses"
        };
        canvas.text(message, (160.0, 164.0)).align(Align::Center);
    }
}

fn main() -> keyblit::Result {
    keyblit::run(Config::new("Gamepad", 320, 180).with_args(), |_| Ok(Arena::default()))
}
