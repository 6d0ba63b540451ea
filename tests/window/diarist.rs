//! A second game under test, which has something to lose: it saves its tick count when it exits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use keyblit::{Canvas, Color, Config, Game, Image, Random, Result, Tick};
use signal_hook::consts::SIGTERM;

struct Diarist {
    /// The name of the method that never returns, or panics.
    hangs_in: String,
    panics_in: String,
    quits_at: Option<u64>,
    /// Noise, so that pictures make large files.
    picture: Image,
    terminated: Arc<AtomicBool>,
}

pub fn run() -> Result {
    let config = Config::new("Probe", 80, 60)
        .with_flag("hang", "METHOD", "Never return from update or exit")
        .with_flag("panic", "METHOD", "Panic in update or draw")
        .with_flag("quit", "TICK", "Quit in this update")
        .with_switch("handler", "Handle SIGTERM, and quit when it comes")
        .with_switch("no-signals", "Keep keyblit from taking signals")
        .with_switch("linger", "Go on after the run")
        .with_args();
    let config = config.clone().with_signals(!config.switch("no-signals"));
    keyblit::run(config.clone(), |tick| {
        let terminated = Arc::new(AtomicBool::new(false));
        if config.switch("handler") {
            signal_hook::flag::register(SIGTERM, terminated.clone())?;
        }
        println!("saves {:?}", tick.load("count").map(|saved| saved.text().into_owned()));
        let mut random = Random::new(1);
        Ok(Diarist {
            hangs_in: config.flag("hang").unwrap_or_default(),
            panics_in: config.flag("panic").unwrap_or_default(),
            quits_at: config.flag("quit"),
            picture: Image::from_fn(80, 60, |_, _| Color::hex(random.bits() >> 8))?,
            terminated,
        })
    })?;
    if config.switch("linger") {
        hang("main");
    }
    Ok(())
}

fn hang(place: &str) {
    println!("hanging in {place}");
    std::thread::sleep(Duration::from_secs(3600));
}

impl Diarist {
    fn misbehave(&self, method: &str) {
        assert!(self.panics_in != method, "told to panic in {method}");
        if self.hangs_in == method {
            hang(method);
        }
    }
}

impl Game for Diarist {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.misbehave("update");
        if tick.count() == 5 {
            println!("playing");
        }
        if self.terminated.load(Ordering::SeqCst) || self.quits_at == Some(tick.count()) {
            tick.quit();
        }
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.misbehave("draw");
        canvas.sprite(&self.picture, (0.0, 0.0));
        canvas.pixel((canvas.time().subsec_millis() as f32 % 80.0, 0.0), Color::WHITE);
    }

    fn exit(&mut self, tick: &mut Tick) -> Result {
        self.misbehave("exit");
        println!("exit after {}", tick.count());
        tick.save("count", 1, tick.count().to_string())
    }
}
