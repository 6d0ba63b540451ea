//! A game in its open window: events in, ticks and frames out.

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::input;
use super::overlay::Overlay;
use super::pacer::Pacer;
use super::shell::Shell;
use crate::base::Result;
use crate::game::{Event, Game, Key, Tick};
use crate::gpu::{Outage, Presentation, Presented};
use crate::host::{Config, Play, Start};

/// A shorter wait for the next frame is slept through, and a longer one is left to the event loop.
/// Windows ignores the event loop's timer while a window is dragged.
const SHORT_WAIT: Duration = Duration::from_millis(20);

/// After this many equal frames only one in this many is presented, so that a paused game rests.
const RESTING_FRAMES: u32 = 30;

pub(super) struct Live<G> {
    pub play: Play<G>,
    shell: Shell,
    pacer: Pacer,
    opened: Instant,
    overlay: Option<Overlay>,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
    max_fps: Option<u32>,
    shortcuts: bool,
    alt_held: bool,
    was_focused: bool,
    redraw_requested: bool,
    /// The frames that an outage of the GPU has cost, since one was last shown.
    failed_frames: u32,
    /// How the window shows the latest picture, if it does.
    on_screen: Option<Presentation>,
    /// Whether the player has the controls, rather than a replay.
    player_in_control: bool,
    closed: bool,
}

impl<G: Game> Live<G> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        config: &Config,
        mut start: Start,
        new: impl FnOnce(&mut Tick) -> Result<G>,
    ) -> Result<Self> {
        let mut shell = Shell::new(event_loop, config, &start.tick.screen)?;
        start.tick.graphics.open_window(event_loop.owned_display_handle(), shell.window.clone())?;
        start.tick.mixer.use_speaker();
        let mut play = Play::new(start.construct(new)?, &config.flags)?;
        if config.flags.resume.is_some() {
            play.session.tick.mixer.set_skipping(true);
            play.rush_to(play.session.replay_length())?;
            play.session.tick.mixer.set_skipping(false);
        }
        shell.show(config, &mut play.session.tick);
        Ok(Self {
            pacer: Pacer::new(play.session.tick.tick_rate()),
            play,
            shell,
            overlay: (config.stats || config.flags.stats).then(Overlay::default),
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::open(config.dead_zone),
            opened: Instant::now(),
            max_fps: config.flags.max_fps,
            shortcuts: config.shortcuts,
            alt_held: false,
            was_focused: false,
            redraw_requested: false,
            failed_frames: 0,
            on_screen: None,
            player_in_control: false,
            closed: false,
        })
    }

    pub fn is_over(&self) -> bool {
        self.closed
    }

    pub fn finish(mut self, so_far: Result) -> Result {
        so_far?;
        let present_mode = self.play.session.tick.graphics.present_mode().unwrap_or_else(|| "none".into());
        self.play.finish(Some(present_mode))
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result {
        self.hand_over();
        match *event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested if self.player_in_control => self.send([Event::Close]),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => {
                self.shell.resized(size);
                self.shell.look_at_fullscreen();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, ref inner_size_writer } => {
                self.shell.scale_factor_changed(scale_factor, inner_size_writer.clone());
            }
            WindowEvent::Occluded(occluded) => (self.shell.occluded, self.on_screen) = (occluded, None),
            // X11 opens a window with a loss of focus, which would pause many a game as it starts.
            WindowEvent::Focused(focused) if !self.was_focused => self.was_focused = focused,
            WindowEvent::Focused(focused) => {
                self.shell.focused = focused;
                self.shell.look_at_monitors();
                self.send([Event::Focus(focused)]);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.alt_held = modifiers.state().alt_key(),
            // A synthetic press is a key that was already down when focus came, such as Alt+Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => self.key(event),
            WindowEvent::MouseInput { button, state, .. } => self.send(input::mouse_event(button, state)),
            WindowEvent::MouseWheel { delta, .. } => {
                self.send([input::wheel_event(delta, self.shell.window.scale_factor())]);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.shell.pointer = Some(Vec2::new(position.x as f32, position.y as f32));
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs ticks that no frame has, asks for a frame if one is due, and says how long to sleep.
    pub fn idle(&mut self) -> Result<ControlFlow> {
        if self.opened.elapsed() >= self.pacer.next_lone_tick() {
            self.run_ticks()?;
        }
        if self.failed_frames > 0 && !self.closed && self.opened.elapsed() >= self.pacer.next_frame() {
            // Wayland grants no more frames after one that was announced and never came.
            self.frame()?;
        }
        let mut wake = self.pacer.next_lone_tick();
        if !self.redraw_requested && !self.shell.is_hidden() {
            if self.opened.elapsed() >= self.pacer.next_frame() {
                self.request_redraw();
            } else {
                wake = wake.min(self.pacer.next_frame());
            }
        }
        Ok(ControlFlow::WaitUntil(self.opened + wake))
    }

    fn key(&mut self, event: &KeyEvent) {
        let is_shortcut = match input::key(event.physical_key) {
            Some(Key::F11) => true,
            Some(Key::Enter | Key::NumpadEnter) => self.alt_held,
            _ => false,
        };
        if !(self.shortcuts && is_shortcut && event.state.is_pressed()) {
            self.send(input::key_events(event));
        } else if !event.repeat {
            self.shell.set_fullscreen(!self.shell.is_fullscreen());
        }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        if self.player_in_control {
            // The pointer is reported only before other events and ticks, however fast the mouse is.
            self.shell.report_pointer(&mut self.play.session.tick);
            self.play.session.tick.pending.extend(events);
        }
    }

    /// Gives the player the controls, at the start or once a replay has ended.
    fn hand_over(&mut self) {
        if self.player_in_control || self.play.session.is_replaying() {
            return;
        }
        self.player_in_control = true;
        self.shell.forget_scale();
        let tick = &mut self.play.session.tick;
        tick.pending.extend(tick.controls.letting_go());
        if tick.focused() != self.shell.focused {
            tick.pending.push(Event::Focus(self.shell.focused));
        }
        #[cfg(feature = "gamepad")]
        {
            self.gamepads.pads.events.clear();
            tick.pending.extend(self.gamepads.pads.numbers().map(|pad| Event::Pad(pad, true)));
        }
    }

    fn run_ticks(&mut self) -> Result {
        #[cfg(feature = "gamepad")]
        {
            self.gamepads.poll();
            let mut events = std::mem::take(&mut self.gamepads.pads.events);
            events.retain(|event| self.shell.focused || matches!(event, Event::Pad(..)));
            self.send(events);
        }
        let rate = self.play.session.tick.tick_rate();
        for _ in 0..self.pacer.ticks_due(self.opened.elapsed(), rate) {
            if self.play.is_over() {
                break;
            }
            self.hand_over();
            if self.player_in_control {
                self.shell.report(&mut self.play.session.tick);
            }
            self.play.update()?;
            self.shell.obey(&mut self.play.session.tick);
        }
        self.closed |= self.play.is_over();
        Ok(())
    }

    fn frame(&mut self) -> Result {
        if !std::mem::take(&mut self.redraw_requested) {
            // The desktop asked, so it may have lost what the window showed.
            self.on_screen = None;
        }
        let started = self.opened.elapsed();
        // The desktop asks for frames too, and a limit holds for those as well.
        if self.shell.is_hidden() || started + SHORT_WAIT < self.pacer.next_frame() {
            return Ok(());
        }
        self.run_ticks()?;

        // While the GPU is away the game ticks and the window answers, as when it is hidden.
        self.play.session.tick.graphics.set_waiting(false);
        let drawn = self.draw(started);
        self.play.session.tick.graphics.set_waiting(true);
        match drawn {
            Err(error) if Outage::caused(&error) && self.failed_frames < Outage::ATTEMPTS => {
                log::debug!("{error}");
                (self.failed_frames, self.on_screen) = (self.failed_frames + 1, None);
                self.pacer.pause_frames(self.opened.elapsed() + Outage::PAUSE);
            }
            drawn => drawn?,
        }
        let wait = self.pacer.next_frame().saturating_sub(self.opened.elapsed());
        if wait <= SHORT_WAIT {
            std::thread::sleep(wait);
            self.request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self, started: Duration) -> Result {
        let session = &mut self.play.session;
        let stats = session.draw(self.pacer.fraction(), |canvas| {
            self.overlay.iter_mut().for_each(|overlay| overlay.draw(canvas));
        })?;
        if let Some(overlay) = &mut self.overlay {
            let now = self.opened.elapsed();
            overlay.count_frame(now, now - started, &stats);
        }
        let shown = self.present(stats.repeats)?;
        if shown {
            (self.play.shown_frames, self.failed_frames) = (self.play.shown_frames + 1, 0);
        }

        // A frame that the surface refused has not waited for the display, vsync or not.
        let waits = self.shell.vsync || !shown;
        self.pacer.limit_frames(waits.then_some(self.shell.refresh_hertz), self.max_fps);
        self.pacer.frame_drawn(started, self.opened.elapsed());
        Ok(())
    }

    fn present(&mut self, repeats: u32) -> Result<bool> {
        let (shell, tick) = (&self.shell, &mut self.play.session.tick);
        let viewport = shell.viewport(&tick.screen, !self.player_in_control).rect;
        let presentation = Presentation { window_size: shell.size, viewport, vsync: shell.vsync };
        let rests = shell.vsync && repeats > RESTING_FRAMES && !repeats.is_multiple_of(RESTING_FRAMES);
        if !rests || self.on_screen != Some(presentation) {
            let presented = tick.graphics.present(presentation, || shell.window.pre_present_notify())?;
            self.on_screen = (presented == Presented::Shown).then_some(presentation);
        }
        Ok(self.on_screen.is_some())
    }

    fn request_redraw(&mut self) {
        self.redraw_requested = true;
        self.shell.window.request_redraw();
    }
}
