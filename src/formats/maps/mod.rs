//! What the readers of Tiled's and LDtk's files share.

pub(super) mod image_cache;
pub(super) mod json;
pub(super) mod limits;
