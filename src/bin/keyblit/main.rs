//! The keyblit command.

fn main() {}
