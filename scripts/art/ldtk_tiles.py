"""The tiles and the backdrop of examples/ldtk, in the style of the platformer's."""

import math

import platformer_scenery as scenery
from palette import BROWN, CLEAR, GREEN, ORANGE, RED, SLATE, VIOLET, Color
from pixels import Picture, blank, box, paint, shade, stamp
from platformer_scenery import GRASS_DEPTH, HAZE, TILE, between, mixed

# Each slope's height at its left and its right, in cells.
SLOPES = {
    "Up": (0, 1),
    "Down": (1, 0),
    "Up_low": (0, 0.5),
    "Up_high": (0.5, 1),
    "Down_high": (1, 0.5),
    "Down_low": (0.5, 0),
}


def soil(half: int) -> Picture:
    return scenery.ground(frozenset(), half, darkest=1)


def turf(left: float, right: float, below: Picture) -> Picture:
    """Grass on `below`, with nothing above it. The heights are in cells, and may be past the tile's top."""

    def color(x: int, y: int) -> Color:
        depth = y - math.ceil(TILE * (1 - left - (right - left) * (x + 0.5) / TILE) - 0.5)
        blades = GRASS_DEPTH[x]
        if depth < 0:
            return CLEAR
        if depth > blades:
            return below.getpixel((x, y))
        return GREEN[{blades: 0, blades - 1: 1, 0: 4}.get(depth, 3 if depth < 3 - x % 4 // 3 else 2)]

    return paint(TILE, TILE, color)


def rim() -> Picture:
    """The left edge of a cliff."""
    tile = blank(TILE, TILE)
    box(tile, 0, 0, 1, TILE, BROWN[0])
    for y in range(TILE):
        box(tile, 1, y, 1 + (y % 7 < 3), 1, BROWN[2] if y % 8 else BROWN[1])
    return tile


def tiles() -> dict[str, Picture]:
    """In order of id, in rows of eight."""
    clear = blank(TILE, TILE)
    return {
        "soil 0": soil(0),
        "soil 1": soil(1),
        "grass": turf(1, 1, clear),
        "rim": rim(),
        "coin": scenery.coin(0),
        "lift 0": scenery.plank(True, False),
        "plank": scenery.plank(False, False),
        "lift 2": scenery.plank(False, True),
        **{name: turf(left, right, soil(0)) for name, (left, right) in SLOPES.items()},
        **{
            f"under {name}": turf(1 + ends[0], 1 + ends[1], clear)
            for name, ends in SLOPES.items()
            if 0 in ends
        },
        **{f"plant {index}": frames[0] for index, frames in enumerate(scenery.plants())},
        "sign": scenery.sign(),
        "post": scenery.post(),
    }


def backdrop(width: int, height: int) -> Picture:
    """It repeats across, so that levels join."""
    dusk = between([SLATE[2], VIOLET[1], HAZE, RED[3], ORANGE[3]], 3)
    picture = paint(width, height, lambda x, y: shade(dusk, y / 110, x, y, 0.45))
    far = mixed(VIOLET[1], SLATE[3], 0.35)
    hills = scenery.pines(width, 16, far, mixed(far, HAZE, 0.4), lambda turn: 28 + 7 * math.sin(3 * turn))
    stamp(picture, scenery.clouds(), 16, 4)
    stamp(picture, scenery.mountains(), 0, 46)
    stamp(picture, hills, 0, 104)
    return picture
