//! Joins the transport to a window: its events, its clock and its frames.

use std::path::Path;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::bookmark::{Bookmark, BookmarkFile, Geometry};
use super::command::Command;
use super::deck::{AnyGame, Deck, Maker, Session, guarded};
use super::input::{Input, Panel, Route};
use super::layout::Layout;
use super::link::Link;
use super::mode::Mode;
use super::paint::paint;
use super::pointer::Pointer;
use super::transport::Transport;
use super::view::{Note, Pick, View, Work};
use super::window;
use crate::base::{Error, Rect, Result, bail, say};
use crate::canvas::Surface;
use crate::game::{Devices, Replay};
use crate::gpu::{Outage, Presentation};
use crate::host::window::{Director, Live, Shell};
use crate::host::{Config, Play};

/// How long ticks are replayed before the window gets a turn.
const SLICE: Duration = Duration::from_millis(100);

const NOTICE_TIME: Duration = Duration::from_secs(4);

const ONCE_HINT: &str = "Going back opens this game's window anew. To keep it open, and go back faster, \
                         call keyblit::dev::run in place of keyblit::run.";

pub(super) struct Timeline<'a> {
    transport: Transport<'a>,
    link: Link,
    input: Input,
    pointer: Pointer,
    bookmark_file: BookmarkFile,
    geometry: Option<Geometry>,
    /// Whether the program before this one has left a GIF to be made.
    was_filming: bool,
    /// With the time until which it shows.
    notice: Option<(String, Instant)>,
    pick: Option<Pick>,
    /// Set while the picture is that of the paused game, to the count of lost devices at which it was drawn.
    still: Option<u32>,
    /// The game with the timeline over it, and what that shows.
    frame: Option<(Surface, View)>,
    repeats: u32,
}

impl<'a> Timeline<'a> {
    /// Goes on from what an earlier build has left in `folder`, or else starts as the flags say.
    pub fn new(mut config: Config, folder: &Path, maker: Maker<'a>) -> Result<Self> {
        if config.flags.gif.is_some() {
            bail!("--gif cannot follow a play that goes back; press F8 and then G instead");
        }
        let tape_path = config.flags.record.clone().unwrap_or_else(|| folder.join("play.replay"));
        let bookmark_path = folder.join("bookmark");
        let earlier = Bookmark::load(&bookmark_path);
        let (tape, bookmark) = match earlier {
            Some(bookmark) => (Replay::load(&tape_path)?, bookmark),
            None => first_play(&config)?,
        };
        config.flags.fullscreen =
            bookmark.window.map(|window| window.is_fullscreen).or(config.flags.fullscreen);
        if earlier.is_none() && !maker.can_repeat {
            say!("{ONCE_HINT}");
        }
        let mut transport =
            Transport::new(Deck::new(config, tape, tape_path, maker), bookmark.tick, bookmark.mode);
        transport.notice = earlier.is_none().then(|| "F8 opens the timeline".into());
        Ok(Self {
            transport,
            link: Link::open(folder),
            input: Input::default(),
            pointer: Pointer::new(),
            bookmark_file: BookmarkFile::open(&bookmark_path)?,
            geometry: bookmark.window,
            was_filming: bookmark.is_filming,
            notice: None,
            pick: None,
            still: None,
            frame: None,
            repeats: 0,
        })
    }

    pub fn open_window(event_loop: &ActiveEventLoop, this: &mut Self) -> Result<Live<AnyGame>> {
        let deck = &mut this.transport.deck;
        let start = deck.start(&Devices::new())?;
        deck.record(&start.devices)?;
        let shell = Shell::new(event_loop, &deck.config, &start.tick.screen)?;
        let wanted_size = shell.presentation(&start.tick.screen, false).window_size;
        start.devices.graphics().open_window(event_loop.owned_display_handle(), shell.window.clone())?;
        let mut play = Play::new(deck.construct(start)?, &deck.config)?;
        if this.was_filming {
            this.transport.obey(&play.session, Command::SaveGif)?;
        }
        this.pointer.filter(&mut play.session.tick, true);

        let mut live = Live::new(shell, play, &this.transport.deck.config);
        let fresh = Geometry { position: None, size: wanted_size, wanted_size, is_fullscreen: false };
        if let Some(old) = this.geometry {
            window::restore(&mut live.shell, old, wanted_size);
        }
        this.geometry = Some(Geometry { wanted_size, ..this.geometry.unwrap_or(fresh) });
        this.keep_bookmark(&live.play.session);
        Ok(live)
    }

    fn keep_bookmark(&mut self, session: &Session) {
        self.bookmark_file.keep(Bookmark { window: self.geometry, ..self.transport.bookmark(session) });
    }

    /// Gives the controls to whoever should have them now, and silences a game that is not playing.
    fn settle(&mut self, live: &mut Live<AnyGame>) {
        if self.transport.is_players_turn(&live.play.session) {
            live.hand_over();
        } else {
            live.take_controls();
        }
        if self.transport.mode.is_open {
            live.forget_mouse();
        }
        if let Some(speaker) = live.play.session.speaker.as_mut().filter(|_| !self.transport.is_playing()) {
            // A tick of no length holds every sound where it is.
            speaker.run(&[], Duration::ZERO);
        }
    }

    fn obey(&mut self, live: &mut Live<AnyGame>, command: Command) -> Result {
        self.pick = None;
        self.transport.obey(&live.play.session, command)?;
        self.settle(live);
        self.keep_bookmark(&live.play.session);
        Ok(())
    }

    /// Names the lines that drew the pixel at `point` of the window.
    fn pick(&mut self, live: &mut Live<AnyGame>, point: Vec2) {
        let (viewport, session) = (live.presentation().viewport, &live.play.session);
        if self.still.is_none() || self.transport.deck.is_spoilt || !viewport.contains(point) {
            self.pick = None;
            return;
        }
        let setup = session.frame_setup(1.0);
        let pixel_size = viewport.size() / (setup.size * setup.density);
        let pixel = ((point - viewport.position()) / pixel_size).floor();
        let draw = |canvas: &mut _| session.game.draw(canvas);
        let lines = match guarded(|| session.devices.graphics().lines_at(setup, pixel.as_uvec2(), draw)) {
            Ok(lines) => lines,
            Err(error) => return self.fail_to_draw(session, error),
        };

        let mut lines: Vec<String> = lines.iter().map(|at| format!("{}:{}", at.file(), at.line())).collect();
        if lines.is_empty() {
            lines.push("nothing".into());
        }
        let logical = (pixel / setup.density).floor();
        let title = format!("({}, {}) is drawn by", logical.x, logical.y);
        say!("At tick {}, {title}\n  {}", session.tick.count(), lines.join("\n  "));
        let rect = Rect::at(viewport.position() + pixel * pixel_size, pixel_size);
        self.pick = Some(Pick { rect, title, lines });
    }

    /// Draws the game, unless it is on its way to another tick, or stands still and is drawn already.
    /// Returns how many frames in a row have been the same.
    fn draw_game(&mut self, live: &mut Live<AnyGame>, started: Duration, fraction: f32) -> Result<u32> {
        let devices_lost = live.play.session.devices.graphics().devices_lost();
        if self.transport.target.is_some() || self.transport.deck.is_spoilt {
            return Ok(0);
        }
        if self.still == Some(devices_lost) && !self.transport.is_playing() {
            return Ok(self.repeats.wrapping_add(1));
        }
        self.still = None;
        match guarded(|| live.draw_game(started, self.transport.fraction(fraction))) {
            Err(error) if Outage::caused(&error) => return Err(error),
            Err(error) => self.fail_to_draw(&live.play.session, error),
            Ok(_) if !self.transport.is_playing() => self.still = Some(devices_lost),
            Ok(repeats) => return Ok(repeats),
        }
        Ok(0)
    }

    fn fail_to_draw(&mut self, session: &Session, error: Error) {
        let count = session.tick.count();
        self.transport.stop(count, &error.context(format_args!("Tick {count} cannot be drawn")));
        // What was recorded goes, with any painting that waited. The game is there already, though.
        session.devices.graphics().start_over();
        (self.transport.deck.is_spoilt, self.transport.target) = (true, None);
    }

    fn layout(&self, live: &Live<AnyGame>) -> Layout {
        let window_size = live.presentation().window_size;
        Layout::new(window_size, live.shell.window.scale_factor(), self.transport.mode.is_at_top)
    }

    fn view(&mut self, live: &Live<AnyGame>) -> View {
        let now = Instant::now();
        let notice = self.transport.notice.take().map(|text| (text, now + NOTICE_TIME));
        self.notice = notice.or(self.notice.take()).filter(|(_, until)| now < *until);
        let news = Some(self.link.news.clone()).filter(|news| !news.is_empty());
        let plain = news.into_iter().chain(self.notice.clone().map(|(text, _)| text)).map(Note::Plain);

        let (transport, session, layout) = (&self.transport, &live.play.session, self.layout(live));
        let reached = session.tick.count();
        View {
            viewport: live.presentation().viewport,
            mode: transport.mode,
            tick: transport.tick(session),
            reached,
            length: transport.deck.tape.length,
            time: session.tick.time(),
            work: transport.target.map(|target| Work {
                is_filming: transport.is_filming(),
                percent: reached.min(target).saturating_mul(100) / target.max(1),
            }),
            hovered: layout.command_at(self.input.pointer / layout.unit),
            notes: transport.failure.clone().map(Note::Failure).into_iter().chain(plain).collect(),
            pick: self.pick.clone(),
            layout,
        }
    }
}

impl Director<AnyGame> for Timeline<'_> {
    fn handle(&mut self, live: &mut Live<AnyGame>, event: &WindowEvent) -> Result {
        let layout = self.transport.mode.is_open.then(|| self.layout(live));
        let (length, tick_rate) = (self.transport.deck.tape.length, live.play.session.tick.tick_rate());
        match self.input.route(event, layout.as_ref().map(|layout| Panel { layout, length, tick_rate })) {
            Route::Window => live.handle_under(self, event)?,
            Route::WindowAfter(first) => {
                live.handle_under(self, &first)?;
                live.handle_under(self, event)?;
            }
            Route::Nowhere => {}
            Route::Timeline(command) => self.obey(live, command)?,
            Route::Pick(point) => self.pick(live, point),
        }
        if let (WindowEvent::Moved(_) | WindowEvent::Resized(_), Some(geometry)) = (event, &mut self.geometry)
        {
            window::follow(live, geometry);
            self.pick = None;
        }
        Ok(())
    }

    fn run_ticks(&mut self, live: &mut Live<AnyGame>, due: u32) -> Result {
        if !self.link.listen() {
            live.close();
        }
        let started = Instant::now();
        for _ in 0..self.transport.ticks_for(due) {
            if !self.transport.is_playing() || live.play.is_over() {
                break;
            }
            self.settle(live);
            let is_players = self.transport.is_players_turn(&live.play.session);
            if is_players {
                live.before_tick();
            }
            self.still = None;
            self.transport.play_tick(&mut live.play.session);
            self.pointer.filter(&mut live.play.session.tick, is_players);
            live.after_tick();
        }

        let seeks = self.transport.target.is_some();
        if seeks {
            self.settle(live);
            // In case the game never comes back from a tick.
            self.keep_bookmark(&live.play.session);
            self.still = None;
            self.transport.work(&mut live.play.session, || started.elapsed() < SLICE)?;
        }
        if seeks || !self.transport.is_playing() || self.transport.mode.is_open {
            self.pointer.filter(&mut live.play.session.tick, false);
            live.after_tick();
        }
        self.settle(live);
        self.keep_bookmark(&live.play.session);

        // A new window would end the drag.
        let waits = self.transport.deck.maker.can_repeat || self.input.is_dragging();
        if !waits && self.transport.must_go_back(&live.play.session) {
            self.link.ask_for_restart()?;
        }
        Ok(())
    }

    fn show(&mut self, live: &mut Live<AnyGame>, started: Duration, fraction: f32) -> Result<bool> {
        let repeats = self.draw_game(live, started, fraction)?;
        let (view, presentation) = (self.view(live), live.presentation());
        let last = self.frame.take();
        if view.is_blank() {
            self.repeats = if last.is_some() { 0 } else { repeats };
            return live.present(presentation, None, self.repeats);
        }

        let size = presentation.window_size.max(UVec2::ONE);
        let is_same = repeats > 0 && last.as_ref().is_some_and(|(_, shown)| *shown == view);
        let surface = last.map(|(surface, _)| surface).filter(|surface| surface.id().size == size);
        let surface = surface.unwrap_or_else(|| Surface::of_size(size));
        self.repeats = if is_same { repeats } else { 0 };
        if !is_same {
            let mut graphics = live.play.session.devices.graphics();
            let picture = graphics.picture_surface();
            graphics.paint(&surface, view.time, |canvas| paint(canvas, &picture, &view))?;
            graphics.submit()?;
        }
        let whole = Presentation { viewport: Rect::at(Vec2::ZERO, surface.size()), ..presentation };
        let shown = live.present(whole, Some(&surface), self.repeats);
        self.frame = Some((surface, view));
        shown
    }
}

/// An empty play, or the one that `--replay` starts or `--resume` goes on from.
fn first_play(config: &Config) -> Result<(Replay, Bookmark)> {
    let flags = &config.flags;
    let path = flags.replay.as_ref().or(flags.resume.as_ref());
    let mut tape = path.map(|path| Replay::load(path)).transpose()?.unwrap_or_default();
    if path.is_some() {
        tape.seed = tape.seed.or(flags.seed).or(config.seed).or(Some(0));
    }
    if flags.resume.is_some() {
        tape.resumed = tape.length;
    }
    let tick = flags.resume.is_none().then_some(0);
    Ok((tape, Bookmark { tick, mode: Mode::PLAYING, is_filming: false, window: None }))
}
