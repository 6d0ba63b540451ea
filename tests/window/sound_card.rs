//! A game on the ALSA card of `sound_card.c`, which can be unplugged.

use std::fs;
use std::process::{Command, Stdio};

use keyblit::{Canvas, Config, Game, Result, Sound, Tick};

use crate::desktop::Desktop;
use crate::process::Process;

crate::tests! {
    the_sound_card_is_opened_once_at_the_first_sound,
    sound_returns_to_an_unplugged_card_with_its_loops_and_volumes,
    sound_starts_on_a_card_that_comes_late_and_has_another_format,
    a_game_without_a_sound_card_ends_as_usual,
    the_timeline_holds_the_music_while_it_is_paused,
}

/// Makes this program the radio instead of the tests.
pub const GAME_VARIABLE: &str = "KEYBLIT_TEST_RADIO";

/// Plays steady levels, and obeys the words that appear in a file named "order".
struct Radio {
    music: Sound,
    bang: Sound,
}

pub fn run_game() -> Result {
    env_logger::Builder::new().parse_filters("keyblit::audio=warn").init();
    let (music, bang) = (Sound::from_samples(8000, [0.8; 800])?, Sound::from_samples(8000, [1.0; 800])?);
    keyblit::run(Config::new("Radio", 16, 16).with_args(), |_| Ok(Radio { music, bang }))
}

impl Game for Radio {
    fn update(&mut self, tick: &mut Tick) -> Result {
        if tick.count().is_multiple_of(30) {
            println!("half a second");
        }
        let Ok(order) = fs::read_to_string("order") else { return Ok(()) };
        fs::remove_file("order")?;
        match order.as_str() {
            "music" => _ = tick.play(&self.music).looping(true).volume(0.5),
            "quieter" => tick.set_volume(0.25),
            "bang" => _ = tick.play(&self.bang),
            _ => tick.quit(),
        }
        println!("did {order}");
        Ok(())
    }

    fn draw(&self, _canvas: &mut Canvas) {}
}

struct Room {
    radio: Process,
    desktop: Desktop,
}

impl Room {
    const USUAL_CARD: &str = "-DRATE=48000 -DWHOLE_NUMBERS=0";

    fn new(card: &str) -> Self {
        Self::with(card, |_| {})
    }

    fn with(card: &str, prepare: impl FnOnce(&mut Command)) -> Self {
        let desktop = Desktop::new();
        let home = &desktop.home;
        home.write("card.c", include_str!("sound_card.c"));
        let build = format!("-shared -fPIC {card} card.c -o card.so -lasound -lm");
        Process::start(&mut home.command("cc", &build)).finish(0);
        let library = home.path("card.so");
        home.write("alsa.conf", &format!("pcm_type.test_card.lib {library:?}\npcm.default.type test_card\n"));

        let mut command = desktop.probe("--scale 1");
        prepare(&mut command);
        let radio =
            Process::start(command.env(GAME_VARIABLE, "1").env("ALSA_CONFIG_PATH", home.path("alsa.conf")));
        Self { radio, desktop }
    }

    /// Waits until the radio has obeyed.
    fn order(&mut self, order: &str) -> &mut Process {
        let home = &self.desktop.home;
        home.write("half-written", order);
        fs::rename(home.path("half-written"), home.path("order")).unwrap();
        self.radio.expect(&format!("did {order}"))
    }

    fn unplug(&self) {
        self.desktop.home.write("unplugged", "");
    }

    fn plug_in(&self) {
        fs::remove_file(self.desktop.home.path("unplugged")).unwrap();
    }

    /// Ends the game, which must have logged just these warnings, and gives its stdout.
    fn finish(mut self, warnings: &[&str]) -> String {
        let stdout = self.order("quit").finish(0);
        let stderr = self.radio.stderr();
        let logged: Vec<&str> = stderr.lines().filter(|line| line.contains("keyblit::audio")).collect();
        assert_eq!(logged.len(), warnings.len(), "{stderr}");
        assert!(logged.iter().zip(warnings).all(|(line, warning)| line.contains(warning)), "{stderr}");
        assert!(!stderr.contains("ALSA lib") && !stderr.contains("panicked"), "{stderr}");
        stdout
    }
}

fn the_sound_card_is_opened_once_at_the_first_sound() {
    let mut room = Room::new(Room::USUAL_CARD);
    room.order("quieter").expect("half a second").expect("half a second");
    assert!(!room.radio.stdout().contains("card:"), "{}", room.radio.stdout());
    room.order("music").expect("card: peak 0.10");
    (0..4).for_each(|_| _ = room.radio.expect("half a second"));
    assert_eq!(room.finish(&[]).matches("card: opened").count(), 1);
}

fn sound_returns_to_an_unplugged_card_with_its_loops_and_volumes() {
    let mut room = Room::new(Room::USUAL_CARD);
    room.order("music").expect("card: peak 0.40");
    room.unplug();
    room.radio.expect("card: refused");
    room.order("quieter");
    room.order("bang").expect("half a second").expect("half a second").expect("card: refused");
    room.plug_in();
    room.radio.expect("card: opened").expect("card: peak 0.10");
    room.unplug();
    room.radio.expect("card: refused");
    room.plug_in();
    room.radio.expect("card: opened").expect("card: peak 0.10");
    room.order("bang").expect("card: peak 0.35");

    let stdout = room.finish(&["was lost", "is back", "was lost", "is back"]);
    // The bang that nobody could hear is not saved up.
    let between_bangs = stdout.split("did bang").nth(1).unwrap();
    assert!(
        between_bangs.lines().filter(|line| line.contains("peak")).all(|line| line.ends_with("0.10")),
        "{stdout}"
    );
}

fn sound_starts_on_a_card_that_comes_late_and_has_another_format() {
    let mut room = Room::new("-DRATE=44100 -DWHOLE_NUMBERS=1");
    room.unplug();
    room.order("music").expect("card: refused");
    room.plug_in();
    room.radio.expect("card: peak 0.40");
    room.finish(&["cannot open the audio device", "is back"]);
}

fn a_game_without_a_sound_card_ends_as_usual() {
    let mut room = Room::new(Room::USUAL_CARD);
    room.unplug();
    room.order("music");
    (0..3).for_each(|_| _ = room.radio.expect("half a second").expect("card: refused"));
    room.finish(&["cannot open the audio device"]);
}

fn the_timeline_holds_the_music_while_it_is_paused() {
    let as_dev_does =
        |command: &mut Command| _ = command.env("KEYBLIT_DEV_FOLDER", ".").stdin(Stdio::piped());
    let mut room = Room::with(Room::USUAL_CARD, as_dev_does);
    room.order("music").expect("card: peak 0.40");
    room.desktop.focused_window("--name ^Radio$", &room.radio).xdotool("key F8");
    room.radio.expect("card: closed");
    room.desktop.xdotool("key F8");
    room.radio.expect("card: opened").expect("card: peak 0.40");
    room.finish(&[]);
}
