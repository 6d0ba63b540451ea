//! A game in its open window: events in, ticks and frames out.

mod director;
mod wishes;

use std::time::Duration;

use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::ControlFlow;

pub(in crate::host) use self::director::{Alone, Director};
use super::desktop::Desktop;
use super::input;
use super::keyboard::Keyboard;
use super::labels::Labels;
use super::meter::Meter;
use super::overlay::Overlay;
use super::pacer::Pacer;
use super::platform::Clipboard;
use super::shell::Shell;
use crate::base::Result;
use crate::base::platform::Instant;
use crate::canvas::Surface;
use crate::game::{Devices, Event, Game, Key};
use crate::gpu::{Outage, Presentation, Presented};
use crate::host::{Config, Play};

/// After this many equal frames only one in this many is presented, so that a paused game rests.
const RESTING_FRAMES: u32 = 30;

pub(in crate::host) struct Live<G: Game> {
    pub play: Play<G>,
    devices: Devices,
    pub shell: Shell,
    keyboard: Keyboard,
    labels: Labels,
    clipboard: Clipboard,
    pacer: Pacer,
    refresh_hertz: f64,
    opened: Instant,
    meter: Meter,
    overlay: Option<Overlay>,
    #[cfg(feature = "gamepad")]
    gamepads: super::platform::Gamepads,
    max_fps: Option<u32>,
    shortcuts: bool,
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
    /// Shows the window of a play that has done its rushing.
    pub fn new(mut shell: Shell, mut play: Play<G>, config: &Config) -> Self {
        shell.show(config, &mut play.session.tick);
        if play.session.tick.count() > 0 {
            // The ticks that were rushed are a replay's, which leaves the clipboard alone.
            let wishes = &mut play.session.tick.wishes;
            (wishes.copy, wishes.paste) = (None, false);
        }
        Self {
            devices: play.session.devices.clone(),
            pacer: Pacer::new(play.session.tick.tick_rate()),
            play,
            keyboard: Keyboard::new(shell.desktop),
            labels: Labels::new(shell.desktop),
            clipboard: Clipboard::default(),
            refresh_hertz: shell.refresh_hertz(),
            shell,
            meter: Meter::default(),
            overlay: (config.stats || config.flags.stats).then(Overlay::default),
            #[cfg(feature = "gamepad")]
            gamepads: super::platform::Gamepads::open(config.dead_zone),
            opened: Instant::now(),
            max_fps: config.flags.max_fps,
            shortcuts: config.shortcuts,
            was_focused: false,
            redraw_requested: false,
            failed_frames: 0,
            on_screen: None,
            player_in_control: false,
            closed: false,
        }
    }

    pub fn is_over(&self) -> bool {
        self.closed
    }

    pub fn finish(&mut self) -> Result {
        let present_mode = self.devices.graphics().present_mode().unwrap_or_else(|| "none".into());
        self.play.finish(Some(present_mode))
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result {
        self.skip_pause();
        self.hand_over();
        self.handle_under(&mut Alone, event)
    }

    pub fn handle_under(&mut self, director: &mut impl Director<G>, event: &WindowEvent) -> Result {
        match *event {
            WindowEvent::RedrawRequested => return self.redraw(director),
            WindowEvent::CloseRequested if self.player_in_control => self.send([Event::Close]),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closed = true,
            WindowEvent::Resized(size) => self.shell.resized(size),
            WindowEvent::ScaleFactorChanged { scale_factor, ref inner_size_writer } => {
                self.shell.rescaled(scale_factor, inner_size_writer.clone());
            }
            WindowEvent::Occluded(is_occluded) => {
                self.shell.occluded(is_occluded);
                self.on_screen = None;
            }
            // X11 opens a window with a loss of focus, which would pause many a game as it starts.
            WindowEvent::Focused(focused) if !self.was_focused => self.was_focused = focused,
            WindowEvent::Focused(focused) => {
                self.shell.state.set_focused(focused);
                self.labels.are_stale |= focused;
                self.refresh_hertz = self.shell.refresh_hertz();
                self.send([Event::Focus(focused)]);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.keyboard.modifiers = modifiers.state(),
            WindowEvent::Ime(ref step) => {
                let events = self.keyboard.compose(step);
                self.send(events);
            }
            // A synthetic press is a key that was already down when focus came, such as Alt+Tab's.
            WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. } => self.key(event),
            WindowEvent::MouseInput { button, state, .. } => {
                self.send_from_mouse(input::mouse_event(button, state))
            }
            WindowEvent::MouseWheel { delta, .. } => {
                self.send_from_mouse([input::wheel_event(delta, self.shell.window.scale_factor())]);
            }
            WindowEvent::CursorMoved { position, .. } => self.shell.mouse_moved(input::point(position)),
            WindowEvent::Touch(touch) if self.player_in_control => {
                let (phase, point) = (input::touch_phase(touch.phase), input::point(touch.location));
                self.shell.state.touched(touch.id, phase, point, &mut self.play.session.tick);
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs ticks that no frame has, asks for a frame if one is due, and says how long to sleep.
    pub fn idle(&mut self, director: &mut impl Director<G>) -> Result<ControlFlow> {
        if self.skip_pause() {
            return Ok(ControlFlow::Wait);
        }
        self.run_lone_ticks(director)?;
        if self.failed_frames > 0 && !self.closed && self.opened.elapsed() >= self.pacer.next_frame() {
            // Wayland grants no more frames after one that was announced and never came.
            self.redraw(director)?;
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

    /// A browser grants a hidden page few and uneven turns, so there the game stands still, and does not
    /// make up for the time. Returns whether it stands still now.
    fn skip_pause(&mut self) -> bool {
        let is_paused = self.shell.desktop == Desktop::Browser && self.shell.is_hidden();
        if is_paused {
            self.pacer.skip_to(self.opened.elapsed());
        }
        is_paused
    }

    fn key(&mut self, event: &KeyEvent) {
        self.hear_input_method();
        self.labels.learn_from(event);
        let key = input::key(event.physical_key);
        let is_shortcut = match key {
            Some(Key::F11) => true,
            Some(Key::Enter | Key::NumpadEnter) => self.keyboard.modifiers.alt_key(),
            _ => false,
        };
        if !(self.shortcuts && is_shortcut && event.state.is_pressed()) {
            let text = event.text.as_deref().unwrap_or_default();
            let events = self.keyboard.stroke(key, input::stroke(event), text);
            self.send(events);
        } else if !event.repeat {
            self.shell.toggle_fullscreen();
        }
    }

    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        if self.player_in_control {
            // The pointer is reported only before other events and ticks, however fast the mouse is.
            self.shell.state.report_pointer(&mut self.play.session.tick);
            self.play.session.tick.pending.extend(events);
        }
    }

    fn send_from_mouse(&mut self, events: impl IntoIterator<Item = Event>) {
        self.shell.state.mouse_used();
        self.send(events);
    }

    /// Gives the player the controls, at the start or once a replay has ended.
    pub fn hand_over(&mut self) {
        if self.player_in_control || self.play.session.is_replaying() {
            return;
        }
        self.player_in_control = true;
        self.shell.state.forget_scale();
        let tick = &mut self.play.session.tick;
        tick.pending.extend(tick.controls.letting_go());
        if tick.focused() != self.shell.state.focused {
            tick.pending.push(Event::Focus(self.shell.state.focused));
        }
        #[cfg(feature = "gamepad")]
        {
            self.gamepads.pads.events.clear();
            tick.pending.extend(self.gamepads.pads.numbers().map(|pad| Event::Pad(pad, true)));
        }
    }

    fn run_lone_ticks(&mut self, director: &mut impl Director<G>) -> Result {
        if self.opened.elapsed() >= self.pacer.next_lone_tick() { self.run_ticks(director) } else { Ok(()) }
    }

    fn run_ticks(&mut self, director: &mut impl Director<G>) -> Result {
        #[cfg(feature = "gamepad")]
        {
            self.gamepads.poll();
            let mut events = std::mem::take(&mut self.gamepads.pads.events);
            events.retain(|event| self.shell.state.focused || matches!(event, Event::Pad(..)));
            self.send(events);
        }
        let rate = self.play.session.tick.tick_rate();
        let due = self.pacer.ticks_due(self.opened.elapsed(), rate);
        director.run_ticks(self, due)?;
        self.closed |= self.play.is_over();
        self.keep_wishes();
        Ok(())
    }

    /// Tells the coming tick how the window has changed.
    pub fn before_tick(&mut self) {
        self.hand_over();
        if self.player_in_control {
            self.shell.state.report(&mut self.play.session.tick);
            self.answer_wishes();
        }
    }

    /// Does what the last tick asked of the window.
    pub fn after_tick(&mut self) {
        let tick = &mut self.play.session.tick;
        self.shell.obey(tick, self.opened.elapsed());
        self.keyboard.reads_text = std::mem::take(tick.controls.text_was_read.get_mut());
        self.take_wishes();
    }

    fn redraw(&mut self, director: &mut impl Director<G>) -> Result {
        let desktop_asked = !std::mem::take(&mut self.redraw_requested);
        if desktop_asked {
            // It may have lost what the window showed.
            self.on_screen = None;
        }
        if self.shell.is_hidden() {
            return Ok(());
        }
        if self.pacer.is_frame_due(self.opened.elapsed(), desktop_asked) {
            self.frame(director)?;
        } else {
            self.run_lone_ticks(director)?;
        }
        if let Some(nap) = self.pacer.nap(self.opened.elapsed(), self.shell.desktop) {
            if !nap.is_zero() {
                std::thread::sleep(nap);
            }
            self.request_redraw();
        }
        Ok(())
    }

    fn frame(&mut self, director: &mut impl Director<G>) -> Result {
        let started = self.opened.elapsed();
        self.run_ticks(director)?;

        // While the GPU is away the game ticks and the window answers, as when it is hidden.
        self.devices.graphics().set_waiting(false);
        let drawn = self.draw(director, started);
        self.devices.graphics().set_waiting(true);
        match drawn {
            Err(error) if Outage::caused(&error) && self.failed_frames < Outage::ATTEMPTS => {
                log::debug!("{error}");
                (self.failed_frames, self.on_screen) = (self.failed_frames + 1, None);
                self.pacer.pause_frames(self.opened.elapsed() + Outage::PAUSE);
                Ok(())
            }
            drawn => drawn,
        }
    }

    /// Returns how many frames in a row have been the same.
    pub fn draw_game(&mut self, started: Duration, fraction: f32) -> Result<u32> {
        let session = &mut self.play.session;
        let stats = session.draw_with_figures(fraction, self.meter.figures, |canvas| {
            self.overlay.iter_mut().for_each(|overlay| overlay.draw(canvas));
        })?;
        if self.meter.count_frame(started, self.opened.elapsed(), stats.draw_calls) {
            self.overlay.iter_mut().for_each(|overlay| overlay.read(&self.meter, &stats));
        }
        Ok(stats.repeats)
    }

    fn draw(&mut self, director: &mut impl Director<G>, started: Duration) -> Result {
        let shown = director.show(self, started, self.pacer.fraction())?;
        if shown {
            (self.play.shown_frames, self.failed_frames) = (self.play.shown_frames + 1, 0);
        }

        // A frame that the surface refused has not waited for the display, vsync or not.
        let waits = self.shell.state.vsync() || !shown;
        self.pacer.limit_frames(waits.then_some(self.refresh_hertz), self.max_fps);
        self.pacer.frame_drawn(started, self.opened.elapsed());
        Ok(())
    }

    pub fn presentation(&self) -> Presentation {
        self.shell.presentation(&self.play.session.tick.screen, !self.player_in_control)
    }

    /// Returns whether the window shows `surface`, or else the game's picture.
    pub fn present(
        &mut self,
        presentation: Presentation,
        surface: Option<&Surface>,
        repeats: u32,
    ) -> Result<bool> {
        let shell = &self.shell;
        let rests =
            shell.state.vsync() && repeats > RESTING_FRAMES && !repeats.is_multiple_of(RESTING_FRAMES);
        if !rests || self.on_screen != Some(presentation) {
            let presented = self
                .devices
                .graphics()
                .present(presentation, surface, || shell.window.pre_present_notify())?;
            self.on_screen = (presented == Presented::Shown).then_some(presentation);
        }
        Ok(self.on_screen.is_some())
    }

    fn request_redraw(&mut self) {
        self.redraw_requested = true;
        self.shell.window.request_redraw();
    }
}
