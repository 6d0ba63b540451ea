//! Drawing tile maps.
