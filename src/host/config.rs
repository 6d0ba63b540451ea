use std::ffi::OsString;
use std::fmt::Display;
use std::str::FromStr;

use glam::UVec2;

use super::flags::{CommandLine, Flags};
use crate::base::{Result, platform};
use crate::game::{Density, MAX_SCALE, Scaling, Screen};

/// How a game starts: its title and size, and whatever differs from the defaults.
///
/// [`with_args`](Self::with_args) lets the player's flags override the rest.
///
/// ```
/// use keyblit::Config;
///
/// let config = Config::new("Paddle", 320, 240)
///     .with_tick_rate(120)
///     .with_flag("lives", "N", "The number of lives")
///     .with_args_from(["paddle", "--lives", "5", "--headless"]); // or .with_args()
/// assert_eq!(config.flag("lives"), Some(5));
/// assert!(config.is_headless());
/// ```
#[doc(alias("InitWindow", "window_conf"))]
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    screen: Screen,
    command_line: CommandLine,
    pub(super) density: Density,
    pub(super) scale: Option<u32>,
    pub(super) tick_rate: u32,
    pub(super) seed: Option<u64>,
    pub(super) stats: bool,
    pub(super) shortcuts: bool,
    pub(super) signals: bool,
    #[allow(dead_code, reason = "a browser has no folder to write it to")]
    pub(super) crash_replay: bool,
    #[cfg_attr(not(feature = "gamepad"), expect(dead_code, reason = "only real pads have a dead zone"))]
    pub(super) dead_zone: f32,
    pub(super) save_folder: String,
    pub(crate) flags: Flags,
}

/// Settings.
impl Config {
    /// A game with this title and logical size. Each side is from 1 to 16,384.
    pub fn new(title: impl Into<String>, width: u32, height: u32) -> Self {
        let title = title.into();
        Self {
            save_folder: folder_for(&title),
            screen: Screen::new(title, UVec2::new(width, height)),
            command_line: CommandLine::default(),
            density: Density::Fixed(1),
            scale: None,
            tick_rate: 60,
            seed: None,
            stats: false,
            shortcuts: true,
            signals: true,
            crash_replay: cfg!(debug_assertions),
            dead_zone: 0.2,
            flags: Flags::default(),
        }
    }

    /// Another logical size, for one that is known only once the flags are read.
    pub fn with_size(mut self, width: u32, height: u32) -> Self {
        self.screen.size = UVec2::new(width, height);
        self
    }

    /// The number of ticks per second, from 1 to 10,000. The default is 60.
    #[doc(alias("fixed timestep"))]
    pub fn with_tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// The number of pixels that are rendered per logical pixel. The default is 1.
    pub fn with_density(self, mut density: Density) -> Self {
        if let Density::Fixed(density) = &mut density {
            *density = (*density).clamp(1, MAX_SCALE);
        }
        Self { density, ..self }
    }

    /// How the game is scaled to its window. The default is [`Scaling::Integer`].
    pub fn with_scaling(mut self, scaling: Scaling) -> Self {
        self.screen.scaling = scaling;
        self
    }

    /// The window's initial size, in screen pixels per logical pixel, from 1 to 64. The default is the
    /// largest that fits the screen with room to spare, or with [`Scaling::Follow`] the desktop's scale
    /// factor.
    pub fn with_scale(self, scale: u32) -> Self {
        Self { scale: Some(scale.clamp(1, MAX_SCALE)), ..self }
    }

    /// Whether to start in borderless fullscreen. The default is a window.
    pub fn with_fullscreen(mut self, fullscreen: bool) -> Self {
        self.screen.fullscreen = fullscreen;
        self
    }

    /// Whether frames wait for the display. They do by default.
    pub fn with_vsync(mut self, vsync: bool) -> Self {
        self.screen.vsync = vsync;
        self
    }

    /// The random seed. The default is a fresh one in a window, and 0 headless.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Whether the window shows frame statistics even without `--stats`.
    pub fn with_stats(self, stats: bool) -> Self {
        Self { stats, ..self }
    }

    /// Whether F11 and Alt+Enter switch fullscreen, as they do by default. If not, the game gets them.
    pub fn with_shortcuts(self, shortcuts: bool) -> Self {
        Self { shortcuts, ..self }
    }

    /// Whether [`run`](crate::run) takes SIGINT, SIGTERM and SIGHUP on Linux, as it does by default,
    /// so that [`Game::exit`](crate::Game::exit) runs before the program dies by them. A signal that
    /// is ignored or handled by the end of the game's constructor is left alone anyway.
    pub fn with_signals(self, signals: bool) -> Self {
        Self { signals, ..self }
    }

    /// Whether a panic or an error of a player's game, in a desktop window, writes the play so far as
    /// `crash.replay` beside its saved data. By default it does in a debug build, and not in a release.
    pub fn with_crash_replay(self, crash_replay: bool) -> Self {
        Self { crash_replay, ..self }
    }

    /// How far a gamepad's stick moves before it counts, from 0 to 0.9. The default is 0.2.
    pub fn with_dead_zone(self, dead_zone: f32) -> Self {
        Self {
            dead_zone: if dead_zone > 0.0 { dead_zone.min(0.9) } else { 0.0 },
            ..self
        }
    }

    /// Names the game's folder for saved data, which is these words in lower case with hyphens. The
    /// default is the title, so set this before you rename a released game.
    pub fn with_save_folder(self, name: &str) -> Self {
        Self { save_folder: folder_for(name), ..self }
    }

    /// The seed of a play that has no player and no replay.
    pub(crate) fn fixed_seed(&self) -> u64 {
        self.flags.seed.or(self.seed).unwrap_or(0)
    }

    /// The screen as the game's constructor sees it. Flags reach the game later, as events, so that
    /// they are recorded and win over saved settings.
    pub(super) fn screen(&self) -> Result<Screen> {
        Screen::check_size(self.screen.size)?;
        let density = match self.density {
            Density::Fixed(density) => density,
            Density::Window => 1,
        };
        Ok(Screen { density, scale: self.scale.unwrap_or(1), ..self.screen.clone() })
    }
}

/// The command line. Declare the game's own flags first, then read it, then ask for their values.
impl Config {
    /// The sentence at the top of `--help`.
    pub fn with_about(mut self, about: &str) -> Self {
        self.command_line.about = about.into();
        self
    }

    /// Declares `--name VALUE_NAME`. It replaces a built-in flag of that name.
    pub fn with_flag(mut self, name: &str, value_name: &str, help: &str) -> Self {
        self.command_line.declare(name, help, |arg| {
            arg.long(name.to_owned()).value_name(value_name.to_owned()).allow_negative_numbers(true)
        });
        self
    }

    /// Declares `--name`, without a value. It replaces a built-in flag of that name.
    pub fn with_switch(mut self, name: &str, help: &str) -> Self {
        self.command_line
            .declare(name, help, |arg| arg.long(name.to_owned()).action(clap::ArgAction::SetTrue));
        self
    }

    /// Declares a required argument without dashes, such as `FILE`. [`flag`](Self::flag) reads it.
    pub fn with_argument(mut self, name: &str, help: &str) -> Self {
        self.command_line.declare(name, help, |arg| arg.required(true));
        self
    }

    /// Reads the program's command line. `--help` prints the flags and exits, and a mistake is
    /// explained and exits with status 2. In a browser it reads the page's address, as in `?seed=7&stats`.
    pub fn with_args(self) -> Self {
        self.with_args_from(std::env::args_os())
    }

    /// Like [`with_args`](Self::with_args), from other words. The first is the program's name.
    /// In a browser, the flags in the page's address follow them.
    pub fn with_args_from(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut args = args.into_iter().map(Into::into).collect();
        self.command_line.add_address(&mut args, platform::address_parameters());
        self.flags = self.command_line.parse(args).unwrap_or_else(|usage| platform::exit_with_usage(&usage));
        self
    }

    /// The value of one of the game's own flags, if it was given. One that does not parse as a `T` is
    /// explained and exits with status 2.
    pub fn flag<T: FromStr<Err: Display>>(&self, name: &str) -> Option<T> {
        self.command_line.value(name).unwrap_or_else(|message| self.exit_with_usage(message))
    }

    /// Whether one of the game's own switches was given.
    pub fn switch(&self, name: &str) -> bool {
        self.command_line.switch(name)
    }

    /// Whether the game will run without a window.
    pub fn is_headless(&self) -> bool {
        self.flags.headless
    }

    /// Explains a mistake in the game's own flags, and exits with status 2.
    pub fn exit_with_usage(&self, message: impl Display) -> ! {
        platform::exit_with_usage(&self.command_line.mistake(message))
    }
}

fn folder_for(title: &str) -> String {
    let title = title.to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    // Escaped, 64 bytes still fit a file name.
    name[..name.floor_char_boundary(64)].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_save_folder_comes_from_the_title() {
        assert_eq!(Config::new("Bat & Ball: 2!", 8, 8).save_folder, "bat-ball-2");
        assert_eq!(Config::new("Bat", 8, 8).with_save_folder("../My Game").save_folder, "my-game");
    }
}
