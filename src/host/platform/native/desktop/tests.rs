//! What X11 never does to a window, and other desktops and drivers do: here it is done by hand.

use std::process::Command;

use winit::dpi::PhysicalSize;
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::*;
use crate::art::Image;
use crate::base::Color;
use crate::canvas::Canvas;
use crate::gpu::{Outage, Presented};

const IN_XVFB: &str = "KEYBLIT_TEST_IN_XVFB";

struct Dot(Image);

impl Game for Dot {
    fn update(&mut self, _: &mut Tick) -> Result {
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.sprite(&self.0, (1.0, 1.0));
    }
}

/// Asks for a frame, and returns whether one was shown.
fn shows(live: &mut Live<Dot>) -> bool {
    let before = live.play.shown_frames;
    live.handle(&WindowEvent::RedrawRequested).unwrap();
    // After a failure, the next frame is not due before this.
    std::thread::sleep(Outage::PAUSE);
    live.play.shown_frames > before
}

fn mistreat(live: &mut Live<Dot>) {
    assert!(shows(live));
    for (width, height, is_shown) in [(0, 0, false), (800, 0, false), (8, 6, true)] {
        live.handle(&WindowEvent::Resized(PhysicalSize::new(width, height))).unwrap();
        assert_eq!(shows(live), is_shown, "at {width}x{height}");
    }

    // A frame tries one remedy: lost and lost; outdated and timed out; occluded; outdated and shown.
    Presented::fail_in_every_way();
    assert_eq!([(); 5].map(|()| shows(live)), [false, false, false, true, true]);

    live.play.session.devices.graphics().destroy_device().unwrap();
    assert!(shows(live));
    assert_eq!(live.play.session.picture().unwrap().pixel((1, 1)), Some(Color::GREEN));
}

struct Trial;

impl ApplicationHandler for Trial {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let config = Config::new("Dot", 8, 6).with_scale(1).with_vsync(false);
        let (start, image) =
            (Start::new(&config, &Devices::new(), false).unwrap(), Image::new(1, 1, Color::GREEN).unwrap());
        mistreat(&mut open(event_loop, &config, start, |_| Ok(Dot(image))).unwrap());
        println!("the window survived");
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

#[test]
fn a_window_survives_no_size_failing_surfaces_and_a_lost_device() {
    if std::env::var_os(IN_XVFB).is_some() {
        let event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        return event_loop.run_app(&mut Trial).unwrap();
    }
    // The display comes from the environment, so the test runs itself again inside its own.
    let output = Command::new("xvfb-run")
        .arg("--auto-servernum")
        .arg(std::env::current_exe().unwrap())
        .args(["a_window_survives_no_size", "--nocapture"])
        .envs([(IN_XVFB, "1"), ("ALSA_CONFIG_PATH", "/dev/null")])
        .output()
        .expect("cannot start xvfb-run, which scripts/test installs");
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("the window survived"), "{said}");
}
