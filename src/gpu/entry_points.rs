//! Writes the entry points of the renderer's own pipelines.
//!
//! Each value that goes from the vertex stage to the fragment stage costs time for every triangle, even
//! if it is never read. WGSL cannot leave one out by a switch, so each set of parts gets its own stages.

use std::fmt::Write;

use crate::canvas::record::Needs;

const FLAT: &str = "@interpolate(flat, either)";

const TEXTURED: Needs = Needs::TEXELS.and(Needs::CELLS);
const BY_KIND: Needs = Needs::CUTOUTS.and(Needs::MESHES).and(Needs::CELLS);

/// The members of `Fragment` in `shaders/vertex.wgsl`, each with its type, and the parts that read it.
const VALUES: [(&str, &str, &str, Needs); 7] = [
    ("texel", "vec4f", "", TEXTURED.and(Needs::MESHES)),
    ("bounds", "vec4f", FLAT, TEXTURED),
    ("tint", "vec4f", FLAT, Needs::ALL),
    ("fill", "vec4f", FLAT, Needs::KEYS),
    ("numbers", "vec4f", FLAT, BY_KIND.and(Needs::KEYS)),
    ("words", "vec4u", FLAT, BY_KIND.and(Needs::SMOOTHING).and(Needs::TABLES)),
    ("shade", "vec4f", "", Needs::MESHES),
];

/// The entry points for these parts have this name, and then `_vertex` or `_fragment`.
pub(super) fn name(parts: Needs) -> String {
    let passed = VALUES.iter().filter(|(.., readers)| parts.overlaps(*readers));
    passed.map(|(name, ..)| *name).collect::<Vec<_>>().join("_")
}

pub(super) fn source(parts: Needs) -> String {
    let (mut members, mut arguments, mut assignments) = (String::new(), String::new(), String::new());
    let passed = VALUES.iter().filter(|(.., readers)| parts.overlaps(*readers));
    for (location, (value, kind, interpolation, _)) in passed.enumerate() {
        // Writing to a string cannot fail.
        _ = write!(members, "@location({location}) {interpolation} {value}: {kind}, ");
        _ = write!(arguments, ", whole.{value}");
        _ = write!(assignments, "whole.{value} = passed.{value}; ");
    }
    let name = name(parts);
    format!(
        "struct {name}_values {{ @builtin(position) position: vec4f, {members} }}

        @vertex
        fn {name}_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) page: u32) -> {name}_values {{
            let whole = corner_of(record_index(vertex, page), vertex % 4u);
            return {name}_values(whole.position{arguments});
        }}

        @fragment
        fn {name}_fragment(passed: {name}_values) -> @location(0) vec4f {{
            var whole = Fragment();
            whole.position = passed.position;
            {assignments}
            return color_of(whole);
        }}
        "
    )
}
