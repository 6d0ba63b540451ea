"""Makes docs/games.gif: a few seconds of each game, side by side."""

from typing import NamedTuple

from PIL import Image

from palette import INK
from pixels import ROOT, Picture, grid
from shots import Box, shot

SIZE = (884, 480)
FRAMES, FRAMES_A_SECOND = 64, 20
MAX_BYTES = 600_000


class Panel(NamedTuple):
    game: str
    first_tick: int
    tick_rate: int
    source: Box
    target: Box


PANELS = (
    Panel("breakout", 5360, 60, (0, 0, 640, 480), (0, 0, 640, 480)),
    Panel("stars", 1420, 60, (16, 20, 240, 180), (644, 0, 240, 180)),
    Panel("sokoban", 36, 60, (192, 32, 576, 480), (644, 184, 144, 120)),
    Panel("ball", 0, 200, (36, 0, 253, 330), (792, 184, 92, 120)),
    Panel("runner", 0, 60, (200, 128, 240, 172), (644, 308, 240, 172)),
)


def frame(index: int) -> Picture:
    picture = Image.new("RGB", SIZE, INK[:3])
    for game, first_tick, tick_rate, source, (x, y, width, height) in PANELS:
        tick = first_tick + index * tick_rate // FRAMES_A_SECOND
        picture.paste(shot(game, tick, source, (width, height)), (x, y))
    return picture


def write(frames: list[Picture]) -> None:
    # With one palette and no dither, a pixel that stays the same costs almost nothing.
    palette = grid(frames[::8], 1).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames)
    path = ROOT / "docs/games.gif"
    first.save(path, save_all=True, append_images=rest, duration=1000 // FRAMES_A_SECOND, loop=0)
    if path.stat().st_size > MAX_BYTES:
        raise SystemExit(f"{path} has {path.stat().st_size} bytes; keep it under {MAX_BYTES}")


if __name__ == "__main__":
    write([frame(index) for index in range(FRAMES)])
