//! What a test can ask about sound.
