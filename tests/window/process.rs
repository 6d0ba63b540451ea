//! Child processes, in a folder of their own, that never outlive their test.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use keyblit::Image;
use tempfile::TempDir;

/// Makes this program the probe instead of the tests.
pub const PROBE_VARIABLE: &str = "KEYBLIT_TEST_PROBE";

/// Makes it the diarist.
pub const DIARIST_VARIABLE: &str = "KEYBLIT_TEST_DIARIST";

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Tries until `attempt` succeeds. If it never does, its last excuse is the test's failure.
#[track_caller]
pub fn wait<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(excuse) => assert!(start.elapsed() < PATIENCE, "{excuse}"),
        }
        std::thread::sleep(Duration::from_millis(30));
    }
}

/// The home, data and current folder of a test's programs.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> Image {
        Image::load(self.path(name)).unwrap()
    }

    /// A command that cannot reach the user's desktop, speakers or data.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, args: &str) -> Command {
        let mut command = Command::new(program);
        command.args(args.split_whitespace()).current_dir(&self.0);
        for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.0.path());
        }
        // To a Windows program these mean nothing, and Wine has no GPU without its display.
        if !cfg!(windows) {
            for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DBUS_SESSION_BUS_ADDRESS"] {
                command.env_remove(name);
            }
        }
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    pub fn probe(&self, args: &str) -> Command {
        let mut command = self.command(std::env::current_exe().unwrap(), args);
        command.env(PROBE_VARIABLE, "1");
        command
    }

    /// A command that runs after a line of shell, such as `ulimit -f 8`. It ignores no signal but those
    /// that the line does, however the tests were started.
    pub fn after(&self, line: &str, program: impl AsRef<std::ffi::OsStr>, args: &str) -> Command {
        let mut command = self.command("env", "--default-signal sh -c");
        command.arg(format!("{line}\nexec \"$0\" {args}")).arg(program);
        command
    }

    pub fn diarist(&self, line: &str, args: &str) -> Command {
        let mut command = self.after(line, std::env::current_exe().unwrap(), args);
        command.env(DIARIST_VARIABLE, "1");
        command
    }

    /// The probe's picture before any input.
    pub fn first_picture(&self) -> Image {
        self.headless("--screenshot first.png");
        self.image("first.png")
    }

    /// Runs the probe without a window, and returns what it printed.
    #[track_caller]
    pub fn headless(&self, args: &str) -> String {
        Process::start(self.probe(args).arg("--headless")).finish(0)
    }
}

pub struct Process {
    child: Child,
    logs: TempDir,
    /// How much of stdout `expect` has used up.
    read: usize,
}

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let logs = tempfile::tempdir().unwrap();
        let log = |name| File::create(logs.path().join(name)).unwrap();
        match command.stdout(log("stdout")).stderr(log("stderr")).spawn() {
            Ok(child) => Self { child, logs, read: 0 },
            Err(error) => {
                panic!("cannot start {:?}, which scripts/test installs: {error}", command.get_program())
            }
        }
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(self.logs.path().join("stdout")).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.logs.path().join("stderr")).unwrap()
    }

    /// Waits for `text` on stdout, after whatever was expected before.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        let found = wait(|| {
            let has_exited = self.child.try_wait().unwrap().is_some();
            let found = self.stdout()[self.read..].find(text).ok_or_else(|| self.lacks(text));
            found.inspect_err(|excuse| assert!(!has_exited, "{excuse}"))
        });
        self.read += found + text.len();
        self
    }

    /// Waits for `text` anywhere on stderr.
    #[track_caller]
    pub fn expect_message(&mut self, text: &str) -> &mut Self {
        wait(|| self.stderr().contains(text).then_some(()).ok_or_else(|| self.lacks(text)));
        self
    }

    /// Waits for the process to end.
    #[track_caller]
    pub fn status(&mut self) -> ExitStatus {
        wait(|| self.child.try_wait().unwrap().ok_or_else(|| self.lacks("exit")))
    }

    /// Waits for the process to exit with `code`, and returns its stdout.
    #[track_caller]
    pub fn finish(&mut self, code: i32) -> String {
        let status = self.status();
        assert_eq!(status.code(), Some(code), "{}", self.stderr());
        self.stdout()
    }

    /// Waits for the process to exit with `code`, having said each of `causes` on stderr.
    #[track_caller]
    pub fn fail(&mut self, code: i32, causes: &[&str]) -> String {
        let (stdout, stderr) = (self.finish(code), self.stderr());
        assert!(causes.iter().all(|cause| stderr.contains(cause)), "not all of {causes:?} in: {stderr}");
        stdout
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        let kill = format!("kill -{signal} {}", self.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    /// Waits for the process to be ended by `signal`, and returns its stdout.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn die_by(&mut self, signal: i32) -> String {
        let status = self.status();
        let ended_by = std::os::unix::process::ExitStatusExt::signal(&status);
        assert_eq!(ended_by, Some(signal), "{status}: {}", self.stderr());
        self.stdout()
    }

    pub fn lacks(&self, what: &str) -> String {
        format!("no {what} after:\n{}\n{}", self.stdout(), self.stderr())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, an X server removes its socket. Errors here mean that it has gone already.
        if cfg!(unix) && matches!(self.child.try_wait(), Ok(None)) {
            _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        } else {
            _ = self.child.kill();
        }
        _ = self.child.wait();
    }
}

/// A number from the line that `--stats` prints.
pub fn stat(stdout: &str, key: &str) -> u64 {
    let value = stdout.split_whitespace().find_map(|word| word.strip_prefix(key)?.strip_prefix('='));
    value.unwrap_or_else(|| panic!("no {key} in {stdout}")).parse().unwrap()
}
