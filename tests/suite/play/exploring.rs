//! `testing::explore`, on games with planted faults.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use keyblit::testing::{Explorer, Harness, explore};
use keyblit::{Canvas, Color, Error, Event, Game, Input, Key, Random, Result, Surface, Tick};
use tempfile::tempdir;

use super::config;
use crate::support::assert_fails;

/// The key (k) opens the door (D). A pit (o) leads back to the start (@), without the key.
const VAULT: [&str; 5] = [
    "#####################",
    "#k#...o...@...o...#!#",
    "#.o.#...#...#...#.o.#",
    "#...#ooo#ooo#ooo#.D.#",
    "#####################",
];
const START: (usize, usize) = (10, 1);
const ARROWS: [Key; 4] = [Key::Left, Key::Right, Key::Up, Key::Down];
const BUDGET: u64 = 400_000;

struct Vault {
    cell: (usize, usize),
    has_key: bool,
    gold: i32,
}

impl Vault {
    fn new(_: &mut Tick) -> Result<Self> {
        Ok(Self { cell: START, has_key: false, gold: 0 })
    }
}

impl Game for Vault {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let (x, y) = self.cell;
        let mut ways = ARROWS.into_iter().zip([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        let Some((_, (x, y))) = ways.find(|&(key, _)| tick.pressed(key)) else { return Ok(()) };
        match VAULT[y].as_bytes()[x] {
            b'#' => {}
            b'D' if !self.has_key => {}
            b'o' => (self.cell, self.has_key) = (START, false),
            b'k' => (self.cell, self.has_key) = ((x, y), true),
            // The planted fault.
            b'!' => self.gold -= 100,
            _ => self.cell = (x, y),
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

fn vault(folder: &Path) -> Explorer<'static, Vault> {
    explore(config(), Vault::new).inputs(ARROWS).place(|vault| (vault.cell, vault.has_key)).folder(folder)
}

/// The first replay that an error names.
fn named_file(error: &Error) -> PathBuf {
    let message = error.to_string();
    let (_, rest) = message.split_once(" is in ").unwrap_or_else(|| panic!("no file in: {message}"));
    rest.lines().next().unwrap().into()
}

#[test]
fn a_fault_behind_a_key_and_a_door_is_found_and_shrunk() -> Result {
    let folder = tempdir()?;
    let error = vault(folder.path()).always("no debts", |vault| vault.gold >= 0).run(BUDGET).unwrap_err();
    assert!(error.to_string().contains("the rule \"no debts\" is broken"), "{error}");

    let mut shown = Harness::replay(config(), Vault::new, named_file(&error))?;
    assert_eq!(shown.game().gold, -100);
    // The way there has 45 steps.
    assert!((45..50).contains(&shown.tick().count()), "{error}");
    Ok(())
}

#[test]
fn random_input_misses_that_fault_in_the_same_budget() -> Result {
    let (mut play, mut random) = (Harness::new(config(), Vault::new)?, Random::new(0));
    let mut has_had_key = false;
    // A step at every tick is the most that it can do.
    for _ in 0..BUDGET {
        has_had_key |= play.tap(*random.pick(&ARROWS).unwrap()).step(1).game().has_key;
    }
    assert_eq!((has_had_key, play.game().gold), (true, 0));
    Ok(())
}

#[test]
fn a_goal_gives_its_replay_and_the_same_one_on_any_number_of_threads() -> Result {
    let folder = tempdir()?;
    let search = || vault(folder.path()).reaches("The key", |vault| vault.has_key);
    let found = search().threads(1).run(50_000)?;
    assert!(Harness::replay(config(), Vault::new, found.replay("The key")?)?.game().has_key);
    assert_eq!(found.ticks(), 50_000);
    assert_fails(found.replay("The door"), &["no goal is named \"The door\""]);

    // A file's name has a checksum of its play.
    assert_eq!(search().threads(7).run(50_000)?, found);
    let hasty = search().seed(1).stop_at_goals().run(50_000)?;
    assert!(hasty.ticks() < 50_000 && hasty.replay("The key")? != found.replay("The key")?);
    Ok(())
}

#[test]
fn a_missed_goal_says_how_far_the_plays_got() -> Result {
    let folder = tempdir()?;
    let search = vault(folder.path()).reaches("home", |vault| vault.cell == START);
    let error = search.reaches("riches", |vault| vault.gold > 0).run(2000).unwrap_err();
    assert_ne!(Harness::replay(config(), Vault::new, named_file(&error))?.game().cell, START);
    let parts = ["no play reached \"riches\" in 2000 ticks", "Places found: ", "reached \"home\" is in"];
    assert_fails::<()>(Err(error), &parts);
    Ok(())
}

/// A game that does as its function says at every tick. It panics in `draw` once that returns true.
struct Puppet {
    act: fn(&mut Tick) -> Result<bool>,
    is_broken: bool,
}

impl Game for Puppet {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.is_broken |= (self.act)(tick)?;
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {
        assert!(!self.is_broken, "told to panic");
    }
}

fn puppet(folder: &Path, act: fn(&mut Tick) -> Result<bool>) -> Explorer<'static, Puppet> {
    explore(config(), move |_| Ok(Puppet { act, is_broken: false })).folder(folder)
}

#[test]
fn run_alone_finds_panics_and_errors_and_keeps_only_the_input_that_matters() -> Result {
    type Act = fn(&mut Tick) -> Result<bool>;
    let cases: [(Act, &str); 3] = [
        (|tick| if tick.pressed(Key::J) { panic!("no J") } else { Ok(false) }, "`update` panicked: no J ("),
        (
            |tick| if tick.pressed(Key::J) { Err(Error::new("no J")) } else { Ok(false) },
            "`update` failed: no J",
        ),
        (|tick| Ok(tick.pressed(Key::J)), "`draw` panicked: told to panic ("),
    ];
    let folder = tempdir()?;
    for (act, cause) in cases {
        let error = puppet(folder.path(), act).run(BUDGET).unwrap_err();
        assert_eq!(fs::read_to_string(named_file(&error))?, "keyblit replay 1\nseed 0\n0 down J\n1 end\n");
        assert_eq!(error.to_string().contains("exploring.rs:"), cause.contains("panicked"), "{error}");
        assert_fails::<()>(Err(error), &["at tick 0, ", cause]);
    }
    Ok(())
}

/// It remembers the last tick's events.
struct Listener(Vec<Event>);

impl Game for Listener {
    fn update(&mut self, tick: &mut Tick) -> Result {
        self.0 = tick.events().to_vec();
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) {}
}

#[test]
fn by_default_there_is_every_kind_of_input_and_else_only_the_listed() -> Result {
    let folder = tempdir()?;
    let search = || explore(config(), |_| Ok(Listener(Vec::new()))).folder(folder.path());
    let kinds = "Down(Key Down(Mouse Down(Pad Repeat Text Pointer Wheel Stick Trigger Touch Pad( Focus Fullscreen Close";
    let is_kind = |event: &Event, kind| format!("{event:?}").starts_with(kind);
    let with_goals = kinds.split(' ').fold(search(), |search, kind| {
        search.reaches(kind, move |game| game.0.iter().any(|event| is_kind(event, kind)))
    });
    let found = with_goals.stop_at_goals().run(BUDGET)?;
    for kind in kinds.split(' ') {
        let play = Harness::replay(config(), |_| Ok(Listener(Vec::new())), found.replay(kind)?)?;
        assert!(play.game().0.iter().any(|event| is_kind(event, kind)), "{kind}");
    }

    let is_a =
        |event: &Event| matches!(event, Event::Down(Input::Key(Key::A)) | Event::Up(Input::Key(Key::A)));
    let only_a = search().inputs([Key::A]).always("only A", |game| game.0.iter().all(is_a));
    only_a.reaches("A", |game| !game.0.is_empty()).run(5000).map(drop)
}

#[test]
fn a_game_that_does_not_replay_is_told_so() -> Result {
    static STARTS: AtomicU32 = AtomicU32::new(0);
    let folder = tempdir()?;
    let new = |tick: &mut Tick| {
        Ok(Vault {
            gold: STARTS.fetch_add(1, Ordering::Relaxed) as i32,
            ..Vault::new(tick)?
        })
    };
    let result = explore(config(), new).place(|vault| vault.gold).folder(folder.path()).run(1000);
    assert_fails(result, &["does not replay", "Harness::check"]);
    Ok(())
}

#[test]
fn odd_games_and_options_end_with_a_result_or_an_error() -> Result {
    let folder = tempdir()?;
    let broken = explore::<Vault>(config(), |_| Err(Error::new("no map")));
    assert_fails(broken.run(100), &["the game's constructor failed: no map"]);
    assert_fails(vault(folder.path()).always("never", |_| false).run(0), &["at the start, the rule"]);
    assert_eq!(vault(folder.path()).threads(0).run(0)?.places(), 1);

    let quitter = |tick: &mut Tick| {
        tick.quit();
        Ok(false)
    };
    assert!(puppet(folder.path(), quitter).inputs([Key::A; 0]).run(1000)?.ticks() < 1000);

    let file = folder.path().join("a file");
    fs::write(&file, "")?;
    assert_fails(puppet(&file, |_| Ok(true)).run(100), &["told to panic", "is lost: "]);
    Ok(())
}

#[test]
fn a_game_that_reads_a_surface_gets_its_pixels() -> Result {
    let folder = tempdir()?;
    let reader = |tick: &mut Tick| {
        let surface = Surface::new(1, 1)?;
        tick.paint(&surface, |canvas| canvas.clear(Color::RED));
        Ok(tick.read(&surface)?.pixel((0, 0)) != Some(Color::RED))
    };
    assert_eq!(puppet(folder.path(), reader).inputs([Key::A]).threads(1).run(10)?.ticks(), 10);
    Ok(())
}
