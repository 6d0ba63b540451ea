//! Moving, animated sprites.
