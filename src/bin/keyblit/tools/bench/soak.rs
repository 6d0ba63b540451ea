//! Many small frames that keep making and dropping things, to show that memory stays flat.

use std::io::IsTerminal;

use keyblit::testing::Harness;
use keyblit::{Canvas, Color, Font, Game, Image, Result, Surface, Tick};

use crate::print;

/// Memory is sampled this many times, evenly through the run.
const SAMPLES: u32 = 10;

struct Churn {
    image: Image,
    surface: Surface,
    font: Font,
    text: String,
}

pub fn scene(_frames: u32) -> Result<Box<dyn Game>> {
    let (image, surface) = (Image::default(), Surface::new(1, 1)?);
    Ok(Box::new(Churn { image, surface, font: Font::default(), text: String::new() }))
}

impl Game for Churn {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let random = tick.random();
        let [width, height] = [(); 2].map(|()| random.int(1..48) as u32);
        self.image = Image::new(width, height, Color::hex(random.bits()))?;
        self.font = Font::from_grid(&Image::new(8, 4, Color::hex(random.bits()))?, 4, 4, "01")?;
        self.text = format!("{:b}", random.bits());
        self.surface = Surface::new(height, width)?;
        tick.paint(&self.surface, |canvas| _ = canvas.sprite(&self.image, (0.0, 0.0)));
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.image, (0.0, 0.0));
        canvas.surface(&self.surface, (16.0, 16.0));
        canvas.text(&self.text, (0.0, 40.0)).font(&self.font);
        canvas.text(&self.text, (0.0, 50.0)).outline(Color::BLUE);
    }
}

/// Returns the memory in use after each tenth of the frames.
pub fn run(harness: &mut Harness<impl Game>, frames: u32) -> Result<String> {
    let (mut gpu, mut main) = (Vec::new(), Vec::new());
    let mut done = 0;
    for sample in 1..=SAMPLES.min(frames) {
        let mut gpu_bytes = 0;
        while done < frames * sample / SAMPLES.min(frames) {
            gpu_bytes = harness.try_step(1)?.draw()?.gpu_bytes;
            done += 1;
        }
        gpu.push(format!("{:.1}", gpu_bytes as f64 / 1e6));
        main.push(format!("{:.1}", resident_megabytes()));
        if std::io::stderr().is_terminal() {
            print::message(format_args!("frame {done} of {frames}"));
        }
    }
    Ok(format!("frames={frames} gpu_mb={} memory_mb={}", gpu.join(","), main.join(",")))
}

/// The main memory of this process, or NaN where the system does not tell.
pub fn resident_megabytes() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |memory| memory.physical_mem as f64 / 1e6)
}
