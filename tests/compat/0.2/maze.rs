//! A maze so small that any explorer gets through it. No fingerprints are kept: a later release may ask for new ones.

use std::path::PathBuf;

use keyblit::testing::{self, Explorer, Harness};
use keyblit::*;

const EXIT: IVec2 = IVec2::new(2, 0);

#[derive(Default)]
struct Maze {
    cell: IVec2,
    has_key: bool,
}

impl Maze {
    fn new(_tick: &mut Tick) -> Result<Self> {
        Ok(Self::default())
    }

    fn is_won(&self) -> bool {
        self.has_key && self.cell == EXIT
    }
}

impl Game for Maze {
    fn update(&mut self, tick: &mut Tick) -> Result {
        let step = Vec2::new(tick.axis(Key::Left, Key::Right), tick.axis(Key::Up, Key::Down));
        self.cell = (self.cell + step.as_ivec2()).clamp(IVec2::ZERO, IVec2::splat(2));
        self.has_key |= self.cell == IVec2::new(0, 2);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.rect(Rect::at(self.cell.as_vec2() * 8.0, (8.0, 8.0)), Color::WHITE);
        canvas.text(format_args!("{} {}", canvas.frame_rate(), canvas.draw_calls()), (0.0, 24.0));
    }
}

fn config() -> Config {
    Config::new("Maze", 24, 34).with_crash_replay(true).with_signals(false)
}

fn main() -> Result {
    keyblit::dev::run(config().with_args(), Maze::new)
}

fn check_on_another_machine() -> Result {
    Harness::check_fingerprints(config(), Maze::new, "win.replay", "win.fingerprints")
}

fn folder(name: &str) -> PathBuf {
    [env!("CARGO_TARGET_TMPDIR"), "compat-0.2", name].iter().collect()
}

fn explorer(name: &str) -> Explorer<'static, Maze> {
    testing::explore(config(), Maze::new)
        .inputs([Key::Left, Key::Right, Key::Up, Key::Down])
        .place(|maze| (maze.cell, maze.has_key))
        .seed(1)
        .threads(1)
        .folder(folder(name))
}

#[test]
fn the_explorer_finds_a_play_that_replays() -> Result {
    let found = explorer("goal")
        .always("the hero is in the maze", |maze| maze.cell.min_element() >= 0)
        .reaches("the exit", Maze::is_won)
        .stop_at_goals()
        .run(200_000)?;
    assert!(found.ticks() > 0 && (2..=18).contains(&found.places()));

    let replay = found.replay("the exit")?;
    assert!(Harness::replay(config(), Maze::new, replay)?.game().is_won());
    Harness::check(config(), Maze::new, replay)
}

#[test]
fn the_explorer_names_a_broken_rule() {
    let outcome =
        explorer("rule").always("nobody leaves the start", |maze| maze.cell == IVec2::ZERO).run(200_000);
    assert!(outcome.err().unwrap().to_string().contains("nobody leaves the start"));
}

#[test]
fn a_file_is_replaced_whole() -> Result {
    std::fs::create_dir_all(folder("notes"))?;
    let path = folder("notes").join("best.txt");
    Files::disk().write(&path, "a long line")?;
    Files::disk().write(&path, "45")?;
    assert_eq!(std::fs::read_to_string(path)?, "45");
    Ok(())
}
