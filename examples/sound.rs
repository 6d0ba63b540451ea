//! Looping music and an effect with pitch and pan: `cargo run --example sound --features audio`.

use std::time::Duration;

use keyblit::{Canvas, Color, Config, Game, Key, MouseButton, Result, Sound, Tick};

const FADE: Duration = Duration::from_millis(500);

struct Jukebox {
    music: Sound,
    blip: Sound,
    paused: bool,
    volume: f32,
}

impl Jukebox {
    fn new(tick: &mut Tick) -> Result<Self> {
        // From the disk, each would be `Sound::load(path)?`.
        let music = Sound::from_bytes(include_bytes!("assets/sound/music.ogg"))?;
        let blip = Sound::from_bytes(include_bytes!("assets/sound/blip.wav"))?;
        tick.play(&music).looping(true).volume(0.6).fade(FADE);
        Ok(Self { music, blip, paused: false, volume: 1.0 })
    }
}

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(MouseButton::Left) {
            // From -1 at the left and top to 1 at the right and bottom.
            let place = 2.0 * tick.pointer() / tick.size() - 1.0;
            tick.play(&self.blip).pan(place.x).pitch((-place.y).exp2());
        }
        if tick.pressed(Key::Space) {
            self.paused = !self.paused;
            tick.adjust(&self.music).paused(self.paused).fade(FADE);
        }
        self.volume = (self.volume + 0.01 * tick.axis(Key::Down, Key::Up)).clamp(0.0, 1.0);
        tick.set_volume(self.volume);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1833));
        canvas.text("Click: a blip, placed and pitched by the pointer", (12.0, 12.0));
        canvas.text(
            if self.paused { "Space: resume the music" } else { "Space: pause the music" },
            (12.0, 28.0),
        );
        canvas.text(format_args!("↑ ↓: volume {:.0}%", 100.0 * self.volume), (12.0, 44.0));
        if !cfg!(feature = "audio") {
            canvas.text("Silent: run it with --features audio", (12.0, 158.0)).color(Color::hex(0xffad4a));
        }
    }
}

fn main() -> Result {
    keyblit::run(Config::new("Sound", 320, 180).with_args(), Jukebox::new)
}
