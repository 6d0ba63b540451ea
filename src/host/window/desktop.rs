//! How desktops differ, and where a window fits on a monitor.

use glam::{IVec2, UVec2};

use crate::game::{MAX_SCALE, Scaling, Screen};

/// The share of the monitor that a window may take at its default scale.
const MONITOR_SHARE: f32 = 0.9;

/// The height of Windows 11's task bar, in points. Windows 10's is less, and winit tells neither.
const TASK_BAR_POINTS: f64 = 48.0;

/// A value rather than `cfg`, so that every desktop's rules are tested on every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Desktop {
    #[allow(dead_code, reason = "a build for browsers never names it")]
    X11,
    Wayland,
    Windows,
    MacOs,
    /// A page, on any of them.
    Browser,
}

impl Desktop {
    /// Whether it rounds a window's size to whole points.
    pub fn counts_points(self) -> bool {
        [Self::Wayland, Self::MacOs].contains(&self)
    }
}

/// In screen pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Monitor {
    pub position: IVec2,
    pub size: UVec2,
    pub scale_factor: f64,
}

impl Default for Monitor {
    /// For a desktop that tells of none.
    fn default() -> Self {
        Self { position: IVec2::ZERO, size: UVec2::new(1920, 1080), scale_factor: 1.0 }
    }
}

impl Monitor {
    /// The scale of a window that was given none. `frame` is what its borders and title add.
    pub fn default_scale(&self, desktop: Desktop, screen: &Screen, frame: UVec2) -> u32 {
        if screen.scaling == Scaling::Follow {
            return (self.scale_factor.round() as u32).clamp(1, MAX_SCALE);
        }
        let mut room = self.size.as_vec2() * MONITOR_SHARE;
        if desktop == Desktop::Windows {
            room = room.min(self.above_task_bar().saturating_sub(frame).as_vec2());
        }
        let fits = (room / screen.size.as_vec2()).min_element() as u32;
        let scale = if fits >= screen.density { fits - fits % screen.density } else { fits };
        scale.clamp(1, MAX_SCALE)
    }

    /// Where a window of this size with its frame is centred above Windows's task bar. One that is
    /// too large keeps its title bar in reach.
    pub fn centered(&self, outer_size: UVec2) -> IVec2 {
        self.position + (self.above_task_bar().saturating_sub(outer_size) / 2).as_ivec2()
    }

    fn above_task_bar(&self) -> UVec2 {
        self.size.saturating_sub(UVec2::new(0, (TASK_BAR_POINTS * self.scale_factor).ceil() as u32))
    }
}
