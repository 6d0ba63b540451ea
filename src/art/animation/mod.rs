//! Frames, their timing, and sprite sheets.
