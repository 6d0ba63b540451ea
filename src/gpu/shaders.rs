//! Puts the WGSL of the renderer together, by itself or around a user's effect.

use std::collections::HashSet;
use std::fmt::Write;
use std::sync::LazyLock;

use wgpu::naga;

use super::records::{RECORDS_A_PAGE, RECORDS_A_ROW};
use crate::canvas::record::SHADER_CONSTANTS;

/// Put before the renderer's own names beside an effect, so that they never clash with a user's.
pub(super) const PREFIX: &str = "keyblit_";

pub(super) const CONTRACT: &str = include_str!("../../shaders/effect_contract.wgsl");

/// What an effect may use, and what it must define.
const PUBLIC_NAMES: [&str; 4] = ["sample", "parameter", "Pixel", "effect"];
const EMPTY_EFFECT: &str = "fn effect(pixel: Pixel) -> vec4f { return vec4f(); }";

const PRIMITIVES: &str = concat!(
    include_str!("../../shaders/record.wgsl"),
    include_str!("../../shaders/vertex.wgsl"),
    include_str!("../../shaders/source.wgsl"),
    include_str!("../../shaders/cutouts.wgsl"),
    include_str!("../../shaders/cells.wgsl"),
    include_str!("../../shaders/fragment.wgsl"),
);

/// All that draws primitives, but for the entry points.
pub(super) fn primitives() -> String {
    let mut source = String::from(PRIMITIVES);
    let layout = [("RECORDS_A_ROW", RECORDS_A_ROW), ("RECORDS_A_PAGE", RECORDS_A_PAGE)];
    for (name, value) in SHADER_CONSTANTS.iter().chain(&layout) {
        // Writing to a string cannot fail.
        _ = writeln!(source, "const {name}: u32 = {value}u;");
    }
    source
}

/// The whole module for a user's source. That comes first, so line numbers in errors are their own.
pub(super) fn around_effect(user_source: &str) -> String {
    static PREFIXED: LazyLock<String> =
        LazyLock::new(|| with_prefixed_names(&(primitives() + include_str!("../../shaders/effect.wgsl"))));
    format!("{user_source}\n{CONTRACT}{}", *PREFIXED)
}

/// A local or a member that has the name of a declaration is renamed with it, which does no harm.
fn with_prefixed_names(source: &str) -> String {
    let module = naga::front::wgsl::parse_str(&format!("{source}{CONTRACT}{EMPTY_EFFECT}"))
        .unwrap_or_else(|error| unreachable!("the renderer's shader is broken: {}", error.message()));
    let declared: HashSet<&str> = (module.functions.iter().map(|(_, function)| &function.name))
        .chain(module.types.iter().map(|(_, kind)| &kind.name))
        .chain(module.constants.iter().map(|(_, constant)| &constant.name))
        .chain(module.overrides.iter().map(|(_, switch)| &switch.name))
        .chain(module.global_variables.iter().map(|(_, variable)| &variable.name))
        .flatten()
        .chain(module.entry_points.iter().map(|entry| &entry.name))
        .map(String::as_str)
        .filter(|name| !PUBLIC_NAMES.contains(name))
        .collect();

    let is_separator = |c: char| !(c.is_alphanumeric() || c == '_');
    let prefix =
        |piece: &str| if declared.contains(piece.trim_end_matches(is_separator)) { PREFIX } else { "" };
    source.split_inclusive(is_separator).flat_map(|piece| [prefix(piece), piece]).collect()
}
