//! Drawing text.
