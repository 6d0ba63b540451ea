//! The functions that an effect may call by a short name, unless it has given that name to something else.

use wgpu::naga;

use super::shaders::PREFIX;

struct Helper {
    name: &'static str,
    parameters: &'static str,
    arguments: &'static str,
    result: &'static str,
}

const fn sampler(name: &'static str) -> Helper {
    Helper {
        name,
        parameters: "index: u32, position: vec2f",
        arguments: "index, position",
        result: "vec4f",
    }
}

/// `shaders/effect.wgsl` defines each.
const HELPERS: [Helper; 5] = [
    sampler("sample_input"),
    sampler("sample_input_smooth"),
    Helper {
        name: "input_size",
        parameters: "index: u32",
        arguments: "index",
        result: "vec2f",
    },
    Helper {
        name: "screen_position",
        parameters: "",
        arguments: "",
        result: "vec2f",
    },
    Helper { name: "screen_size", parameters: "", arguments: "", result: "vec2f" },
];

/// WGSL that gives the short names to the helpers that `source` mentions and does not declare.
pub(super) fn short_names_for(source: &str) -> String {
    let wanted =
        HELPERS.iter().filter(|helper| source.contains(helper.name) && !declares(source, helper.name));
    wanted
        .map(|Helper { name, parameters, arguments, result }| {
            format!("\nfn {name}({parameters}) -> {result} {{ return {PREFIX}{name}({arguments}); }}")
        })
        .collect()
}

/// WGSL that defines every helper by its long name, without the renderer behind it.
pub(super) fn stand_ins() -> String {
    HELPERS
        .iter()
        .map(|Helper { name, parameters, result, .. }| {
            format!("fn {PREFIX}{name}({parameters}) -> {result} {{ return {result}(); }}\n")
        })
        .collect()
}

/// Declares the name once more. If that is a clash, the error points at both declarations.
fn declares(source: &str, name: &str) -> bool {
    let twice = format!("{source}\nconst {name} = 0;");
    naga::front::wgsl::parse_str(&twice).is_err_and(|error| {
        let named = error.labels().filter_map(|(span, _)| twice.get(span.to_range()?));
        error.message().contains("redefinition") && named.filter(|text| *text == name).count() == 2
    })
}
