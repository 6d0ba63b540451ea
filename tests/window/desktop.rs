//! A private X server with a window manager, driven as a person would.

use std::process::Command;

use keyblit::{Color, Image};

use crate::process::{Home, Process, wait};

pub const SCREEN: (u32, u32) = (800, 600);

pub struct Desktop {
    display: String,
    _window_manager: Process,
    pub server: Process,
    pub home: Home,
}

impl Desktop {
    pub fn new() -> Self {
        let home = Home::new();
        let args = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {}x{}x24", SCREEN.0, SCREEN.1);
        let mut server = Process::start(&mut home.command("Xvfb", &args));
        let display = format!(":{}", server.expect("\n").stdout().trim());
        // The first use of xdotool's keyboard changes the layout, and Openbox drops its shortcuts meanwhile.
        Process::start(home.command("xdotool", "key shift").env("DISPLAY", &display)).finish(0);
        let mut openbox = home.command("openbox", "--sm-disable --startup");
        let mut window_manager = Process::start(openbox.arg("echo ready").env("DISPLAY", &display));
        window_manager.expect("ready");
        Self { display, _window_manager: window_manager, server, home }
    }

    pub fn command(&self, program: &str, args: &str) -> Command {
        let mut command = self.home.command(program, args);
        command.env("DISPLAY", &self.display);
        command
    }

    pub fn probe(&self, args: &str) -> Command {
        let mut command = self.home.probe(args);
        command.env("DISPLAY", &self.display).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    pub fn diarist(&self, line: &str, args: &str) -> Command {
        let mut command = self.home.diarist(line, args);
        command.env("DISPLAY", &self.display);
        command
    }

    /// Starts the probe, and waits until its window has the keyboard.
    pub fn open(&self, args: &str) -> (Process, Window<'_>) {
        self.open_command(&mut self.probe(args))
    }

    pub fn open_command(&self, command: &mut Command) -> (Process, Window<'_>) {
        self.xdotool("mousemove 0 0");
        let mut probe = Process::start(command);
        probe.expect("saves");
        let window = self.focused_window("--name ^Probe$", &probe);
        (probe, window)
    }

    /// Waits until the window that xdotool finds by `search` has the keyboard.
    pub fn focused_window(&self, search: &str, probe: &Process) -> Window<'_> {
        let id = wait(|| {
            let id = self.try_run("xdotool", &format!("search --onlyvisible {search}"))?;
            let active = self.try_run("xdotool", "getwindowfocus")?;
            if id == active { Ok(id) } else { Err(format!("no focus: {}", probe.stderr())) }
        });
        Window { desktop: self, id: String::from_utf8(id).unwrap().trim().into() }
    }

    #[track_caller]
    pub fn xdotool(&self, args: &str) -> String {
        String::from_utf8(self.try_run("xdotool", args).unwrap()).unwrap()
    }

    pub fn set_keyboard_layout(&self, layout: &str) {
        self.try_run("setxkbmap", layout).unwrap();
    }

    fn try_run(&self, program: &str, args: &str) -> Result<Vec<u8>, String> {
        let output = self.command(program, args).output();
        let output = output
            .unwrap_or_else(|error| panic!("cannot start {program}, which scripts/test installs: {error}"));
        let failure = || format!("{program} {args} failed: {}", String::from_utf8_lossy(&output.stderr));
        if output.status.success() { Ok(output.stdout) } else { Err(failure()) }
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool, with `@` for this window.
    #[track_caller]
    pub fn xdotool(&self, args: &str) -> String {
        self.desktop.xdotool(&args.replace('@', &self.id))
    }

    /// Waits until the window is of `size`, and shows `picture` at `scale` in its middle with black around.
    #[track_caller]
    pub fn expect_picture(&self, size: (u32, u32), picture: &Image, scale: u32) {
        let left = (size.0 - picture.width() * scale) as i32 / 2;
        let top = (size.1 - picture.height() * scale) as i32 / 2;
        let source =
            |x: i32, y: i32| ((x - left).div_euclid(scale as i32), (y - top).div_euclid(scale as i32));
        let expected =
            Image::from_fn(size.0, size.1, |x, y| picture.pixel(source(x, y)).unwrap_or(Color::BLACK));
        let expected = expected.unwrap();
        wait(|| {
            let shown = self.screenshot()?;
            (shown == expected)
                .then_some(())
                .ok_or(format!("the window's {shown:?} is not this {expected:?}"))
        });
    }

    /// An xwd file is a header of big-endian words, a colour table, and here rows of BGRX.
    pub fn screenshot(&self) -> Result<Image, String> {
        let file = self.desktop.try_run("xwd", &format!("-silent -nobdrs -id {}", self.id))?;
        let word = |index: usize| u32::from_be_bytes(file[4 * index..][..4].try_into().unwrap());
        let (width, height, pixel_bytes, row_bytes) = (word(4), word(5), word(11) / 8, word(12));
        let rows = &file[file.len() - (row_bytes * height) as usize..];
        let pixel = |x: i32, y: i32| {
            let bgr = &rows[(y as u32 * row_bytes + x as u32 * pixel_bytes) as usize..];
            Color::rgb(bgr[2], bgr[1], bgr[0])
        };
        Ok(Image::from_fn(width, height, pixel).unwrap())
    }
}
