use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::{flag, iterator, low_level};

/// Signals this close together are one request: `timeout`, systemd and a closing terminal all send two.
const ECHO: Duration = Duration::from_millis(50);

/// How long the tick has to return, and how much longer the game then has to save.
const TICK_LIMIT: Duration = Duration::from_secs(2);
const EXIT_LIMIT: Duration = Duration::from_secs(10);

/// A handler cannot be removed again. While this is true it does what the system would do without it.
static IS_DEADLY: AtomicBool = AtomicBool::new(true);

/// The number of the latest signal, or 0.
static LATEST: AtomicUsize = AtomicUsize::new(0);

/// Headless runs can go on in several threads at once.
static RUNS: Mutex<Runs> = Mutex::new(Runs { open: 0, ticking: 0 });

struct Runs {
    open: usize,
    ticking: usize,
}

/// One run's hold on the signals. If one has come, dropping this ends the program by it.
pub(crate) struct Signals {
    is_ticking: bool,
}

impl Signals {
    pub fn take() -> Option<Self> {
        static INSTALLED: OnceLock<bool> = OnceLock::new();
        let installed = || install().inspect_err(|error| log::warn!("cannot take signals: {error}")).is_ok();
        // A container's first process ignores every signal that it does not handle, and cannot die by one.
        if std::process::id() == 1 || !INSTALLED.get_or_init(installed) {
            return None;
        }
        let mut runs = runs();
        runs.open += 1;
        runs.ticking += 1;
        if first_signal().is_none() {
            IS_DEADLY.store(false, SeqCst);
        }
        Some(Self { is_ticking: true })
    }

    pub fn has_come(&self) -> bool {
        first_signal().is_some()
    }

    /// Says that no more updates will run, which earns the time to save.
    pub fn note_last_tick(&mut self) {
        if std::mem::take(&mut self.is_ticking) {
            runs().ticking -= 1;
        }
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        self.note_last_tick();
        let mut runs = runs();
        runs.open -= 1;
        if runs.open == 0 {
            IS_DEADLY.store(true, SeqCst);
            first_signal().into_iter().for_each(die);
        }
        drop(runs);
        // Another run is still saving, and will end the program.
        while self.has_come() {
            thread::park();
        }
    }
}

fn runs() -> MutexGuard<'static, Runs> {
    RUNS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn first_signal() -> Option<c_int> {
    static FIRST: OnceLock<c_int> = OnceLock::new();
    let latest = LATEST.load(SeqCst) as c_int;
    (latest != 0).then(|| *FIRST.get_or_init(|| latest))
}

fn die(signal: c_int) {
    // It returns only for a signal that it does not know.
    _ = low_level::emulate_default_handler(signal);
}

fn install() -> io::Result<()> {
    let spoken_for = ignored_or_handled()?;
    let is_free = |signal: &c_int| spoken_for & (1 << (signal - 1)) == 0;
    let endings: Vec<c_int> = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(is_free).collect();
    // With a handler for SIGXFSZ, a log or a driver's cache that outgrows `ulimit -f` only gets an error.
    for signal in endings.iter().copied().chain(Some(SIGXFSZ).filter(is_free)) {
        flag::register_conditional_default(signal, &IS_DEADLY)?;
    }
    for &signal in &endings {
        flag::register_usize(signal, &LATEST, signal as usize)?;
    }
    let signals = iterator::Signals::new(endings)?;
    thread::Builder::new().name("keyblit signals".into()).spawn(|| keep_time(signals))?;
    Ok(())
}

/// A set of signals, with bit 0 for signal 1.
fn ignored_or_handled() -> io::Result<u128> {
    // Not all of it is UTF-8: it has the program's name, cut to 15 bytes.
    let status = std::fs::read("/proc/self/status")?;
    let status = String::from_utf8_lossy(&status);
    let set = |name| {
        let digits = status.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
        u128::from_str_radix(digits.trim(), 16).map_err(io::Error::other)
    };
    Ok(set("SigIgn:")? | set("SigCgt:")?)
}

/// Sleeps until a signal comes, and ends the program if the game takes too long to.
fn keep_time(mut signals: iterator::Signals) {
    let Some(signal) = signals.forever().next() else { return };
    let signal = first_signal().unwrap_or(signal);
    thread::sleep(ECHO);
    IS_DEADLY.store(true, SeqCst);
    thread::sleep(TICK_LIMIT - ECHO);
    let is_saving = runs().ticking == 0;
    if is_saving {
        thread::sleep(EXIT_LIMIT);
    }
    die(signal);
}
