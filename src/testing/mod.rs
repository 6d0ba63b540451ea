//! Tests for games, without a window.
