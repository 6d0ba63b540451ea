//! Assets that reload.
