//! Crossfading music on a bus, and a placed effect: `cargo run --example sound --features audio`.

use std::time::Duration;

use keyblit::{Bus, Canvas, Color, Config, Game, Key, MouseButton, Result, Sound, Tick};

const FADE: Duration = Duration::from_secs(2);

struct Jukebox {
    tunes: [Sound; 2],
    tune: usize,
    blip: Sound,
    paused: bool,
    volume: f32,
}

impl Jukebox {
    fn new(_tick: &mut Tick) -> Result<Self> {
        // From the disk, each would be `Sound::load(path)?`.
        let calm = Sound::from_bytes(include_bytes!("assets/sound/music.ogg"))?;
        let lively = Sound::from_bytes(include_bytes!("platformer/assets/music.ogg"))?;
        let blip = Sound::from_bytes(include_bytes!("assets/sound/blip.wav"))?.with_max_voices(3);
        Ok(Self { tunes: [calm, lively], tune: 0, blip, paused: false, volume: 0.6 })
    }
}

impl Game for Jukebox {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(MouseButton::Left) {
            let pointer = tick.pointer();
            tick.play(&self.blip).at(pointer).random_pitch(0.8..1.25);
        }
        if tick.pressed(Key::Enter) {
            self.tune = 1 - self.tune;
        }
        tick.crossfade(&self.tunes[self.tune], FADE);

        self.paused ^= tick.pressed(Key::Space);
        self.volume = (self.volume + 0.01 * tick.axis(Key::Down, Key::Up)).clamp(0.0, 1.0);
        let cutoff = tick.held(Key::M).then_some(500.0);
        tick.bus(Bus::MUSIC).volume(self.volume).paused(self.paused).low_pass(cutoff);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x1a1833));
        canvas.text("Click: a blip from where the pointer is", (12.0, 12.0));
        canvas.text(format_args!("Enter: crossfade to tune {}", 2 - self.tune), (12.0, 28.0));
        let pause = if self.paused { "resume" } else { "pause" };
        canvas.text(format_args!("Space: {pause} the music"), (12.0, 44.0));
        canvas.text("Hold M: muffle the music", (12.0, 60.0));
        canvas.text(format_args!("↑ ↓: music volume {:.0}%", 100.0 * self.volume), (12.0, 76.0));
        if !cfg!(feature = "audio") {
            canvas.text("Silent: run it with --features audio", (12.0, 158.0)).color(Color::hex(0xffad4a));
        }
    }
}

fn main() -> Result {
    keyblit::run(Config::new("Sound", 320, 180).with_args(), Jukebox::new)
}
