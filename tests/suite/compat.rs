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
