"""Fetches and builds the peers."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

PEERS = ["sdl3", "allegro5", "love", "macroquad", "raylib"]

DEBIAN_PACKAGES = [
    *["xvfb", "xauth", "libgl1-mesa-dri", "mesa-vulkan-drivers", "gcc", "libgl-dev", "liballegro5-dev", "love"],
    *["libxcursor-dev", "libxi-dev", "libxinerama-dev", "libxrandr-dev"],
]

# This crate carries raylib's C sources, which Debian 12 and conda-forge lack.
RAYLIB_MANIFEST = """
[package]
name = "raylib-sources"
edition = "2024"

[lib]
path = "unused.rs"

[dependencies]
raylib-sys = { version = "=6.0.0", default-features = false }

[workspace]
"""
RAYLIB_MODULES = ["rcore", "rglfw", "rshapes", "rtext", "rtextures"]

Command = list[str | Path]


def run(command: Command, environment: dict[str, str] | None = None) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=environment).stdout


def install_packages() -> None:
    script = 'source "$0" && install_missing "$@"'
    run(["bash", "-c", script, ROOT / "scripts" / "common.sh", *DEBIAN_PACKAGES])


def build_keyblit() -> Path:
    target = ROOT / "target"
    run(["cargo", "build", "--release", "--manifest-path", ROOT / "Cargo.toml", "--target-dir", target])
    return target / "release" / "keyblit"


def build_peers(names: list[str], folder: Path) -> None:
    def build_c(name: str, *flags: str) -> None:
        run(["gcc", "-O2", HERE / f"{name}.c", f"-L{folder}", "-lscenes", *flags, "-o", folder / name])

    folder.mkdir(parents=True, exist_ok=True)
    run(["gcc", "-O2", "-shared", "-fPIC", HERE / "scenes.c", "-lGL", "-o", folder / "libscenes.so"])
    if "sdl3" in names:
        sdl = fetch_sdl(folder / "sdl")
        build_c("sdl3", f"-I{sdl}/include", f"-L{sdl}/lib", f"-Wl,-rpath,{sdl}/lib", "-lSDL3")
    if "allegro5" in names:
        build_c("allegro5", "-lallegro", "-lallegro_font")
    if "raylib" in names:
        raylib = build_raylib(folder / "raylib-6.0")
        build_c("raylib", f"-I{raylib}", f"-L{raylib}", "-lraylib", "-lX11", "-lm")
    if "macroquad" in names:
        paths: Command = ["--manifest-path", HERE / "macroquad" / "Cargo.toml", "--target-dir", folder]
        run(["cargo", "rustc", "-q", "--release", *paths, "--", "-L", folder])


def fetch_sdl(prefix: Path) -> Path:
    if not (prefix / "lib" / "libSDL3.so").exists():
        if not shutil.which("micromamba"):
            sys.exit("SDL 3 comes from conda-forge: install micromamba, and run this again")
        run(["micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "--no-deps", "sdl3=3.4", "libiconv"])
    return prefix


def build_raylib(folder: Path) -> Path:
    """Leaves the library and its headers in `folder`."""
    library, manifest = folder / "libraylib.a", folder / "Cargo.toml"
    if library.exists():
        return folder
    print("Building raylib", file=sys.stderr)
    folder.mkdir(exist_ok=True)
    manifest.write_text(RAYLIB_MANIFEST)
    packages = json.loads(run(["cargo", "metadata", "-q", "--format-version=1", "--manifest-path", manifest]))
    crate = next(package for package in packages["packages"] if package["name"] == "raylib-sys")
    sources = Path(crate["manifest_path"]).parent / "raylib" / "src"

    flags = ["-O3", "-w", "-fno-strict-aliasing", "-D_GNU_SOURCE", f"-I{sources}/external/glfw/include"]
    flags += ["-DPLATFORM_DESKTOP_GLFW", "-D_GLFW_X11", "-DGRAPHICS_API_OPENGL_33"]
    for module in RAYLIB_MODULES:
        run(["gcc", *flags, "-c", sources / f"{module}.c", "-o", folder / f"{module}.o"])
    for header in ["raylib.h", "rlgl.h"]:
        shutil.copy(sources / header, folder)
    run(["ar", "rcs", library, *(folder / f"{module}.o" for module in RAYLIB_MODULES)])
    return folder
