"""Times `keyblit dev` on ten minutes of Breakout, in a crate of its own with the tutorial's dev profile."""

import argparse
import math
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path

from desktop import ROOT, Desktop, private_desktop

TICKS, ROUNDS = 36_000, 7
MANIFEST = """[package]
name = "breakout"
edition = "2024"

[profile.dev.package."*"]
opt-level = 2
debug = false

[workspace]
"""
SOURCE = Path(__file__).with_name("breakout.rs").read_text()


def long_play() -> str:
    """The mouse moves at every tick, and Space starts a new game soon after each is lost."""
    lines = ["keyblit replay 1", "seed 1"]
    for tick in range(TICKS):
        lines.append(f"{tick} pointer {320 + round(280 * math.sin(tick / 9))} 400")
        lines += [f"{tick} {edge} Space" for edge in ("down", "up") if tick % 60 == 0]
    return "\n".join(lines) + "\n"


def write_crate(desktop: Desktop, library: Path | None) -> None:
    folder, manifest = desktop.folder, MANIFEST
    for game in ("arcade", "breakout"):
        shutil.copytree(ROOT / "src/bin/keyblit/games" / game, folder / "src/games" / game)
    (folder / "assets").symlink_to(ROOT / "assets")
    (folder / "src/main.rs").write_text(SOURCE)
    (folder / "long.replay").write_text(long_play())
    if library:
        built = library.resolve().parent
        log = max(built.glob("liblog-*.rlib"), key=lambda path: path.stat().st_mtime)
        flags = [f"--extern=keyblit={built / library.name}", f"--extern=log={log}", f"-Ldependency={built}"]
        desktop.environment["CARGO_ENCODED_RUSTFLAGS"] = "\x1f".join(flags)
    else:
        manifest += f"\n[dependencies]\nkeyblit = {{ path = '{ROOT}' }}\nlog = '0.4'\n"
        shutil.copy(ROOT / "Cargo.lock", folder)
        desktop.environment["CARGO_TARGET_DIR"] = str(ROOT / "target/timeline")
    (folder / "Cargo.toml").write_text(manifest)


def expect(dev: subprocess.Popen[str], pattern: str) -> re.Match[str]:
    seen = ""
    for line in dev.stdout:
        if found := re.search(pattern, line):
            return found
        seen += line
        if re.match("The (build|game has) failed", line):
            break
    raise SystemExit(f"no {pattern} in:\n{seen}")


def report(what: str, seconds: list[float]) -> None:
    print(f"{what}: median {statistics.median(seconds):.2f} s, from {min(seconds):.2f} to {max(seconds):.2f}", flush=True)


def time_steps_back(desktop: Desktop, dev: subprocess.Popen[str], ticks: range) -> list[float]:
    seconds = []
    for tick in ticks:
        time.sleep(0.5)
        started = time.monotonic()
        desktop.xdotool("key --delay 0 Left")
        expect(dev, rf"draws tick {tick}\.")
        seconds.append(time.monotonic() - started)
    return seconds


def time_rebuilds(desktop: Desktop, dev: subprocess.Popen[str], builds: range, tick: int) -> list[float]:
    """From the save to the new game's first draw, less the time that Cargo reports."""
    seconds = []
    for build in builds:
        time.sleep(0.5)
        started = time.monotonic()
        (desktop.folder / "src/main.rs").write_text(SOURCE.replace("u32 = 0;", f"u32 = {build};"))
        cargo = float(expect(dev, r"Finished .* in ([\d.]+)s")[1])
        expect(dev, rf"build {build} draws tick {tick}\.")
        seconds.append(time.monotonic() - started - cargo)
    return seconds


def measure(desktop: Desktop, keyblit: Path) -> None:
    dev = desktop.start(keyblit.resolve(), "dev", "--", "--scale=1", "--replay=long.replay", stderr=subprocess.STDOUT)
    expect(dev, "draws tick")
    desktop.window("Breakout")
    desktop.xdotool("key F8 End")
    expect(dev, rf"draws tick {TICKS}\.")
    last = TICKS - ROUNDS
    report("a step back, at ten minutes", time_steps_back(desktop, dev, range(TICKS - 1, last - 1, -1)))
    report("a rebuild beyond Cargo's time, at ten minutes", time_rebuilds(desktop, dev, range(1, 4), last))

    desktop.window("Breakout")
    desktop.xdotool("key Home shift+Right")
    expect(dev, r"draws tick 60\.")
    report("a step back, at one second", time_steps_back(desktop, dev, range(59, 59 - ROUNDS, -1)))
    report("a rebuild beyond Cargo's time, at one second", time_rebuilds(desktop, dev, range(4, 7), 60 - ROUNDS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keyblit", type=Path, help="the keyblit command")
    parser.add_argument("--library", type=Path, help="a libkeyblit-HASH.rlib to link, so that only the game is built")
    arguments = parser.parse_args()
    with private_desktop() as desktop:
        write_crate(desktop, arguments.library)
        measure(desktop, arguments.keyblit)
