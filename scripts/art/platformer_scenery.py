"""The platformer's tiles, props and parallax backdrops: a wood at dusk."""

import math
import random
from collections.abc import Callable

from PIL import ImageDraw

from palette import (
    BLUE,
    BROWN,
    CLEAR,
    GREEN,
    ORANGE,
    RED,
    SLATE,
    TEAL,
    VIOLET,
    WHITE,
    YELLOW,
    Color,
    Ramp,
)
from pixels import Picture, blank, box, digits, lit, outlined, paint, shade, stamp, typed

TILE = 16
PROP = 96

# The cells around a tile that hold no ground, as steps from it.
Air = frozenset[tuple[int, int]]


def mixed(a: Color, b: Color, amount: float) -> Color:
    return tuple(round(x + (y - x) * amount) for x, y in zip(a, b))


def between(keys: list[Color], steps: int) -> Ramp:
    """A ramp through `keys`, with `steps` shades from each to the next."""
    return (*(mixed(a, b, step / steps) for a, b in zip(keys, keys[1:]) for step in range(steps)), keys[-1])


SOIL = mixed(BROWN[0], SLATE[1], 0.55)
HAZE = mixed(RED[3], VIOLET[2], 0.45)

# The middles of stones, which repeat every two tiles across and every tile down.
STONES = [(3, 3), (11, 1), (19, 4), (27, 2), (7, 10), (15, 11), (23, 12), (31, 9)]
GRASS_DEPTH = [5, 6, 5, 4, 4, 5, 7, 6, 4, 4, 5, 6, 6, 4, 3, 4]


def ground(air: Air, half: int, darkest: int = 0) -> Picture:
    """Stones under grass, from level 2 at the air to `darkest`. `half` is the half of the pattern to show."""

    def gap(at: float, step: int) -> float:
        return max(step * TILE - at, at - step * TILE - TILE, 0)

    def depth(x: float, y: float) -> float:
        return min((math.hypot(gap(x, across), gap(y, down)) for across, down in air), default=TILE)

    def is_cut(x: int, y: int) -> bool:
        corner = {(-1 if x < 8 else 1, 0), (0, -1 if y < 8 else 1)}
        return corner <= air and min(x, 15 - x) + min(y, 15 - y) < 2

    stones = [
        (x + across - half * TILE, y + down)
        for x, y in STONES
        for across in (-32, 0, 32)
        for down in (-16, 0, 16)
    ]

    def color(x: int, y: int) -> Color:
        if is_cut(x, y):
            return CLEAR
        blades = GRASS_DEPTH[(x + 5 * half) % TILE]
        on_rim = depth(x + 0.5, y + 0.5) < 1
        if (0, -1) in air and y <= blades:
            light = 4 if y == 0 else 3 if y < 3 - x % 4 // 3 else 2
            return GREEN[{blades: 0, blades - 1: 1}.get(y, light)]
        (near, (cx, cy)), (far, _) = sorted((math.dist((x, y), stone), stone) for stone in stones)[:2]
        level = 2 if depth(cx, cy) < 5 else 1 if depth(cx, cy) < 12 else darkest
        if on_rim:
            return BROWN[0]
        if far - near < 1.1 or (level == 0 and near > 2.3):
            return BROWN[0] if level == 2 else SOIL
        slope = (x - cx) * 0.5 + (y - cy)
        body = [mixed(SOIL, BROWN[0], 0.8), mixed(BROWN[0], BROWN[1], 0.5), mixed(BROWN[1], BROWN[2], 0.4)][
            level
        ]
        if level and abs(slope) > 2:
            return mixed(body, BROWN[3] if slope < 0 else SOIL, 0.13 * level)
        return body

    return paint(TILE, TILE, color)


def cliff(air: Air, half: int) -> Picture:
    """Ground in the colours of the distance, so that it is not taken for something to stand on."""
    rock, stone = (
        ground(air, half, darkest=1),
        between([SLATE[2], mixed(SLATE[3], VIOLET[1], 0.3), SLATE[4]], 5),
    )

    def color(x: int, y: int) -> Color:
        red, green, _, alpha = rock.getpixel((x, y))
        return shade(stone, (max(red, 0.6 * green) - 45) / 150) if alpha else CLEAR

    return paint(TILE, TILE, color)


def plank(left: bool, right: bool) -> Picture:
    """A one-way platform. `left` and `right` say where it ends."""
    tile = blank(TILE, TILE)
    start, width = int(left), TILE - left - right
    box(tile, 0, 0, TILE, 6, BROWN[0])
    for row, color in enumerate([BROWN[4], BROWN[3], BROWN[3], BROWN[2], BROWN[1]]):
        box(tile, start, row, width, 1, color)
    box(tile, 8, 1, 1, 4, BROWN[1])
    box(tile, 3, 2, 3, 1, BROWN[2])
    box(tile, 11, 1, 2, 1, BROWN[2])
    return tile


def post() -> Picture:
    return typed("......0210...... ......0110...... " + "......0210...... " * 14, digits(BROWN))


def water(frame: int, is_surface: bool) -> Picture:
    def color(x: int, y: int) -> Color:
        down = y - 4 - round(1.1 * math.sin(math.tau * (x / TILE + frame / 4))) if is_surface else y + 12
        if down < 2:
            return CLEAR if down < 0 else [TEAL[4], TEAL[3]][down]
        if y % 8 == 3 and (x + y + frame * (1 if y < 8 else -1)) % TILE < 4 and down < 18:
            return TEAL[2]
        return shade((TEAL[2], TEAL[1], mixed(TEAL[1], TEAL[0], 0.5), TEAL[0]), down / 22, x, y, 0.8)

    return paint(TILE, TILE, color)


def waterfall(frame: int) -> Picture:
    starts = [3, 9, 9, 1, 13, 13, 6, 6, 11, 2, 2, 8, 14, 14, 5, 10]

    def color(x: int, y: int) -> Color:
        along = (y - 4 * frame + starts[x]) % TILE
        return TEAL[4 if along == 15 and x % 3 else 3 if along > 11 else 1 if x % 5 == 0 and along < 7 else 2]

    return paint(TILE, TILE, color)


def coin(frame: int) -> Picture:
    half = [5, 5, 5, 4, 2.4, 1, 2.4, 4][frame]

    def color(x: int, y: int) -> Color:
        across, down = (x - 7.5) / half, (y - 7.5) / 5
        reach = math.hypot(across, down)
        if reach > 1:
            return CLEAR
        if reach > 0.68:
            return YELLOW[4 if across + down < -0.5 else 1 if across + down > 0.5 else 3]
        return YELLOW[4 if x == 7 and abs(down) < 0.4 else 1 if x == 8 and abs(down) < 0.4 else 2]

    return outlined(paint(TILE, TILE, color), BROWN[0])


def on_floor(rows: str) -> Picture:
    colors = {**digits(GREEN), "r": RED[3], "y": YELLOW[3], "w": WHITE, "v": VIOLET[3], "k": BROWN[0]}
    picture = typed(
        rows, {**colors, "a": BROWN[1], "b": BROWN[2], "c": BROWN[3], "s": SLATE[4], "S": SLATE[3]}
    )
    tile = blank(TILE, TILE)
    stamp(tile, picture, (TILE - picture.width) // 2, TILE - picture.height)
    return tile


def plants() -> list[list[Picture]]:
    """Each has two frames, in which it leans one way and the other."""
    kinds = [
        ("...3....3... .3.3...3..3.", "..232..2.2.. ..222.1222.."),
        ("..r......... .ryr.....w.. ..r.....wyw.", "..2......w.. ..23...3.2.. .32.....22.."),
        ("......v... .....vv... .....vv.v. ......v.vv", "..3...2.v. ...2.32.2. ...2..222."),
        ("....3.....", ".3..3..3.. ..2.2.2..."),
    ]

    def lean(rows: str) -> str:
        return " ".join(row[1:] + "." for row in rows.split())

    return [[on_floor(f"{top} {base}"), on_floor(f"{lean(top)} {base}")] for top, base in kinds]


def sign() -> Picture:
    board = ".kkkkkkkkkkkk. kcccccccccccck kcaaabaabaaabk kcbbbbbbbbbbbk kcaabaaaababbk kbbbbbbbbbbbak"
    return on_floor(board + " .kkkkkkkkkkkk. .....kaak....." + " .....kbak....." * 4)


def mushroom(height: int) -> Picture:
    cap = "....333322.... ..33ww322222.. .33wwww22ww22. 3332ww222ww221 "
    cap += "3222222222221w 2ww222ww222111 .111111111111."
    tile = blank(TILE, TILE)
    box(tile, 5, 8, 6, 8, BROWN[3])
    box(tile, 5, TILE + 8 - height, 4, 8, BROWN[4])
    stamp(tile, typed(cap, {**digits(RED), "w": WHITE}), 1, TILE - height)
    return outlined(tile)


def vines() -> Picture:
    rows = "..1....1....1... ..12...1...21... .21....12...1... ..1...21....12.. ..2....1....2... "
    tile = blank(TILE, TILE)
    stamp(tile, typed(rows + ".......12....... ......21........ .......2........", digits(GREEN)))
    return tile


def foliage(picture: Picture, clumps: list[tuple[int, int, int]], leaves: Ramp) -> None:
    """Round clumps, each an x, a y and a radius, made of small leaves that each catch one shade."""
    chance = random.Random(clumps[0][0])
    pen = ImageDraw.Draw(picture)
    for cx, cy, radius in clumps:
        pen.ellipse((cx - radius, cy - radius, cx + radius, cy + radius), leaves[0])
        for y in range(radius, -radius - 1, -2):
            for x in range(-radius + y % 4, radius + 1, 3):
                if (height := radius * radius - x * x - y * y) > 0:
                    color = shade(
                        leaves, lit(x, y, math.sqrt(height) * 0.6) ** 1.5 + chance.uniform(-0.1, 0.1)
                    )
                    left, top = cx + x + chance.randint(-2, -1), cy + y + chance.randint(-1, 0)
                    box(picture, left, top, 4, 2, color)
                    box(picture, left + 1, top + 2, 2, 1, color)


def tree(leaves: Ramp) -> Picture:
    def bark(x: int, y: int) -> Color:
        across = (x - 48 - 2 * math.sin(y / 11)) / (3.5 + max(y - 84, 0) ** 2 / 28)
        if y < 40 or abs(across) > 1:
            return CLEAR
        return BROWN[
            0 if y < 62 or across > 0.45 or (x * 5 + y // 4 * 3) % 11 == 0 else 2 if across < -0.6 else 1
        ]

    picture = paint(PROP, PROP, bark)
    behind = [(48, 24, 15), (31, 34, 12), (65, 35, 13), (23, 48, 9), (73, 49, 9)]
    foliage(picture, [*behind, (41, 45, 12), (57, 48, 10)], leaves)
    return picture


def bush() -> Picture:
    picture = blank(PROP, PROP)
    foliage(picture, [(47, 91, 9), (36, 95, 7), (58, 95, 7)], GREEN[:3])
    return picture


def cottage() -> Picture:
    picture = blank(PROP, PROP)
    pen = ImageDraw.Draw(picture)
    box(picture, 64, 26, 9, 24, SLATE[3])
    box(picture, 64, 26, 3, 24, SLATE[4])
    box(picture, 63, 24, 11, 3, SLATE[5])
    box(picture, 16, 62, 64, 34, BROWN[4])
    box(picture, 16, 62, 64, 7, BROWN[3])
    for x in (16, 37, 56, 77):
        box(picture, x, 62, 3, 34, BROWN[1])
    for x in range(16, 80, 8):
        box(picture, x, 91, 8, 5, SLATE[3])
        box(picture, x, 91, 7, 2, SLATE[4])

    def shingle(x: int, y: int) -> Color:
        if not 36 <= y < 66 or abs(x - 47.5) > 25 + (y - 36) / 2:
            return CLEAR
        row, seam = (y - 36) % 5, (x + (y - 36) // 5 * 3) % 6
        return RED[
            0 if y == 65 else 1 if row == 4 or (seam == 0 and row > 1) else 3 if row == 0 or y < 39 else 2
        ]

    stamp(picture, paint(PROP, PROP, shingle))
    pen.rounded_rectangle((40, 72, 55, 104), 7, YELLOW[3], BROWN[0])
    pen.rounded_rectangle((43, 76, 52, 104), 4, YELLOW[4])
    for x in (22, 62):
        box(picture, x, 72, 12, 12, BROWN[0])
        for across, down in ((1, 1), (7, 1), (1, 7), (7, 7)):
            box(picture, x + across, 72 + down, 4, 4, YELLOW[3] if down == 1 else ORANGE[3])
        flowers = {"r": RED[3], "w": WHITE, "2": GREEN[2], "b": BROWN[2]}
        stamp(picture, typed(".r2.w2r.2r2. 222r2222w222 bbbbbbbbbbbb", flowers), x, 83)
    return outlined(picture, BROWN[0])


def lantern(flicker: int) -> Picture:
    def halo(x: int, y: int) -> Color:
        ring = int(math.dist((x, y), (47.5, 74)) / (6 + 0.3 * flicker))
        return (*ORANGE[3][:3], [110, 60, 26][ring]) if ring < 3 else CLEAR

    flame = [".ioyooi. .ioyyoi.", ".iooyoi. .ioywoi."][flicker] + " .iywwyi. .iywwyi. .ioyyoi."
    rows = f"...ii... ..iIii.. .iIIiii. iIIiiiii {flame} .iIiiii. ...ii..." + " ...Bb..." * 16 + " ..IIii.."
    colors = {
        "i": SLATE[2],
        "I": SLATE[4],
        "B": BROWN[2],
        "b": BROWN[1],
        "o": ORANGE[3],
        "y": YELLOW[3],
        "w": WHITE,
    }
    picture = paint(PROP, PROP, halo)
    stamp(picture, typed(rows, colors), 44, 68)
    return picture


def props() -> dict[str, list[Picture]]:
    """The frames of each, by its letter in the level."""
    return {
        "T": [tree(GREEN[:4])],
        "A": [tree((RED[0], *ORANGE[1:4]))],
        "u": [bush()],
        "H": [cottage()],
        "L": [lantern(0), lantern(1)],
    }


def sky() -> Picture:
    dusk = between([SLATE[2], VIOLET[1], HAZE, RED[3], ORANGE[3], ORANGE[4]], 3)

    def color(x: int, y: int) -> Color:
        reach = math.dist((x, y), (222, 76))
        if reach < 17:
            return YELLOW[4]
        return shade(dusk, y / 150 + 0.36 * math.exp(-(reach - 17) / 38), x, y, 0.45)

    picture, chance = paint(320, 180, color), random.Random(4)
    for _ in range(46):
        x, y = chance.randrange(320), int(chance.random() ** 2 * 46)
        picture.putpixel((x, y), chance.choice([SLATE[4], SLATE[5], VIOLET[4]]))
    return picture


def clouds() -> Picture:
    picture, chance = blank(448, 72), random.Random(7)
    pen = ImageDraw.Draw(picture)
    for left, floor, width in [(10, 30, 84), (124, 62, 60), (196, 18, 50), (272, 48, 100), (392, 68, 40)]:
        body = mixed(VIOLET[2], RED[3], floor / 80)
        for x in range(left + 8, left + width - 8, 7):
            radius = round(3 + 7 * math.sin(math.pi * (x - left) / width) * chance.uniform(0.4, 1))
            pen.pieslice((x - radius * 1.5, floor - radius, x + radius * 1.5, floor + radius), 180, 360, body)
        box(picture, left, floor - 1, width, 2, body)
        box(picture, left + 6, floor + 1, width - 10, 1, mixed(body, ORANGE[4], 0.6))
        box(picture, left + width // 2, floor + 4, width // 2, 1, mixed(body, ORANGE[4], 0.3))
    return picture


def mountains() -> Picture:
    width = 480
    peaks = [(40, 14), (118, 36), (176, 26), (262, 46), (340, 4), (410, 32)]
    rock, mist = mixed(VIOLET[1], HAZE, 0.4), mixed(HAZE, RED[3], 0.4)

    def color(x: int, y: int) -> Color:
        result = CLEAR
        for px, py in sorted(peaks, key=lambda peak: peak[1]):
            across = (x - px + width // 2) % width - width // 2
            if y >= py + abs(across) * 0.72 + 1.5 * math.sin(across / 3.1) * min(abs(across) / 12, 1):
                is_lit = across > (y - py) * 0.2 + 3 * math.sin((y - py) / 3.5)
                is_snow = y < 27 + 3 * math.sin(x / 1.7) + 2 * math.sin(x / 4.3)
                face = (
                    (RED[4] if is_lit else mixed(VIOLET[3], rock, 0.4))
                    if is_snow
                    else mixed(rock, RED[3], 0.3 * is_lit)
                )
                result = shade(between([face, mist], 4), (y - 44) / 44, x, y, 0.6)
        return result

    return paint(width, 130, color)


def pines(width: int, size: int, top: Color, bottom: Color, hill: Callable[[float], float]) -> Picture:
    """A wooded hill that repeats across. `hill` gives its height at an angle around the picture."""
    shape, chance = blank(width, 150), random.Random(size)
    pen = ImageDraw.Draw(shape)
    for x in range(width):
        floor = round(hill(math.tau * x / width))
        box(shape, x, floor, 1, 150, top)
        if x % (size // 4) == 0 and chance.random() < 0.75:
            height = round(size * chance.uniform(0.55, 1))
            for row in range(height + 4):
                half = int(row * 0.19 + (row % (size // 10 + 2)) * 0.55)
                for middle in (x - width, x, x + width):
                    pen.line((middle - half, floor - height + row, middle + half, floor - height + row), top)
    fade = between([top, bottom], 4)
    return paint(
        width,
        150,
        lambda x, y: shade(fade, (y - size - 4) / 44, x, y, 0.6) if shape.getpixel((x, y))[3] else CLEAR,
    )


def backdrops() -> dict[str, Picture]:
    far = mixed(VIOLET[1], SLATE[3], 0.35)
    near = mixed(VIOLET[0], SLATE[2], 0.6)
    return {
        "sky": sky(),
        "clouds": clouds(),
        "mountains": mountains(),
        "hills": pines(
            384,
            16,
            far,
            mixed(far, HAZE, 0.55),
            lambda turn: 28 + 7 * math.sin(2 * turn) + 4 * math.sin(3 * turn + 1),
        ),
        "forest": pines(
            420, 42, near, mixed(near, BLUE[0], 0.5), lambda turn: 54 + 9 * math.sin(2 * turn + 2)
        ),
    }
