//! Asks Cargo about the game's crate, and has it built.

use std::path::{Path, PathBuf};
use std::process::Command;

use keyblit::{Error, Result};
use serde_json::Value;

use crate::tools::cargo::{self, JSON_MESSAGES, list, text};
use crate::tools::program::output_of;

const TARGET: &str = "wasm32-unknown-unknown";

/// Not `web`: Cargo would put its build scripts in target/web.
const PROFILE: &str = "keyblit-web";
/// Stripping more would take a section that wasm-bindgen reads.
const PROFILE_SETTINGS: [&str; 5] =
    [r#"inherits="release""#, r#"opt-level="s""#, "lto=true", "codegen-units=1", r#"strip="debuginfo""#];

/// Large crates that a frame spends little time in. They are built for size alone.
const SMALLEST: [&str; 7] = ["clap_builder", "naga", "wgpu", "wgpu-core", "wgpu-hal", "wgpu-types", "winit"];

/// As on Linux. The default is 1 MiB, which the shader translator can overflow.
const STACK_BYTES: usize = 8 << 20;

/// What the user has chosen to build.
pub struct Choices {
    pub example: Option<String>,
    pub bin: Option<String>,
    pub features: Vec<String>,
    pub default_features: bool,
    pub profile: Option<String>,
}

impl Choices {
    fn kind(&self) -> &'static str {
        if self.example.is_some() { "example" } else { "bin" }
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new("cargo");
        cargo.arg(subcommand).args(self.features.iter().map(|list| format!("--features={list}")));
        cargo.args((!self.default_features).then_some("--no-default-features"));
        cargo
    }
}

pub struct Package {
    pub folder: PathBuf,
    pub target_folder: PathBuf,
    pub program_name: String,
    /// As in the lock file.
    pub bindgen_version: String,
}

impl Package {
    /// The crate that the current folder is in.
    pub fn here(choices: &Choices) -> Result<Self> {
        let metadata = cargo::metadata(choices.cargo("metadata").args(["--filter-platform", TARGET]))?;
        let find =
            |key: &str, value: &Value| list(&metadata["packages"]).find(|package| package[key] == *value);

        let Some(package) = find("id", &metadata["resolve"]["root"]) else {
            return Err(Error::new("this is a workspace; run this in the folder of the game's own crate"));
        };
        let Some(bindgen) = find("name", &"keyblit".into()).and(find("name", &"wasm-bindgen".into())) else {
            return Err(Error::new(format_args!("{} does not depend on keyblit", text(&package["name"]))));
        };
        Ok(Self {
            folder: Path::new(text(&package["manifest_path"])).with_file_name(""),
            target_folder: text(&metadata["target_directory"]).into(),
            program_name: choose_program(package, choices)?.into(),
            bindgen_version: text(&bindgen["version"]).into(),
        })
    }

    /// Returns the WebAssembly file.
    pub fn build(&self, choices: &Choices) -> Result<PathBuf> {
        let mut cargo = choices.cargo("rustc");
        cargo.args(["--target", TARGET, JSON_MESSAGES]);
        cargo.arg(format!("--{}={}", choices.kind(), self.program_name));
        cargo.args(["--profile", choices.profile.as_deref().unwrap_or(PROFILE)]);
        if choices.profile.is_none() {
            let smallest = SMALLEST.map(|name| format!(r#"package.{name}.opt-level="z""#));
            let settings = PROFILE_SETTINGS.map(String::from).into_iter().chain(smallest);
            cargo.args(settings.map(|setting| format!("--config=profile.{PROFILE}.{setting}")));
        }
        cargo.args(["--", &format!("-Clink-arg=-zstack-size={STACK_BYTES}")]);

        let messages = output_of(&mut cargo).map_err(|error| error.context("cannot build the game"))?;
        let program = cargo::messages(&messages).rfind(|message| message["executable"].is_string());
        Ok(text(&program.ok_or_else(|| Error::new("cargo built no program"))?["executable"]).into())
    }
}

/// Cargo's own error would come only after many crates, and not name the command.
pub fn check_target() -> Result {
    let rustc = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let folder = output_of(Command::new(rustc).args(["--print=target-libdir", "--target", TARGET]))?;
    if Path::new(folder.trim_end()).is_dir() {
        return Ok(());
    }
    Err(Error::new(format_args!("Rust's library for browsers is missing. Run: rustup target add {TARGET}")))
}

fn choose_program<'a>(package: &'a Value, choices: &'a Choices) -> Result<&'a str> {
    let kind = choices.kind();
    let of_kind = list(&package["targets"]).filter(|target| target["kind"][0] == kind);
    let names: Vec<&str> = of_kind.map(|target| text(&target["name"])).collect();
    let wanted = choices.example.as_deref().or(choices.bin.as_deref()).or(package["default_run"].as_str());
    let listed = if names.is_empty() { "none".into() } else { names.join(", ") };
    match (wanted, &names[..]) {
        (Some(name), _) if names.contains(&name) => Ok(name),
        (Some(name), _) => Err(Error::new(format_args!("there is no {kind} {name}; the crate has {listed}"))),
        (None, [only]) => Ok(only),
        (None, _) => {
            Err(Error::new(format_args!("choose with --bin or --example; the crate's binaries: {listed}")))
        }
    }
}
