//! The transport, on a game without a window.

use std::cell::RefCell;
use std::rc::Rc;

use glam::{IVec2, UVec2};
use tempfile::TempDir;

use super::bookmark::{Bookmark, Geometry};
use super::command::Command;
use super::deck::{AnyGame, Deck, Maker, Session};
use super::layout::Layout;
use super::mode::Mode;
use super::transport::Transport;
use crate::base::{Color, Result};
use crate::canvas::Canvas;
use crate::game::{Devices, Event, Game, Key, Replay, Tick};
use crate::host::Config;

/// For each tick of the present game: a random number, and whether A was held.
type Log = Rc<RefCell<Vec<(u32, bool)>>>;

struct Logger(Log);

impl Game for Logger {
    fn update(&mut self, tick: &mut Tick) -> Result {
        assert!(!tick.pressed(Key::P), "told to panic");
        if tick.pressed(Key::Q) {
            tick.quit();
        }
        self.0.borrow_mut().push((tick.random().bits(), tick.held(Key::A)));
        tick.save("ticked", 1, "yes")
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.pixel((self.0.borrow().len() as f32, 0.0), Color::WHITE);
    }
}

struct Bench {
    transport: Transport<'static>,
    session: Session,
    log: Log,
    folder: TempDir,
}

impl Bench {
    fn new(tape: Replay) -> Self {
        let (log, folder) = (Log::default(), tempfile::tempdir().unwrap());
        let shared = log.clone();
        let make = Box::new(move |tick: &mut Tick| {
            assert_eq!(tick.load("ticked"), None, "a later tick's save has outlived it");
            shared.borrow_mut().clear();
            Ok(Box::new(Logger(shared.clone())) as AnyGame)
        });
        let maker = Maker { make, can_repeat: true };
        let mut deck = Deck::new(Config::new("Log", 64, 1), tape, folder.path().join("play.replay"), maker);
        let session = deck.construct(deck.start(&Devices::new()).unwrap()).unwrap();
        deck.record(&session.devices).unwrap();
        let mut transport = Transport::new(deck, None, Mode::PLAYING);
        transport.folder = folder.path().to_owned();
        let mut bench = Self { transport, session, log, folder };
        bench.obey(&[]);
        bench
    }

    /// Sixty ticks by the player, who holds A from the twentieth.
    fn played() -> Self {
        let mut bench = Self::new(Replay::default());
        bench.play(20);
        bench.session.tick.pending.push(Event::Down(Key::A.into()));
        bench.play(40);
        bench
    }

    /// Returns the tick that the game is at then.
    fn obey(&mut self, commands: &[Command]) -> u64 {
        for &command in commands {
            self.transport.obey(&self.session, command).unwrap();
            self.transport.work(&mut self.session, || true).unwrap();
        }
        self.transport.work(&mut self.session, || true).unwrap();
        self.session.tick.count()
    }

    /// Lets `due` ticks of the clock go by.
    fn play(&mut self, due: u32) -> u64 {
        for _ in 0..self.transport.ticks_for(due) {
            if self.transport.is_playing() {
                self.transport.play_tick(&mut self.session);
                self.obey(&[]);
            }
        }
        self.session.tick.count()
    }

    fn file(&self, name: &str) -> Replay {
        Replay::load(&self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn every_tick_is_reached_again_as_it_was() {
    let mut bench = Bench::played();
    let whole = bench.log.borrow().clone();
    bench.obey(&[Command::Open]);
    for (command, tick) in
        [(Command::Step(-1), 59), (Command::GoTo(21), 21), (Command::Step(-60), 0), (Command::GoToEnd, 60)]
    {
        assert_eq!(bench.obey(&[command]), tick);
        assert_eq!(*bench.log.borrow(), whole[..tick as usize]);
    }
    assert_eq!(bench.obey(&[Command::Step(1)]), 61);
    assert_eq!(bench.file("play.replay"), bench.transport.deck.tape);
}

#[test]
fn only_taking_over_forgets_what_follows() {
    let mut bench = Bench::played();
    bench.obey(&[Command::Open, Command::GoTo(10), Command::PlayOrPause]);
    assert_eq!(bench.play(100), 60, "an open timeline stops at the end");

    bench.obey(&[Command::GoTo(10), Command::Close]);
    assert!(!bench.transport.is_players_turn(&bench.session));
    assert_eq!(bench.play(50), 60);
    assert!(bench.transport.is_players_turn(&bench.session) && bench.log.borrow()[59].1);

    bench.obey(&[Command::Open, Command::GoTo(10), Command::TakeOver]);
    assert_eq!((bench.play(20), bench.log.borrow()[29].1), (30, false));
    assert_eq!((bench.file("play.replay").length, bench.file("play.replay").events), (30, Vec::new()));
}

#[test]
fn a_loop_goes_round_at_the_chosen_speed() {
    let mut bench = Bench::played();
    bench.obey(&[Command::Open, Command::GoTo(14), Command::MarkLoop, Command::GoTo(10), Command::MarkLoop]);
    bench.obey(&[Command::Slower, Command::Close]);
    assert_eq!([(); 7].map(|()| bench.play(2)), [11, 12, 13, 14, 10, 11, 12]);
    bench.obey(&[Command::MarkLoop, Command::Faster, Command::Faster]);
    assert_eq!(bench.play(5), 22);
}

#[test]
fn a_long_way_is_gone_in_slices_and_can_be_given_up() {
    let mut bench = Bench::played();
    bench.obey(&[Command::Open]);
    bench.transport.obey(&bench.session, Command::GoTo(50)).unwrap();
    (0..7).for_each(|_| bench.transport.work(&mut bench.session, || false).unwrap());
    assert_eq!(bench.transport.bookmark(&bench.session).tick, Some(50));
    assert_eq!(bench.obey(&[Command::Close]), 7);
    assert!(bench.transport.mode.is_open && bench.transport.mode.is_paused);
}

#[test]
fn a_tick_that_panics_or_quits_stops_the_timeline_and_the_next_build_goes_further() {
    for (key, failure) in [(Key::P, "Tick 5 fails: told to panic"), (Key::Q, "Tick 5 ends the game")] {
        let mut bench = Bench::new(Replay {
            events: vec![(5, Event::Down(key.into()))],
            length: 9,
            ..Replay::default()
        });
        assert_eq!(bench.transport.failure.as_deref(), Some(failure));
        assert_eq!((bench.log.borrow().len(), bench.session.tick.quitting), (5, false));
        assert_eq!(bench.transport.bookmark(&bench.session).tick, Some(9));

        bench.obey(&[Command::SaveReplay, Command::Step(-1), Command::SaveReplay]);
        assert_eq!([bench.file("play-1.replay").length, bench.file("play-2.replay").length], [6, 4]);
        assert_eq!(bench.transport.bookmark(&bench.session).tick, Some(4));
    }
}

#[test]
fn a_game_that_is_made_only_once_leaves_going_back_to_the_next_program() {
    let mut bench = Bench::played();
    bench.transport.deck.maker.can_repeat = false;
    assert_eq!(bench.obey(&[Command::Open, Command::GoTo(10)]), 60);
    assert!(bench.transport.must_go_back(&bench.session));
    assert_eq!(bench.transport.bookmark(&bench.session).tick, Some(10));

    bench.obey(&[Command::GoToEnd, Command::Close]);
    bench.session.tick.pending.push(Event::Down(Key::P.into()));
    assert_eq!(bench.play(1), 60);
    assert!(bench.transport.failure.is_some() && !bench.transport.must_go_back(&bench.session));
}

#[cfg(feature = "gif")]
#[test]
fn a_gif_is_of_the_loop_and_one_that_is_given_up_leaves_no_file() {
    let mut bench = Bench::played();
    bench.obey(&[Command::Open, Command::GoTo(33), Command::SetLoop(30, 36)]);
    bench.transport.obey(&bench.session, Command::SaveGif).unwrap();
    (0..34).for_each(|_| bench.transport.work(&mut bench.session, || false).unwrap());
    bench.obey(&[Command::GoTo(40)]);
    assert_eq!(bench.folder.path().read_dir().unwrap().count(), 1);

    assert_eq!(bench.obey(&[Command::SaveGif]), 40);
    let film = crate::art::SpriteSheet::load(bench.folder.path().join("play-1.gif")).unwrap();
    let dot =
        |frame: &crate::art::SheetFrame| (0..64).find(|&x| frame.image().pixel((x, 0)) == Some(Color::WHITE));
    assert_eq!(film.frames().iter().filter_map(dot).collect::<Vec<_>>(), [30, 32, 34, 36]);
}

#[test]
fn a_bookmark_is_read_as_it_was_written() {
    let mode = Mode { is_paused: true, speed: 2, loop_start: Some(3), ..Mode::PLAYING };
    let (size, wanted_size) = (UVec2::new(800, 600), UVec2::new(640, 480));
    let window = |position| Some(Geometry { position, size, wanted_size, is_fullscreen: false });
    for (tick, window) in [(None, None), (Some(0), window(None)), (Some(u64::MAX), window(Some(IVec2::MIN)))]
    {
        let bookmark = Bookmark { tick, mode, is_filming: tick.is_some(), window };
        assert_eq!(Bookmark::from_line(&bookmark.to_line()), Some(bookmark));
    }
    assert_eq!([Bookmark::from_line(""), Bookmark::from_line("1 - - 0 0 0 0 0 - -")], [None; 2]);
}

#[test]
fn the_buttons_stay_in_any_window_and_the_track_reaches_both_ends() {
    for (width, scale_factor, unit) in [(160, 1.0, 1.0), (640, 1.0, 2.0), (1000, 2.0, 3.0), (3840, 2.0, 4.0)]
    {
        let layout = Layout::new(UVec2::new(width, 480), scale_factor, false);
        assert_eq!(layout.unit, unit);
        assert!(
            layout.buttons.iter().all(|button| layout.panel.intersection(button.rect) == Some(button.rect))
        );
        assert_eq!([layout.tick_at(0.0, 36_000), layout.tick_at(layout.window.x, 36_000)], [0, 36_000]);
    }
}
