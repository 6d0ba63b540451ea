//! Runs a game in a window or headless.
