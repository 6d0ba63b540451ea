//! The bench and info commands.

mod actors;
mod discs;
mod lights;
mod maps;
mod marks;
mod soak;
mod sprites;
mod stage;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use keyblit::testing::{self, FrameStats, Harness};
use keyblit::{Canvas, Config, Game, Key, Result, Tick};

use crate::print;

const WARM_UP_FRAMES: usize = 3;
const TIMED_FRAMES: usize = 15;

struct Scene {
    name: &'static str,
    size: (u32, u32),
    /// How many sprites, lines, shapes, edits or cells a side, unless `--count` says otherwise.
    count: u32,
    new: fn(u32) -> Result<Box<dyn Game>>,
}

const HD: (u32, u32) = (1280, 720);

const SCENES: [Scene; 21] = [
    Scene { name: "sheet", size: HD, count: 30_000, new: stage::sheet },
    Scene { name: "sorted", size: HD, count: 30_000, new: stage::sorted },
    Scene { name: "rotated", size: HD, count: 30_000, new: stage::rotated },
    Scene { name: "rects", size: HD, count: 30_000, new: stage::rects },
    Scene { name: "triangles", size: HD, count: 30_000, new: stage::triangles },
    Scene { name: "labels", size: HD, count: 5000, new: stage::labels },
    Scene { name: "interleaved", size: HD, count: 30_000, new: stage::interleaved },
    Scene { name: "sprites", size: HD, count: 50_000, new: sprites::same },
    Scene { name: "mixed", size: HD, count: 50_000, new: sprites::mixed },
    Scene { name: "tiles", size: HD, count: 1024, new: maps::near },
    Scene { name: "tiles-far", size: HD, count: 1024, new: maps::far },
    Scene { name: "styled", size: HD, count: 10_000, new: sprites::styled },
    Scene { name: "text", size: HD, count: 1000, new: marks::text },
    Scene { name: "shapes", size: HD, count: 20_000, new: marks::shapes },
    Scene { name: "lights", size: HD, count: 32, new: lights::lights },
    Scene { name: "circles", size: HD, count: 32, new: lights::circles },
    Scene { name: "paths", size: HD, count: 2000, new: marks::paths },
    Scene { name: "isometric", size: HD, count: 1024, new: maps::isometric },
    Scene { name: "edited", size: HD, count: 100, new: maps::edited },
    Scene {
        name: "million",
        size: (1920, 1080),
        count: 1_000_000,
        new: sprites::moving,
    },
    Scene { name: "soak", size: (64, 64), count: 100_000, new: soak::scene },
];

/// Ten times the largest scene: about 1.5 GB with its copies on the way to the GPU.
const MAX_COUNT: u32 = 10_000_000;

pub fn bench(args: Vec<OsString>) -> Result {
    let names = SCENES.map(|scene| scene.name).join(", ");
    let config = Config::new("keyblit bench", HD.0, HD.1)
        .with_about("Times a scene and prints the medians of 15 frames, after 3 of warm-up.")
        .with_argument("SCENE", &format!("One of {names}"))
        .with_flag(
            "count",
            "N",
            "How many sprites, lines of text, shapes, edits, cells a side or frames of soak",
        )
        .with_flag("screenshot", "FILE", "Write the last timed frame as a PNG")
        .with_switch("window", "Show the scene live, with its figures")
        .with_args_from(args);

    let name: String = config.flag("SCENE").unwrap_or_default();
    let Some(scene) = SCENES.iter().find(|scene| scene.name == name) else {
        config.exit_with_usage(format_args!("there is no scene `{name}`; try {names}"))
    };
    let count = config.flag("count").unwrap_or(scene.count);
    if !(1..=MAX_COUNT).contains(&count) {
        config.exit_with_usage(format_args!("--count is from 1 to {MAX_COUNT}"));
    }
    let screenshot: Option<PathBuf> = config.flag("screenshot");
    let config = config.with_size(scene.size.0, scene.size.1);

    if config.switch("window") {
        if screenshot.is_some() {
            config.exit_with_usage("--screenshot is for a timed run; leave out --window");
        }
        let config = config.with_stats(true).with_vsync(false);
        return keyblit::run(config, |_| (scene.new)(count).map(Shown));
    }

    let mut harness = Harness::new(config, |_| (scene.new)(count))?;
    let figures = if name == "soak" { soak::run(&mut harness, count)? } else { time_frames(&mut harness)? };
    print::line(format_args!("keyblit {name} {figures}"))?;
    screenshot.map_or(Ok(()), |path| harness.picture().save(path))
}

pub fn info(args: Vec<OsString>) -> Result {
    clap::Command::new("keyblit info")
        .about("Prints the graphics adapter, its back end and its limits.")
        .get_matches_from(args);
    print::line(testing::adapter_info()?)
}

fn time_frames(harness: &mut Harness<impl Game>) -> Result<String> {
    let started = Instant::now();
    let mut last = harness.draw()?;
    let first_frame = started.elapsed();

    let mut frames = Vec::new();
    for _ in 1..WARM_UP_FRAMES + TIMED_FRAMES {
        last = harness.try_step(1)?.draw()?;
        frames.push(last);
    }
    let median = |time: fn(&FrameStats) -> Duration| {
        let mut times: Vec<_> = frames.iter().rev().take(TIMED_FRAMES).map(time).collect();
        times.sort();
        milliseconds(times[TIMED_FRAMES / 2])
    };
    Ok(format!(
        "record_ms={:.3} frame_ms={:.3} submit_ms={:.3} draw_calls={} quads={} uploaded_bytes={} first_frame_ms={:.0} \
         gpu_mb={:.1} memory_mb={:.1}",
        median(|frame| frame.record_time),
        median(|frame| frame.frame_time),
        median(|frame| frame.submit_time),
        last.draw_calls,
        last.quads,
        last.uploaded_bytes,
        milliseconds(first_frame),
        last.gpu_bytes as f64 / 1e6,
        soak::resident_megabytes(),
    ))
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// A scene in a window, which Esc closes.
struct Shown(Box<dyn Game>);

impl Game for Shown {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.pressed(Key::Escape) {
            tick.quit();
        }
        self.0.update(tick)
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.0.draw(canvas);
    }
}
