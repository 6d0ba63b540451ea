//! The bench command.
