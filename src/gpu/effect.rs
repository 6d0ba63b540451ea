//! Makes effects from a user's WGSL, which is checked without a GPU.

use std::path::Path;

use wgpu::naga;

use super::deep_stack::on_deep_stack;
use super::shaders::{self, CONTRACT};
use super::{effect_depth, effect_helpers};
use crate::base::{Asset, Error, Files, Result, bail};
use crate::canvas::Effect;
use crate::canvas::effect::Shader;

/// Far more than any real effect, and little enough to check at once.
const MAX_SOURCE_BYTES: usize = 256 << 10;

/// All that an effect may use, without the renderer behind it.
const STAND_INS: &str = "
    fn sample(position: vec2f) -> vec4f { return vec4f(); }
    fn parameter(index: u32) -> f32 { return 0.0; }
    @fragment fn keyblit_check() -> @location(0) vec4f { return effect(Pixel()); }
";

impl Effect {
    /// An effect from WGSL source. If that does not compile, the error gives its line and column.
    pub fn new(wgsl: &str) -> Result<Self> {
        let source = wgsl.trim_start_matches('\u{feff}');
        if source.len() > MAX_SOURCE_BYTES {
            bail!("the shader is longer than the limit of {} KiB", MAX_SOURCE_BYTES >> 10);
        }
        effect_depth::check(source)?;
        on_deep_stack(|| Self::checked(source))
    }

    fn checked(source: &str) -> Result<Self> {
        let short_names = effect_helpers::short_names_for(source);
        let (whole, helpers) = (format!("{source}{short_names}"), effect_helpers::stand_ins());
        let module = compile(source, &format!("{whole}\n{CONTRACT}{STAND_INS}{helpers}"))?;
        let has_bindings = module.global_variables.iter().any(|(_, variable)| variable.binding.is_some());
        if has_bindings || module.entry_points.len() > 1 || !module.overrides.is_empty() {
            bail!(
                "an effect has no bindings, overrides or entry points of its own; use `sample`, `sample_input` and `parameter`"
            );
        }
        compile(source, &shaders::around_effect(&whole))?;
        Ok(Self::of(Shader::new(&whole)))
    }

    /// Loads an effect from a WGSL file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::disk().load(path)
    }
}

impl Asset for Effect {
    fn load_from(files: &Files, path: &Path) -> Result<Self> {
        files.parse(path, |bytes| Self::new(&String::from_utf8_lossy(bytes)))
    }
}

fn compile(user_source: &str, whole: &str) -> Result<naga::Module> {
    let module = naga::front::wgsl::parse_str(whole).map_err(|error| {
        let spans = error.labels().map(|(span, _)| span);
        located(user_source, spans, Error::new(error.message()))
    })?;
    let mut validator =
        naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
    match validator.validate(&module) {
        Ok(_) => Ok(module),
        Err(error) => {
            // The last span is the narrowest.
            let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            Err(located(user_source, spans.into_iter().rev(), error.into_inner().into()))
        }
    }
}

/// Adds the first of the spans that lies in the user's source.
fn located(user_source: &str, mut spans: impl Iterator<Item = naga::Span>, error: Error) -> Error {
    let is_users = |span: &naga::Span| span.to_range().is_some_and(|range| range.end <= user_source.len());
    match spans.find(is_users).map(|span| span.location(user_source)) {
        Some(place) => error.context(format_args!("line {}, column {}", place.line_number, place.line_position)),
        None => error.context(format_args!(
            "by line {}, the shader must have defined `fn effect(pixel: Pixel) -> vec4f` and closed its braces",
            user_source.lines().count().max(1)
        )),
    }
}
