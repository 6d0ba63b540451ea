//! Connects to the desktop, or says why it cannot.

use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

use crate::base::{Result, bail};

pub(super) fn connect() -> Result<EventLoop<()>> {
    #[cfg(target_os = "linux")]
    let advice = linux_advice()?;
    #[cfg(not(target_os = "linux"))]
    let advice = "Run it on a desktop";

    let mut builder = EventLoop::builder();
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    match builder.build() {
        Ok(event_loop) => Ok(event_loop),
        Err(EventLoopError::RecreationAttempt) => {
            bail!("cannot open a second window: a program may call keyblit::run with a window only once")
        }
        Err(error) => {
            // winit starts its message with a place in its own source.
            let message = error.to_string();
            let located = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            let cause = located.map_or(message.as_str(), |(_, cause)| cause);
            bail!("cannot open a window: {cause}. {advice}, or add --headless to run without one")
        }
    }
}

/// Finds the faults that winit would panic on, and returns what to try if it fails otherwise.
#[cfg(target_os = "linux")]
fn linux_advice() -> Result<String> {
    let set = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    let (wayland, x11) = (set("WAYLAND_DISPLAY").or_else(|| set("WAYLAND_SOCKET")), set("DISPLAY"));
    let missing = |library: &str, package: &str| {
        bail!("cannot open a window: {library} is missing. Install it (on Debian or Ubuntu, {package})")
    };
    match (wayland, x11) {
        (None, None) => bail!(
            "cannot open a window: there is no display, as neither DISPLAY nor WAYLAND_DISPLAY is set. \
             Run it on a desktop, or add --headless --screenshot FILE"
        ),
        _ if xkbcommon_dl::xkbcommon_option().is_none() => missing("libxkbcommon", "libxkbcommon0"),
        (Some(display), _) => {
            Ok(format!("Check that WAYLAND_DISPLAY={display} is running and libwayland-client0 is installed"))
        }
        _ if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() => {
            missing("libxkbcommon-x11", "libxkbcommon-x11-0")
        }
        (None, Some(display)) => Ok(format!(
            "Check that DISPLAY={display} is running and libx11-6, libx11-xcb1, libxcursor1 and libxi6 \
             are installed"
        )),
    }
}
