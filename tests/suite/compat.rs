//! Users' programs from each release. A unit test of `SaveFolder` opens the saved data beside them.

#![allow(warnings, clippy::all, reason = "these files may never be edited")]

#[rustfmt::skip]
#[path = "../compat/0.1/hello.rs"]
mod hello_0_1;

#[rustfmt::skip]
#[path = "../compat/0.1/logbook.rs"]
mod logbook_0_1;

#[rustfmt::skip]
#[path = "../compat/0.1/meadow.rs"]
mod meadow_0_1;

#[cfg(feature = "ldtk")]
#[rustfmt::skip]
#[path = "../compat/0.2/hills.rs"]
mod hills_0_2;

#[cfg(feature = "audio")]
#[rustfmt::skip]
#[path = "../compat/0.2/jukebox.rs"]
mod jukebox_0_2;

#[cfg(feature = "tiled")]
#[rustfmt::skip]
#[path = "../compat/0.2/land.rs"]
mod land_0_2;

#[rustfmt::skip]
#[path = "../compat/0.2/logbook.rs"]
mod logbook_0_2;

#[rustfmt::skip]
#[path = "../compat/0.2/maze.rs"]
mod maze_0_2;

#[rustfmt::skip]
#[path = "../compat/0.2/options.rs"]
mod options_0_2;

#[rustfmt::skip]
#[path = "../compat/0.2/poster.rs"]
mod poster_0_2;

#[rustfmt::skip]
#[path = "../compat/0.2/title.rs"]
mod title_0_2;
