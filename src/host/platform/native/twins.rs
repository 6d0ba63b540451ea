//! `--check`. `run` can make a game only once, so the program starts itself twice, and each copy
//! tells what it draws on its stdout.

use std::fmt::Write as _;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::progress::Progress;
use crate::base::{Context, Error, Result, bail};
use crate::canvas::sketch::{Drawing, Stroke};
use crate::game::{Game, Replay, Tick};
use crate::host::Config;
use crate::host::check::{Report, Take, check};

/// Makes the program one of the copies. Its value says whether that has a GPU.
const TWIN_VARIABLE: &str = "KEYBLIT_CHECK_TWIN";

/// Starts a report's line, among whatever the game prints.
const MARK: &str = "\u{1}keyblit ";

pub(super) fn run<G: Game>(config: &Config, new: impl FnOnce(&mut Tick) -> Result<G>) -> Result {
    if let Some(value) = std::env::var_os(TWIN_VARIABLE) {
        report_play(Take::start(config, value == "gpu", new));
    }
    let is_flag = |word: std::ffi::OsString| {
        word == "--check" || word.as_encoded_bytes().starts_with(b"--fingerprints")
    };
    if !std::env::args_os().any(is_flag) {
        bail!(
            "--check runs this program twice, so it must be on its command line; a test has `Harness::check`"
        );
    }

    let replay_length =
        config.flags.replay.as_deref().map(Replay::load).transpose()?.map(|replay| replay.length);
    let length = config.flags.ticks.or(replay_length).unwrap_or(0);
    let mut latest = None;
    let start = |has_gpu| {
        // Of each pair only the first, since both would say the same.
        let speaks = latest.replace(has_gpu) != Some(has_gpu);
        let mut twin = Twin::start(has_gpu, speaks)?;
        let (mut progress, mut done) = (speaks.then(|| Progress::on_terminal(length.max(1))), 0);
        Ok(move || {
            progress.iter_mut().for_each(|progress| progress.show(done));
            done += 1;
            twin.next_tick()
        })
    };
    let ticks = check(start, config.flags.fingerprints.as_deref())?;
    // Nobody need be reading: the exit status says it too.
    _ = writeln!(std::io::stdout(), "checked {ticks} ticks: no drawing differs");
    Ok(())
}

/// Ends the program, so that whatever follows `run` happens once, in the first.
fn report_play<G: Game>(mut take: Result<Take<G>>) -> ! {
    loop {
        let report = match &mut take {
            Ok(take) => take.next_tick(),
            Err(error) => Err(Error::new(error)),
        };
        let is_heard =
            std::io::stdout().write_all(format!("\n{MARK}{}\n", encode(&report)).as_bytes()).is_ok();
        if !(is_heard && matches!(report, Ok(Report::Drawn(_)))) {
            drop(take);
            std::process::exit(0);
        }
    }
}

struct Twin {
    child: Child,
    reports: BufReader<ChildStdout>,
}

impl Twin {
    fn start(has_gpu: bool, speaks: bool) -> Result<Self> {
        let spawn = || {
            Command::new(std::env::current_exe()?)
                .args(std::env::args_os().skip(1))
                .env(TWIN_VARIABLE, if has_gpu { "gpu" } else { "plain" })
                .stdin(Stdio::null())
                .stdout(Stdio::piped())
                .stderr(if speaks { Stdio::inherit() } else { Stdio::null() })
                .spawn()
        };
        let mut child = spawn().context(|| "--check cannot start this program again")?;
        let stdout = child.stdout.take().ok_or_else(|| Error::new("--check cannot hear the game"))?;
        Ok(Self { child, reports: BufReader::new(stdout) })
    }

    fn next_tick(&mut self) -> Result<Report> {
        let mut line = Vec::new();
        while self.reports.read_until(b'\n', &mut line)? > 0 {
            if let Some(report) = line.strip_prefix(MARK.as_bytes()) {
                return decode(String::from_utf8_lossy(report).trim_end_matches('\n'));
            }
            line.clear();
        }
        bail!("the game abandons the replay: its program ended with {}", self.child.wait()?)
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// One line. A NUL stands for a message's line end, and comes before each stroke.
fn encode(report: &Result<Report>) -> String {
    match report {
        Ok(Report::Drawn(drawing)) => {
            let mut text = format!("drawn {}", drawing.fingerprint);
            for Stroke { file, line, fingerprint } in &drawing.strokes {
                _ = write!(text, "\0{fingerprint} {line} {file}");
            }
            text
        }
        Ok(Report::Ended) => "ended".into(),
        Ok(Report::NeedsGpu) => "needs-gpu".into(),
        Err(error) => format!("failed {error}").replace('\n', "\0"),
    }
}

fn decode(text: &str) -> Result<Report> {
    let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
    let stroke = |text: &str| {
        let mut words = text.splitn(3, ' ');
        let (fingerprint, line) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        Some(Stroke { fingerprint, line, file: words.next()?.to_owned().into() })
    };
    let drawing = || {
        let mut parts = rest.split('\0');
        Some(Drawing {
            fingerprint: parts.next()?.parse().ok()?,
            strokes: parts.map(stroke).collect::<Option<_>>()?,
        })
    };
    match kind {
        "ended" => Ok(Report::Ended),
        "needs-gpu" => Ok(Report::NeedsGpu),
        "failed" => Err(Error::new(rest.replace('\0', "\n"))),
        _ => drawing()
            .map(Report::Drawn)
            .ok_or_else(|| Error::new("--check cannot read what the game reports")),
    }
}
