//! Font files.
