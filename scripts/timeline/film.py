"""Makes docs/timeline.gif from a real window. scripts/art/manual.py calls it."""

import subprocess
import time
from pathlib import Path

from PIL import Image, ImageDraw

from desktop import ROOT, Desktop, private_desktop

MAX_BYTES = 600_000
TRACK_Y = 38
ARROW = ((0, 0), (0, 16), (4, 12), (7, 18), (9, 17), (7, 11), (12, 11))


def photograph(desktop: Desktop, window: str) -> Image.Image:
    """The window, once it has stopped changing."""
    before, shot = None, desktop.screenshot(window)
    while shot != before:
        time.sleep(0.7)
        before, shot = shot, desktop.screenshot(window)
    layout = "BGRX" if shot.pixel_bits == 32 else "BGR"
    return Image.frombytes("RGB", shot.size, shot.rows, "raw", layout, shot.row_bytes)


class Film:
    """Stop motion, so that the speed of the machine does not show."""

    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop
        self.window = desktop.window("Homeward")
        self.pointer = (0, 0)
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def point_at(self, x: int, y: int) -> None:
        self.pointer = (x, y)
        self.desktop.xdotool(f"mousemove --window {self.window} {x} {y}")

    def shoot(self, milliseconds: int, after: str = "") -> None:
        if after:
            self.desktop.xdotool(after)
        frame = photograph(self.desktop, self.window)
        # A screenshot has no pointer.
        ImageDraw.Draw(frame).polygon([(self.pointer[0] + x, self.pointer[1] + y) for x, y in ARROW], "white", "black")
        self.frames.append(frame)
        self.milliseconds.append(milliseconds)

    def save(self, path: Path) -> None:
        first, *rest = (frame.quantize(255, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)
        if path.stat().st_size > MAX_BYTES:
            raise SystemExit(f"{path} has {path.stat().st_size} bytes; keep it under {MAX_BYTES}")


def perform(film: Film) -> None:
    """Drags back through the play, steps through a jump, and asks what drew the hero."""
    film.desktop.xdotool("key F8 Tab Home")
    # The note about F8 goes after four seconds.
    time.sleep(5)
    film.point_at(250, TRACK_Y)
    film.shoot(700, after="mousedown 1")
    for x in range(238, 69, -12):
        film.point_at(x, TRACK_Y)
        film.shoot(100)
    film.shoot(500, after="mouseup 1")
    film.point_at(180, 68)
    for _ in range(5):
        film.shoot(200, after="click --repeat 2 1")
    film.point_at(272, 246)
    film.shoot(300)
    film.shoot(2500, after="click 1")


def film_timeline(platformer: Path) -> None:
    with private_desktop() as desktop:
        # This stands in for `keyblit dev`, which would build the example first.
        desktop.environment["KEYBLIT_DEV_FOLDER"] = str(desktop.folder)
        replay = ROOT / "tests/replays/platformer.replay"
        desktop.start(platformer, "--scale=2", "--replay", replay, stdin=subprocess.PIPE)
        film = Film(desktop)
        perform(film)
        film.save(ROOT / "docs/timeline.gif")
