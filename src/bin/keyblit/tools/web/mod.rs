//! `keyblit web`: builds the game in the current folder for browsers.

mod assets;
mod bindgen;
mod cargo;
mod serve;
mod site;
mod zip;

use std::ffi::OsString;
use std::path::{self, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use keyblit::{Error, Result};

use self::cargo::{Choices, Package};
use self::site::Site;
use crate::print;

pub fn run(args: Vec<OsString>) -> Result {
    let flags = command().get_matches_from(args);
    let choices = choices(&flags);
    let package = Package::here(&choices)?;
    cargo::check_target()?;

    let out = flags.get_one("out").cloned().unwrap_or_else(|| package.target_folder.join("web"));
    let assets_folder = match flags.get_one::<PathBuf>("assets") {
        Some(folder) if !folder.is_dir() => {
            return Err(Error::new(format_args!("--assets {} is not a folder", folder.display())));
        }
        Some(folder) => folder.clone(),
        None => package.folder.join("assets"),
    };
    if path::absolute(&out)?.starts_with(path::absolute(&assets_folder)?) {
        return Err(Error::new("--out is inside the assets folder, so each build would hold the last"));
    }
    let assets = assets::read(&assets_folder)?;

    let program = package.build(&choices)?;
    let program = bindgen::prepare(&program, &package.bindgen_version, choices.profile.is_some())?;
    let site = Site::new(&package.program_name, program, assets)?;
    site.write(&out)?;
    let zip = zip::write_beside(&out, &site.files)?;
    print::line(format_args!("Wrote {} and, for itch.io, {}", out.display(), zip.display()))?;

    if flags.get_flag("serve") {
        let listener = serve::listen(flags.get_one("port").copied())?;
        print::line(format_args!("Serving it at http://{}/ until Ctrl+C", listener.local_addr()?))?;
        serve::serve(&listener, &out);
    }
    Ok(())
}

fn command() -> Command {
    let flag = |name: &'static str, value: &'static str, help: &'static str| {
        Arg::new(name).long(name).value_name(value).help(help)
    };
    let switch = |name: &'static str, help: &'static str| {
        Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
    };
    let folder = |name, help| flag(name, "DIR", help).value_parser(value_parser!(PathBuf));
    Command::new("keyblit web")
        .about("Builds the game in this folder for browsers, as a static folder and a zip.")
        .args([
            folder("out", "Where to write it; the zip is DIR.zip [default: target/web]"),
            switch("serve", "Then serve it, to this machine only"),
            flag("port", "N", "The port to serve on [default: 8000, or else a free one]")
                .value_parser(value_parser!(u16))
                .requires("serve"),
            folder("assets", "What the game finds as assets/ [default: assets, beside Cargo.toml]"),
            flag("example", "NAME", "Build this example").conflicts_with("bin"),
            flag("bin", "NAME", "Build this binary"),
            flag("features", "LIST", "Switch on these features of the crate").action(ArgAction::Append),
            switch("no-default-features", "Switch off its default features"),
            flag("profile", "NAME", "Build with this Cargo profile, such as dev [default: a small release]"),
        ])
}

fn choices(flags: &ArgMatches) -> Choices {
    Choices {
        example: flags.get_one("example").cloned(),
        bin: flags.get_one("bin").cloned(),
        features: flags.get_many("features").into_iter().flatten().cloned().collect(),
        default_features: !flags.get_flag("no-default-features"),
        profile: flags.get_one("profile").cloned(),
    }
}
