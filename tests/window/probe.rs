//! The game under test. It prints each event that it sees, and its picture depends on all of them.

use std::cell::Cell;
use std::time::Duration;

use keyblit::testing::Harness;
use keyblit::{
    Canvas, Color, Config, Density, Error, Event, Game, Image, Input, Key, Result, Scaling, Surface, Tick,
    Vec2,
};

use crate::gpu_work::GpuWork;
use crate::wishes::Wishes;

pub const GROUND: Color = Color::rgb(160, 32, 32);

struct Probe {
    gpu_work: GpuWork,
    wishes: Wishes,
    pattern: Image,
    marks: Vec<(Vec2, Color)>,
    saves: u8,
    animates: bool,
    prints_figures: bool,
    update_time: Duration,
    /// Frames since the last heartbeat.
    draws: Cell<u32>,
}

pub fn run() -> Result {
    let mut config = GpuWork::declare_flags(Config::new("Probe", 80, 60))
        .with_switch("follow", "Let the size and density follow the window")
        .with_switch("animate", "Add a mark at every tick")
        .with_switch("figures", "Print the figures of every frame, and of painting at every tick")
        .with_flag("delay", "MS", "Make every update take this long")
        .with_flag("golden", "FILE", "Be a test of the first picture")
        .with_switch("release", "Write no replay after a crash, as in a release")
        .with_args();
    config = config.clone().with_crash_replay(!config.switch("release"));
    if config.switch("follow") {
        config = config.with_scaling(Scaling::Follow).with_density(Density::Window);
    }
    let gpu_work = GpuWork::new(&config)?;
    let animates = config.switch("animate");
    let prints_figures = config.switch("figures");
    let update_time = Duration::from_millis(config.flag("delay").unwrap_or(0));
    let new = |tick: &mut Tick| {
        let pattern = Image::from_fn(8, 4, |x, y| Color::rgb(x as u8 * 32, y as u8 * 64, 200))?;
        let saves = tick.load("saves").map_or(0, |saved| saved.bytes()[0]);
        println!("saves {saves}");
        Ok(Probe {
            gpu_work,
            wishes: Wishes::default(),
            pattern,
            marks: Vec::new(),
            saves,
            animates,
            prints_figures,
            update_time,
            draws: Cell::new(0),
        })
    };
    match config.flag::<String>("golden") {
        Some(path) => Harness::new(config, new).map(|mut harness| _ = harness.assert_golden(path)),
        None => keyblit::run(config, new),
    }
}

impl Probe {
    fn mark(&mut self, at: Vec2, tick: &mut Tick) {
        self.marks.push((at, Color::hex(tick.random().bits() >> 8)));
    }
}

fn print_figures(place: &str, canvas: &Canvas) {
    let rate = if canvas.frame_rate() > 0.0 { "a rate" } else { "no rate" };
    println!("{place} has {rate} and {} calls", canvas.draw_calls());
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) -> Result {
        std::thread::sleep(self.update_time);
        if tick.count().is_multiple_of(30) {
            println!("heartbeat after {} frames", self.draws.take());
        }
        for event in tick.events().to_vec() {
            println!("{event:?}");
            let Event::Down(input) = event else { continue };
            self.mark(tick.pointer(), tick);
            match input {
                Input::Key(Key::Q) => tick.quit(),
                Input::Key(Key::P) => panic!("the probe was told to panic"),
                Input::Key(Key::E) => return Err(Error::new("the probe was told to fail")),
                Input::Key(Key::H) => {
                    self.marks.push((Vec2::ONE, Color::hex(std::process::id() & 0xff_ffff)))
                }
                Input::Key(Key::V) => tick.set_vsync(!tick.vsync()),
                Input::Key(Key::S) => tick.save("saves", 1, [self.saves + 1])?,
                Input::Key(Key::L) => tick.set_size(120, 40)?,
                Input::Key(Key::N) => tick.set_size(80, 60)?,
                Input::Key(Key::G) => {
                    tick.set_size(100, 50)?;
                    tick.set_scale(3);
                    tick.set_title("Grown probe");
                }
                _ => {}
            }
        }
        self.gpu_work.update(tick)?;
        self.wishes.update(tick)?;
        if self.prints_figures {
            tick.paint(&Surface::new(1, 1)?, |canvas| print_figures("paint", canvas));
        }
        if self.animates {
            self.mark(Vec2::new((tick.count() % 80) as f32, 30.0), tick);
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.draws.set(self.draws.get() + 1);
        if self.prints_figures {
            print_figures("draw", canvas);
        }
        canvas.clear(GROUND);
        self.gpu_work.draw(canvas);
        canvas.sprite(&self.pattern, (f32::from(self.saves), 0.0));
        canvas.rect((canvas.size().x - 3.0, canvas.size().y - 2.0, 3.0, 2.0), Color::WHITE);
        for &(at, color) in &self.marks {
            canvas.pixel(at.floor(), color);
        }
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        println!("exit after {}", tick.count());
        Ok(())
    }
}
