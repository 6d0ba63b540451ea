"""The dungeon's tiles. They are pale, since the game's lights can only darken them."""

import math
import random

from palette import BLUE, CLEAR, GREEN, INK, RED, SLATE, TEAL, VIOLET, YELLOW, Color, ramp
from pixels import Picture, blank, blend, box, digits, paint, stamp, typed

TILE = 16
# The side of the seal under the boss, in tiles.
SEAL = 9

FLAGS = ramp("4b4466 6c6584 7d7692 8a849e 9892aa b0aabd")
BRICKS = ramp("2f2a48 565078 6d678e 827ca2 9d97b8 c2bdd4")
ROCK = ramp("25233f 34324f 6b6a96 a9a9cc")
BONE = {"w": SLATE[6], "g": SLATE[5], "k": FLAGS[0]}

# The stones of a floor tile, as left, top, width and height.
PAVINGS = [
    [(0, 0, 16, 16)],
    [(0, 0, 16, 16)],
    [(0, 0, 16, 8), (0, 8, 16, 8)],
    [(0, 0, 8, 16), (8, 0, 8, 8), (8, 8, 8, 8)],
    [(0, 0, 10, 9), (10, 0, 6, 9), (0, 9, 16, 7)],
    [(0, 0, 16, 16)],
    [(0, 0, 16, 7), (0, 7, 7, 9), (7, 7, 9, 9)],
    [(0, 0, 16, 16)],
]

LITTER = {
    "skull": ".wwww..... wwwwwg.... wkwkwg.... wwwwg...w. .wgwk..wgk ......wgk. ....wwgk.. .....gk...",
    "ribs": "..w.w.w.... .wkwkwkw... wggggggggww .gkgkgkg.gk ..g.g.g....",
    "rubble": "......ww.. .ww...ggk. wggk...... gggk...... .kk..wg... .....kk.w. ........k.",
}

BANNER = """
    bbbbbbbbbbbbbb  .123333333321.  .1y22222222y1.  .1y22222222y1.  .1y2222Y222y1.  .1y222YY222y1.
    .1y222YYY22y1.  .1y22YYYY22y1.  .1y22YYwYY2y1.  .1y22YwwYY2y1.  .1y22YwwwY2y1.  .1y222YwY22y1.
    .1y22222222y1.  .1y22222222y1.  .1y22211222y1.  .1y221..122y1.  .1y21....12y1.  .1y1......1y1.
    .11........11.
"""


def floor(variant: int) -> Picture:
    chance, tile = random.Random(variant), blank(TILE, TILE, FLAGS[0])
    for x, y, width, height in PAVINGS[variant]:
        tone = chance.choice((2, 2, 3))
        box(tile, x, y, width - 1, height - 1, FLAGS[tone])
        box(tile, x, y, width - 1, 1, FLAGS[tone + 1])
        box(tile, x, y + height - 2, width - 1, 1, FLAGS[tone - 1])
        for corner in ((x, y), (x + width - 2, y), (x, y + height - 2), (x + width - 2, y + height - 2)):
            tile.putpixel(corner, FLAGS[1])
        for _ in range(width * height // 50):
            left, top = x + chance.randrange(1, width - 3), y + chance.randrange(2, height - 2)
            box(tile, left, top, chance.randint(1, 2), 1, FLAGS[tone + chance.choice((-1, 1))])
    if variant == 5:
        crack = "....0.. ....04. ...04.. ..004.. .04.04. .04..0. 04....."
        stamp(tile, typed(crack, digits(FLAGS)), 6, 0)
    return tile


def moss(variant: int) -> Picture:
    chance, tile = random.Random(variant), blank(TILE, TILE)
    colors = {"0": GREEN[1], "1": blend(GREEN[2], FLAGS[2], 0.35), "2": blend(GREEN[3], FLAGS[3], 0.3)}
    for _ in range(3 + variant):
        tuft = chance.choice(("2.2 121 010", ".22. 2111 .00.", "21 10", "..2.. 2.1.2 11211 .000."))
        stamp(tile, typed(tuft, colors), chance.randrange(12), chance.randrange(13))
    return tile


def face(variant: int) -> Picture:
    """The front of a wall, two tiles high."""
    chance, wall = random.Random(variant), blank(TILE, 2 * TILE, BRICKS[0])
    for row in range(5):
        for left in (-4, 4, 12) if row % 2 else (0, 8):
            # A brick that goes on in the next tile has the same tone in all of them.
            tone = chance.choice((1, 2, 2, 3)) if 0 <= left <= 8 else 2
            box(wall, left, 3 + 5 * row, 7, 4, BRICKS[tone])
            box(wall, left, 3 + 5 * row, 6, 1, BRICKS[tone + 1])
    for y, tone in {0: 5, 1: 3, 2: 0, 27: 4, 28: 2, 29: 2, 30: 1, 31: 0}.items():
        box(wall, 0, y, TILE, 1, BRICKS[tone])
    box(wall, 15, 27, 1, 4, BRICKS[0])
    return wall


def banner() -> Picture:
    wall = face(0)
    colors = {**digits(RED), "b": YELLOW[0], "y": YELLOW[1], "Y": YELLOW[2], "w": YELLOW[4]}
    stamp(wall, typed(BANNER, colors), 1, 4)
    return wall


def niche() -> Picture:
    def color_at(x: int, y: int) -> Color:
        away = math.hypot(x - 7.5, min(y - 12, 0))
        if y > 25 or away > 7:
            return CLEAR
        return BRICKS[4 if (x + y) % 5 else 2] if away > 5 or y > 23 else SLATE[1]

    wall = face(1)
    stamp(wall, paint(TILE, 2 * TILE, color_at))
    stamp(wall, typed(".wwww. wwwwwg wkwwkg wkwwkg .wwwg. .wgwg.", {**BONE, "k": INK}), 5, 18)
    return wall


def carpet(part: str) -> Picture:
    """A runner from left to right: its `top`, `middle` or `bottom` row."""

    def color_at(x: int, y: int) -> Color:
        inset = {"top": y - 6, "middle": 99, "bottom": 9 - y}[part]
        if inset < 5:
            return CLEAR if inset < 0 else (RED[0], YELLOW[2], RED[0], YELLOW[1] if x % 4 < 2 else RED[1], RED[1])[inset]
        diamond = abs(x - 7.5) + abs(y - 7.5) if part == "middle" else 0
        return YELLOW[1] if diamond in (1, 6) else blend(RED[1], RED[2], 0.4 if (x + y) % 2 else 0.25)

    return paint(TILE, TILE, color_at)


def water(variant: int) -> Picture:
    chance, tile = random.Random(variant), blank(TILE, TILE, blend(TEAL[1], BLUE[2], 0.3))
    for row in range(3):
        left, top = chance.randrange(10), 5 * row + chance.randrange(1, 4)
        box(tile, left, top, chance.randint(3, 6), 1, TEAL[2])
        box(tile, left + 1, top, chance.randint(1, 2), 1, TEAL[3])
    return tile


def strip(side: str, colors: list[Color]) -> Picture:
    """Lines along one side of a tile, from its edge inwards, or around one of its corners."""

    def color_at(x: int, y: int) -> Color:
        inset = max({"n": y, "s": TILE - 1 - y, "w": x, "e": TILE - 1 - x}[way] for way in side)
        return colors[inset] if inset < len(colors) else CLEAR

    return paint(TILE, TILE, color_at)


def seal() -> Picture:
    middle = SEAL * TILE / 2 - 0.5

    def color_at(x: int, y: int) -> Color:
        away, turn = math.hypot(x - middle, y - middle), math.atan2(y - middle, x - middle)
        # How far this is from the sides of two squares, which make a star.
        star = min(abs(away * math.cos((turn + lean) % (math.pi / 2) - math.pi / 4) - 39) for lean in (0, math.pi / 4))
        mark = int(turn / math.tau % 1 * 144)
        is_rune = 59 < away < 65 and mark % 4 < 3 and random.Random(mark * 9 + int(away) // 2).random() < 0.6
        if away > 70:
            return CLEAR
        if is_rune or any(abs(away - ring) < 0.7 for ring in (24, 56, 68)) or (star < 0.6 and away < 56):
            return VIOLET[3]
        return (*VIOLET[0][:3], 200 if away > 56 else 90)

    return paint(SEAL * TILE, SEAL * TILE, color_at)


def cut(name: str, picture: Picture) -> dict[str, Picture]:
    """The tiles of a larger picture, named by their columns and rows."""
    cells = ((x, y) for y in range(picture.height // TILE) for x in range(picture.width // TILE))
    return {f"{name} {x} {y}": picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE)) for x, y in cells}


def tiles() -> dict[str, Picture]:
    shadow = [(*INK[:3], alpha) for alpha in (130, 130, 90, 90, 45, 45)]
    rim = [INK, ROCK[3], ROCK[2], ROCK[2], ROCK[1], ROCK[1]]
    found = cut("seal", seal())
    found |= {f"floor {variant}": floor(variant) for variant in range(len(PAVINGS))}
    found |= {f"moss {variant}": moss(variant) for variant in range(3)}
    found |= {f"water {variant}": water(variant) for variant in range(3)}
    found |= {f"carpet {part}": carpet(part) for part in ("top", "middle", "bottom")}
    found |= {f"shadow {side}": strip(side, shadow if side == "n" else shadow[1::2]) for side in "nwe"}
    found |= {f"rim {side}": strip(side, rim) for side in ("n", "s", "w", "e", "nw", "ne", "sw", "se")}
    found |= {f"bank {side}": strip(side, [FLAGS[5], FLAGS[3], TEAL[0], TEAL[3]]) for side in "swe"}
    found["bank n"] = strip("n", [FLAGS[5], FLAGS[3], BRICKS[1], BRICKS[1], BRICKS[0], TEAL[3], TEAL[0], TEAL[1]])
    for name, wall in {"banner": banner(), "niche": niche(), **{f"face{n}": face(n) for n in range(4)}}.items():
        found |= cut(name, wall)
    for name, rows in LITTER.items():
        found[name] = blank(TILE, TILE)
        stamp(found[name], typed(rows, BONE if name != "rubble" else {"w": FLAGS[5], "g": FLAGS[4], "k": FLAGS[0]}), 3, 4)
    return found
