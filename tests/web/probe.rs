//! The game that the tests in a browser play. Its title tells its state, and `--try` makes trouble.

#[path = "../window/wishes.rs"]
mod wishes;

use std::time::Duration;

use keyblit::{
    Canvas, Color, Config, Error, Event, Game, Image, Key, PadButton, Readback, Result, Scaling, Sound,
    Surface, Tick,
};
use wishes::Wishes;

/// More than a browser's local storage holds.
const TOO_MANY_BYTES: usize = 12 << 20;

const MUSIC_LEVEL: f32 = 0.2;
const BANG_LEVEL: f32 = 0.7;

struct Probe {
    trial: String,
    wishes: Wishes,
    basket: Image,
    paper: Surface,
    bang: Sound,
    readback: Option<Readback>,
    /// The tick that brought the paper's colour, and that colour.
    read: Option<(u64, Color)>,
    chance: i32,
    /// The runs that have reached `exit`.
    runs: u32,
    losses: u32,
    failed_saves: u32,
}

fn tone(level: f32, samples: usize) -> Result<Sound> {
    Sound::from_samples(
        8000,
        (0..samples).map(|index| level * (index as f32 * std::f32::consts::TAU / 20.0).sin()),
    )
}

impl Probe {
    fn new(tick: &mut Tick, trial: String, basket: Image) -> Result<Self> {
        let probe = Self {
            trial,
            wishes: Wishes::default(),
            basket,
            paper: Surface::new(8, 8)?,
            bang: tone(BANG_LEVEL, 800)?,
            readback: None,
            read: None,
            chance: tick.random().int(0..i32::MAX),
            runs: tick.load("runs").and_then(|saved| saved.text().parse().ok()).unwrap_or(0),
            losses: 0,
            failed_saves: 0,
        };
        tick.paint(&probe.paper, |canvas| canvas.clear(Color::GREEN));
        if probe.trial == "sound" {
            tick.play(&tone(MUSIC_LEVEL, 8000)?).looping(true);
            tick.play(&probe.bang);
        }
        Ok(probe)
    }

    fn make_trouble(&mut self, tick: &mut Tick) -> Result {
        match self.trial.as_str() {
            "panic" => panic!("the <b>probe</b> panics"),
            "error" => return Err(Error::new("the probe fails")),
            "read" => _ = tick.read(&self.paper)?,
            "read-later" => {
                self.readback = Some(tick.read_later(&self.paper));
                tick.paint(&self.paper, |canvas| canvas.clear(Color::RED));
            }
            "big-save" => tick.save("big", 1, vec![b'x'; TOO_MANY_BYTES])?,
            "save" => tick.save("runs", 1, "40")?,
            _ => {}
        }
        Ok(())
    }

    fn report(&self, tick: &mut Tick) {
        let Self { chance, runs, losses, failed_saves, .. } = self;
        let (count, size, scale, fullscreen) = (tick.count(), tick.size(), tick.scale(), tick.fullscreen());
        let read = self.read.map(|(at, Color { r, g, b, a })| [at, r.into(), g.into(), b.into(), a.into()]);
        let read = read.map_or("null".into(), |read| format!("{read:?}"));
        tick.set_title(format!(
            r#"{{"tick":{count},"size":{size},"scale":{scale},"fullscreen":{fullscreen},"chance":{chance},"runs":{runs},
            "losses":{losses},"failedSaves":{failed_saves},"read":{read}}}"#
        ));
    }
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.surfaces_lost() {
            self.losses += 1;
            // Over what is there, so that a loss that was not real would show.
            tick.paint(&self.paper, |canvas| _ = canvas.rect((0.0, 0.0, 4.0, 8.0), Color::BLUE));
        }
        if tick.count() == 5 {
            self.make_trouble(tick)?;
        }
        if tick.pressed(Key::B) {
            tick.play(&self.bang);
        }
        self.wishes.update(tick)?;
        if tick.pressed(PadButton::RightTrigger) {
            tick.rumble(0, 1.0, 0.5, Duration::from_millis(100));
        }
        if let Some(image) = self.readback.as_ref().and_then(Readback::image) {
            self.read = self.read.or(Some(tick.count()).zip(image.pixel((7, 7))));
        }
        self.failed_saves += u32::from(tick.events().contains(&Event::SaveFailed));
        self.report(tick);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x3a4466));
        canvas.surface(&self.paper, (2.0, 2.0));
        canvas.sprite(&self.basket, (12.0, 2.0));
        canvas.text("Probe", (2.0, 30.0));
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        if self.trial == "save" { Ok(()) } else { tick.save("runs", 1, (self.runs + 1).to_string()) }
    }
}

fn main() -> Result {
    let config = Config::new("Probe", 64, 48)
        .with_flag("try", "TRIAL", "What to do at tick 5")
        .with_flag("image", "FILE", "What to load before the game runs")
        .with_flag("saves", "NAME", "The save folder")
        .with_args();
    let trial: String = config.flag("try").unwrap_or_default();
    assert!(trial != "early-panic", "the probe panics before it runs");
    let basket =
        Image::load(config.flag("image").unwrap_or_else(|| "assets/art #1/basket é.png".to_owned()))?;
    let saves = config.flag("saves").unwrap_or_else(|| "probe".to_owned());
    let scaling = if trial == "follow" { Scaling::Follow } else { Scaling::Integer };
    keyblit::run(config.with_save_folder(&saves).with_scaling(scaling), |tick| {
        Probe::new(tick, trial, basket)
    })
}
