"""The scenes, and how each program is run on one."""

import os
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from builds import HERE, Command, run

SCENES = {
    "sheet": "30,000 sheet frames under a camera, centred, flipped and tinted",
    "sorted": "the same, sorted by depth",
    "rotated": "rotated and scaled",
    "rects": "30,000 small rectangles",
    "triangles": "30,000 small coloured triangles",
    "labels": "5,000 short texts",
    "interleaved": "all of those interleaved, with colour keys and shadows, over a map",
    "sprites": "50,000 plain sprites of one image",
    "mixed": "the same, of 64 images",
    "tiles": "a map of three layers",
    "tiles-far": "that map at 2 pixels per cell",
}

# Mesa's software drivers free their work space on every frame. These keep glibc from returning it to the system.
MALLOC = {"MALLOC_TRIM_THRESHOLD_": "1073741824", "MALLOC_MMAP_THRESHOLD_": "33554432"}
# Mesa's OpenGL then takes every call, and draws nothing. That mode would add a thread, which crashes in Mesa 22.3.
IDLE_DRIVER = {"GALLIUM_NOOP": "true", "GALLIUM_THREAD": "0"}

# This call takes no bitmap font, so its glyphs are others of the same size.
OWN_FONT = "macroquad's draw_text"

Figures = dict[str, float]


@dataclass
class Program:
    name: str
    command: Command
    environment: dict[str, str] = field(default_factory=dict)
    is_peer: bool = True
    scenes: Collection[str] = frozenset(SCENES) - {"triangles"}
    # The scenes in which it calls the driver before it has finished recording.
    flushes_in: tuple[str, ...] = ()

    def time(self, scene: str) -> Figures:
        figures = self._run([scene], {})
        if scene in self.flushes_in:
            # A software driver shades vertices inside those calls, which is a GPU's work.
            figures["record_ms"] = min(figures["record_ms"], self._run([scene], IDLE_DRIVER)["record_ms"])
        return figures

    def save_picture(self, scene: str, folder: Path) -> Path:
        stem = re.sub(r"\W+", "-", f"{scene} {self.name}".lower())
        path = folder / f"{stem}.{'ppm' if self.is_peer else 'png'}"
        self._run([scene, path] if self.is_peer else [scene, "--screenshot", path], {})
        return path

    def _run(self, arguments: Command, environment: dict[str, str]) -> Figures:
        output = run([*self.command, *arguments], {**os.environ, **MALLOC, **self.environment, **environment})
        return {name: float(value) for name, value in re.findall(r"(\w+)=([\d.]+)", output)}


def keyblit(name: str, binary: Path, backend: str | None = None) -> Program:
    command: Command = [binary.resolve(), "bench"]
    # An older binary lacks some scenes.
    scenes = set(re.findall(r"[\w-]+", run([*command, "--help"]))) & set(SCENES)
    return Program(name, command, {"WGPU_BACKEND": backend} if backend else {}, is_peer=False, scenes=scenes)


def peers(names: list[str], folder: Path) -> list[Program]:
    shared = {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, [str(folder), os.environ.get("LD_LIBRARY_PATH")]))}
    love_flushes = ("labels", "interleaved", "mixed", "tiles", "tiles-far")
    macroquad: Command = [folder / "release" / "peer-macroquad"]
    programs = {
        "sdl3": [Program("SDL 3", [folder / "sdl3"], shared)],
        "allegro5": [Program("Allegro 5", [folder / "allegro5"], shared, flushes_in=("mixed",))],
        "love": [Program("LÖVE", ["love", HERE / "love"], shared, flushes_in=love_flushes)],
        "macroquad": [
            Program("macroquad", macroquad, shared, scenes=SCENES),
            Program(OWN_FONT, macroquad, {**shared, "OWN_FONT": "1"}, scenes=["labels"]),
        ],
        "raylib": [Program("raylib", [folder / "raylib"], shared, flushes_in=("mixed",))],
    }
    return [program for name in programs if name in names for program in programs[name]]
