//! Sprite sheet files.
