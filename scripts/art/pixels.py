"""Helpers for making pixel art with Pillow. Pictures are RGBA, and lit from the top left."""

import math
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from palette import CLEAR, INK, KEY, Color, Ramp

Picture = Image.Image

ROOT = Path(__file__).resolve().parents[2]
BAYER = ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))
LIGHT = (-0.48, -0.6, 0.64)


def blank(width: int, height: int, color: Color = CLEAR) -> Picture:
    return Image.new("RGBA", (width, height), color)


def paint(width: int, height: int, color_at: Callable[[int, int], Color]) -> Picture:
    """A picture whose pixel at (x, y) is `color_at(x, y)`."""
    picture = blank(width, height)
    picture.putdata([color_at(x, y) for y in range(height) for x in range(width)])
    return picture


def typed(rows: str, colors: Mapping[str, Color]) -> Picture:
    """A picture from words of equal length, one a row. A full stop is clear."""
    lines = rows.split()
    if len({len(line) for line in lines}) != 1:
        raise ValueError(f"rows differ in length: {[len(line) for line in lines]}")
    legend = {".": CLEAR, **colors}
    return paint(len(lines[0]), len(lines), lambda x, y: legend[lines[y][x]])


def digits(ramp: Ramp) -> dict[str, Color]:
    """A legend for `typed` in which 0 is the ramp's darkest shade."""
    return {str(index): color for index, color in enumerate(ramp)}


def box(picture: Picture, x: int, y: int, width: int, height: int, color: Color) -> None:
    ImageDraw.Draw(picture).rectangle((x, y, x + width - 1, y + height - 1), color)


def stamp(picture: Picture, other: Picture, x: int = 0, y: int = 0) -> None:
    """Draws `other` over `picture`, clipped to it."""
    picture.paste(other, (x, y), other)


def shade(ramp: Ramp, level: float, x: int = 0, y: int = 0, dither: float = 0) -> Color:
    """The shade at `level`, from 0 to 1. `dither` is the part of each step that is an ordered mix."""
    nudge = ((BAYER[y % 4][x % 4] + 0.5) / 16 - 0.5) * dither
    return ramp[min(max(math.floor(level * (len(ramp) - 1) + 0.5 + nudge), 0), len(ramp) - 1)]


def blend(start: Color, end: Color, part: float) -> Color:
    """A colour between two of the palette's, for backdrops that must stay quiet."""
    return tuple(round(a + (b - a) * part) for a, b in zip(start, end))


def lit(x: float, y: float, z: float) -> float:
    """How much light, from 0 to 1, falls on a surface with this normal."""
    return max((x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / math.hypot(x, y, z), 0)


def outlined(picture: Picture, color: Color = INK) -> Picture:
    """The picture with `color` on each clear pixel beside a drawn one. Leave a margin for it."""
    result = blank(*picture.size)
    for offset in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        result.paste(color, offset, picture)
    stamp(result, picture)
    return result


def grid(frames: Sequence[Picture], columns: int) -> Picture:
    """Frames of one size in a sheet, row by row. One column makes a vertical strip."""
    width, height = frames[0].size
    sheet = blank(width * columns, height * math.ceil(len(frames) / columns))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (index % columns * width, index // columns * height))
    return sheet


def enlarged(picture: Picture, factor: int) -> Picture:
    return picture.resize((picture.width * factor, picture.height * factor), Image.Resampling.NEAREST)


def keyed(picture: Picture) -> Picture:
    """The picture on magenta, for drawing with a colour key."""
    result = blank(*picture.size, KEY)
    stamp(result, picture)
    return result


def save(picture: Picture, path: str) -> None:
    """Writes a picture of at most 256 colours with a palette, at a path from the repository's root."""
    colors = sorted(color for _, color in picture.getcolors(256))
    indices = {color: index for index, color in enumerate(colors)}
    indexed = Image.new("P", picture.size)
    indexed.putdata([indices[color] for color in picture.get_flattened_data()])
    if all(color[3] == 255 for color in colors):
        indexed.putpalette([channel for color in colors for channel in color[:3]])
    else:
        indexed.putpalette([channel for color in colors for channel in color], "RGBA")
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    indexed.save(ROOT / path, optimize=True)
