//! The probe's uses of the GPU outside `draw`, and its hand on the failing driver's switches.

use keyblit::{Canvas, Color, Config, Result, Surface, Tick};

/// Too many to wait for the next frame.
const DOTS: u32 = 100_000;

pub struct GpuWork {
    surface: Surface,
    is_backdrop: bool,
    work: String,
    files: String,
}

impl GpuWork {
    pub fn declare_flags(config: Config) -> Config {
        config
            .with_switch("backdrop", "Show a surface, which is painted only when it has to be")
            .with_flag("gpu-work", "KIND", "At every tick, `paint` a lot or `read` a surface")
            .with_flag("touch", "FILES", "Make these files at tick 1")
    }

    pub fn new(config: &Config) -> Result<Self> {
        Ok(Self {
            surface: Surface::new(16, 16)?,
            is_backdrop: config.switch("backdrop"),
            work: config.flag("gpu-work").unwrap_or_default(),
            files: config.flag("touch").unwrap_or_default(),
        })
    }

    pub fn update(&self, tick: &mut Tick) -> Result {
        if self.is_backdrop && (tick.count() == 0 || tick.surfaces_lost()) {
            tick.paint(&self.surface, |canvas| canvas.clear(Color::GREEN));
        }
        if tick.count() == 1 {
            for file in self.files.split_terminator(',') {
                std::fs::write(file, "")?;
            }
        }
        match self.work.as_str() {
            "read" => _ = tick.read(&self.surface)?,
            // The first round meets the loss, and the second the missing device.
            "paint" => (0..2).for_each(|_| tick.paint(&self.surface, paint_dots)),
            _ => {}
        }
        Ok(())
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if self.is_backdrop {
            canvas.surface(&self.surface, (40.0, 20.0));
        }
    }
}

fn paint_dots(canvas: &mut Canvas) {
    for dot in 0..DOTS {
        canvas.pixel(((dot % 16) as f32, 0.0), Color::hex(dot));
    }
}
