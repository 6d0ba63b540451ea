"""Big bevelled capitals for the titles."""

from collections.abc import Sequence

from palette import CLEAR, INK, WHITE, Color, Ramp
from pixels import Picture, blank, enlarged, outlined, paint, shade, stamp, typed

GLYPHS = {
    "A": ".####. ##..## ##..## ###### ##..## ##..## ##..##",
    "B": "#####. ##..## ##..## #####. ##..## ##..## #####.",
    "E": "###### ##.... ##.... #####. ##.... ##.... ######",
    "I": "## ## ## ## ## ## ##",
    "K": "##..## ##..## ##.##. ####.. ##.##. ##..## ##..##",
    "L": "##... ##... ##... ##... ##... ##... #####",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "O": ".####. ##..## ##..## ##..## ##..## ##..## .####.",
    "R": "#####. ##..## ##..## #####. ##.##. ##..## ##..##",
    "S": ".##### ##.... ##.... .####. ....## ....## #####.",
    "T": "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
    "U": "##..## ##..## ##..## ##..## ##..## ##..## .####.",
    "Y": "##..## ##..## ##..## .####. ..##.. ..##.. ..##..",
}


def letter(glyph: str, ramp: Ramp, cell: int) -> Picture:
    mask = enlarged(typed(GLYPHS[glyph], {"#": WHITE}), cell)
    depth, bevel = cell // 2 + 1, (cell + 3) // 5

    def solid(x: int, y: int) -> bool:
        return 0 <= x < mask.width and 0 <= y < mask.height and mask.getpixel((x, y)) != CLEAR

    def color_at(x: int, y: int) -> Color:
        x, y = x - 1, y - 1
        if not solid(x, y):
            return ramp[0] if any(solid(x, y - drop) for drop in range(depth + 1)) else CLEAR
        if not solid(x, y - bevel):
            return ramp[4]
        if not solid(x, y + bevel) or not solid(x + bevel, y):
            return ramp[1]
        if not solid(x - bevel, y):
            return ramp[3]
        return shade(ramp[2:4], 1 - y / mask.height, x, y, dither=0.3)

    return outlined(paint(mask.width + 2, mask.height + depth + 2, color_at), INK)


def title(word: str, ramps: Sequence[Ramp], cell: int) -> Picture:
    """The word with a ramp for each letter in turn. A letter is seven cells high."""
    letters = [letter(glyph, ramps[index % len(ramps)], cell) for index, glyph in enumerate(word)]
    gap = cell - 2
    picture = blank(sum(each.width + gap for each in letters) - gap, letters[0].height)
    x = 0
    for each in letters:
        stamp(picture, each, x, 0)
        x += each.width + gap
    return picture
