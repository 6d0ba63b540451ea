//! Ticks, input, replays, saved data and flags.
