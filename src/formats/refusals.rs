//! What several readers say of a file that they cannot read.

use crate::base::Error;

pub(super) const CUT_SHORT: &str = "the file is cut short";

pub(super) fn feature_is_off(feature: &str) -> Error {
    Error::new(format_args!("reading this file takes keyblit's `{feature}` feature, which is switched off"))
}
