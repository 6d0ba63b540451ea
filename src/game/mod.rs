//! The game, its ticks and its input.
