"""Makes docs/games.gif: a few seconds of each game, side by side."""

from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops

from palette import INK, KEY
from pixels import ROOT, Picture, grid
from shots import Box, shot

SIZE = (884, 480)
FRAMES, FRAMES_A_SECOND = 35, 15
MAX_BYTES = 600_000
CLEAR_INDEX = 255


class Panel(NamedTuple):
    game: str
    first_tick: int
    tick_rate: int
    source: Box
    target: Box


PANELS = (
    Panel("breakout", 5380, 60, (0, 0, 640, 480), (0, 0, 640, 480)),
    Panel("stars", 1450, 60, (16, 20, 240, 180), (644, 0, 240, 180)),
    Panel("sokoban", 0, 60, (192, 32, 576, 480), (644, 184, 144, 120)),
    Panel("ball", 0, 200, (36, 0, 253, 330), (792, 184, 92, 120)),
    Panel("runner", 0, 60, (200, 140, 240, 172), (644, 308, 240, 172)),
)


def frame(index: int) -> Picture:
    picture = Image.new("RGB", SIZE, INK[:3])
    for game, first_tick, tick_rate, source, (x, y, width, height) in PANELS:
        tick = first_tick + index * tick_rate // FRAMES_A_SECOND
        picture.paste(shot(game, tick, source, (width, height)), (x, y))
    return picture


def changes(before: Picture, after: Picture) -> Picture:
    """`after`, clear wherever it has the same index as `before`."""
    indices = (Image.frombytes("L", SIZE, each.tobytes()) for each in (before, after))
    result = after.copy()
    result.paste(CLEAR_INDEX, mask=ImageChops.difference(*indices).point(lambda step: 255 * (step == 0)))
    return result


def write(frames: list[Picture]) -> None:
    # With one palette and no dither, a pixel that stays the same costs almost nothing.
    colors = grid(frames[::6], 1).convert("RGB").quantize(CLEAR_INDEX, Image.Quantize.MAXCOVERAGE, kmeans=2)
    indexed = [each.quantize(palette=colors, dither=Image.Dither.NONE) for each in frames]
    palette = bytes(colors.getpalette()[: 3 * CLEAR_INDEX]) + bytes(KEY[:3])
    for each in indexed:
        each.putpalette(palette)
    path = ROOT / "docs/games.gif"
    indexed[0].save(
        path,
        save_all=True,
        append_images=[changes(*pair) for pair in pairwise(indexed)],
        palette=palette,
        transparency=CLEAR_INDEX,
        disposal=1,
        optimize=False,
        duration=round(1000 / FRAMES_A_SECOND, -1),
        loop=0,
    )
    if path.stat().st_size > MAX_BYTES:
        raise SystemExit(f"{path} has {path.stat().st_size} bytes; keep it under {MAX_BYTES}")


if __name__ == "__main__":
    write([frame(index) for index in range(FRAMES)])
