//! Text, sound and particles.
