"""Makes assets/breakout."""

import math
import random

from PIL import ImageDraw

from lettering import title
from palette import BLUE, CLEAR, GREEN, INK, ORANGE, RED, SLATE, TEAL, VIOLET, WHITE, YELLOW, Color, Ramp
from pixels import Picture, blank, blend, box, digits, grid, keyed, outlined, paint, save, stamp, typed
from synth import melody, mix, noise, note, save_wav, sine, square, tone, triangle

RAINBOW = (RED, ORANGE, YELLOW, GREEN, TEAL, BLUE, VIOLET)
LEVEL_RAMPS = (SLATE, TEAL, RED, BLUE, GREEN, VIOLET, SLATE, RED)
STEEL = SLATE[2:7]
SHINE_FRAMES = 8
BAT_CELL = (112, 14)

BALL = """
    ....1111....
    ..11566511..
    .1567776541.
    .1677776641.
    156777666541
    167776665541
    166666665441
    156666655431
    .1455555431.
    .1344444351.
    ..11355511..
    ....1111....
"""
BOMB = """
    ......w.w
    ....00.w.
    ..0000..w
    .0w0000..
    0w000000.
    00000000.
    00000000.
    .000000..
    ..0000...
"""
CRACK = """
    ....0.......
    ....04......
    .....00.....
    .....4404...
    .......0....
    ......000...
    ....004440..
    ...044....00
    ..04......44
    ..0.........
    ..40........
    ...0........
"""
GUN = ".0ww0. .0yy0. 007500 075530 075530 .0330."
GIFTS = (
    (GREEN, "..#.....#.. .##.....##. ########### .##.....##. ..#.....#.."),
    (RED, "..#.....#.. ..#.....#.. ........... ..#.....#.. .###...###."),
    (ORANGE, "...#.#.#... ....###.... ..#######.. ....###.... ...#.#.#..."),
    (BLUE, "...#####... ....###.... .....#..... ....#.#.... ...#####..."),
    (TEAL, "........... .#...#...#. ###.###.### .#...#...#. ..........."),
    (VIOLET, "...##.##... ..#######.. ...#####... ....###.... .....#....."),
)


def brick(ramp: Ramp) -> Picture:
    picture = blank(32, 16, ramp[0])
    box(picture, 0, 0, 31, 15, ramp[1])
    box(picture, 0, 0, 30, 13, ramp[3])
    box(picture, 2, 2, 27, 11, ramp[2])
    box(picture, 29, 1, 1, 12, ramp[2])
    box(picture, 1, 0, 27, 1, ramp[4])
    box(picture, 0, 1, 1, 4, ramp[4])
    box(picture, 4, 4, 7, 1, ramp[3])
    box(picture, 13, 4, 2, 1, ramp[3])
    for x in range(3, 29, 2):
        picture.putpixel((x, 12), ramp[1])
    for corner in ((0, 0), (30, 0), (0, 14), (30, 14)):
        picture.putpixel(corner, ramp[0])
    return picture


def steel(cracked: bool) -> Picture:
    picture = brick(STEEL)
    box(picture, 2, 2, 27, 10, STEEL[2])
    for x in (4, 25):
        for y in (3, 9):
            stamp(picture, typed("43 30", digits(STEEL)), x, y)
    if cracked:
        stamp(picture, typed(CRACK, {"0": SLATE[1], "4": STEEL[3]}), 10, 1)
    return picture


def bomb() -> Picture:
    picture = brick(YELLOW)
    stamp(picture, paint(27, 11, lambda x, y: SLATE[1] if (x + y) % 8 < 4 else YELLOW[2]), 2, 2)
    box(picture, 9, 1, 14, 13, RED[0])
    box(picture, 10, 1, 12, 13, RED[2])
    box(picture, 10, 1, 12, 1, RED[3])
    stamp(picture, typed(BOMB, {"0": INK, "w": YELLOW[4]}), 12, 3)
    return picture


def shining(picture: Picture, ramp: Ramp, frame: int) -> Picture:
    """Frame 0 is plain, and in the rest a band of light crosses the brick."""

    def color_at(x: int, y: int) -> Color:
        color, behind = picture.getpixel((x, y)), frame * 7 - 3 - (x + y)
        if frame == 0 or color not in ramp[1:] or not (0 <= behind < 5 or behind == 7):
            return color
        return (*ramp, WHITE, WHITE)[ramp.index(color) + (2 if behind < 5 else 1)]

    return paint(*picture.size, color_at)


def bricks() -> Picture:
    kinds = [(brick(ramp), ramp) for ramp in RAINBOW]
    kinds += [(steel(False), STEEL), (steel(True), STEEL), (bomb(), YELLOW)]
    return grid([shining(*kind, frame) for kind in kinds for frame in range(SHINE_FRAMES)], SHINE_FRAMES)


def pill(width: int, shades: str, ramp: Ramp) -> Picture:
    """A rounded bar with a digit of `shades` for each row, inside a clear margin of one pixel."""
    height = len(shades)

    def color_at(x: int, y: int) -> Color:
        beyond = max(abs(x + 0.5 - width / 2) - (width - 2 - height) / 2, 0)
        if math.hypot(beyond, y - 0.5 - height / 2) > height / 2 + 0.2 or not 0 < y <= height:
            return CLEAR
        return ramp[int(shades[y - 1])]

    return paint(width, height + 2, color_at)


def bat(width: int, ramp: Ramp, armed: bool = False) -> Picture:
    picture, hull = pill(width, "344332222110", ramp), pill(width, "677665554432", SLATE)
    picture.paste(hull.crop((14, 0, width - 14, 14)), (14, 0))
    for x in (13, width - 14):
        box(picture, x, 1, 1, 12, SLATE[1])
    box(picture, width // 2 - 13, 5, 26, 4, SLATE[1])
    for x in range(width // 2 - 12, width // 2 + 12, 5):
        stamp(picture, typed("4433 3322", digits(ramp)), x, 6)
    if armed:
        for x in (4, width - 10):
            stamp(picture, typed(GUN, {**digits(SLATE), "w": WHITE, "y": YELLOW[3]}), x, 1)
    cell = blank(*BAT_CELL)
    stamp(cell, outlined(picture))
    return cell


def gift(ramp: Ramp, icon: str) -> Picture:
    picture = pill(26, "34322222110", ramp)
    stamp(picture, typed(icon, {"#": ramp[0]}), 8, 5)
    stamp(picture, typed(icon, {"#": WHITE}), 8, 4)
    return outlined(picture)


def blast(frame: int) -> Picture:
    """Puffs of fire that fly apart, cool and shrink."""
    picture, chance = blank(48, 48), random.Random(5)
    heat = (WHITE, YELLOW[4], YELLOW[3], ORANGE[3], ORANGE[2], RED[2], RED[1], SLATE[3], SLATE[3], SLATE[2])
    reach = 17 * (1 - 0.68 ** (frame + 0.5))
    puffs = [(turn * 2.4, chance.uniform(0.35, 1), chance.uniform(0.7, 1.1)) for turn in range(13)]
    for layer in range(3):
        for angle, distance, size in puffs:
            radius = size * (6, 8, 8.5, 8, 6.5, 5, 3.5, 2)[frame] * (1 - layer * 0.27)
            x = 24 + math.cos(angle) * reach * distance - layer * 0.7
            y = 24 + math.sin(angle) * reach * distance - layer * 0.9
            ImageDraw.Draw(picture).circle((round(x), round(y)), round(radius), heat[frame + 2 - layer])
    return picture


def backdrop(ramp: Ramp, diagonal: bool) -> Picture:
    """Bevelled tiles: quiet, but light enough to show the shadows."""
    dark, middle, light = (blend(SLATE[1 + step], ramp[step], 0.42 - 0.12 * step) for step in range(3))
    if ramp is SLATE:
        dark, middle, light = SLATE[1:4]

    def color_at(x: int, y: int) -> Color:
        across, down = ((x + y) % 64, (y - x) % 64) if diagonal else (x, y)
        u, v = across % 32, down % 32
        ring = max(abs(u - 16), abs(v - 16))
        if ring == 16:
            return blend(middle, dark, 0.5)
        face = blend(middle, light, 0.3 if (across < 32) == (down < 32) else 0.1)
        return blend(face, light, 0.5) if u == 1 or ring == 3 else face

    return paint(64, 64, color_at)


def pipe() -> Picture:
    """An upright piece of the border, 16 wide."""
    picture = paint(16, 64, lambda x, y: SLATE[int("0356655444433220"[x])])
    stamp(
        picture, paint(16, 20, lambda x, y: SLATE[0 if y in (0, 19) else int("1677666555544331"[x])]), 0, 22
    )
    box(picture, 5, 26, 6, 12, SLATE[1])
    stamp(picture, paint(4, 10, lambda x, y: TEAL[1 if y % 3 == 0 else int("3432"[x])]), 6, 27)
    return picture


def corner() -> Picture:
    picture = blank(16, 16, INK)
    box(picture, 1, 1, 14, 14, SLATE[3])
    box(picture, 1, 1, 13, 13, SLATE[6])
    box(picture, 2, 2, 12, 12, SLATE[5])
    light = ".0000. 034320 044320 033220 022210 .0000."
    stamp(picture, typed(light, digits(TEAL)), 5, 5)
    return picture


def pictures() -> dict[str, Picture]:
    fiery = dict(zip("134567", (RED[0], RED[2], ORANGE[2], ORANGE[3], YELLOW[3], WHITE)))
    return {
        "backdrops": grid([backdrop(ramp, level % 2 == 0) for level, ramp in enumerate(LEVEL_RAMPS)], 1),
        "balls": keyed(grid([typed(BALL, digits(SLATE)), typed(BALL, fiery)], 1)),
        "bats": keyed(grid([bat(80, BLUE), bat(112, GREEN), bat(80, RED, True), bat(112, RED, True)], 1)),
        "blast": grid([blast(frame) for frame in range(8)], 8),
        "bricks": bricks(),
        "corner": corner(),
        "gifts": grid([gift(*each) for each in GIFTS], 1),
        "side": pipe(),
        "title-large": title("BREAKOUT", RAINBOW, 7),
        "title-medium": title("BREAKOUT", RAINBOW, 4),
        "title-small": title("BREAKOUT", RAINBOW, 2),
        "top": paint(64, 16, lambda x, y, side=pipe(): side.getpixel((y, x))),
    }


SOUNDS = {
    "bat": tone(square, note(-5), 0.09, glide_to=note(0)),
    "blast": mix(tone(noise, 1800, 0.4, glide_to=150), tone(sine, 110, 0.25, glide_to=40)),
    "brick": mix(tone(triangle, note(12), 0.12), tone(noise, 6000, 0.03, volume=0.4)),
    "cleared": melody(square, (0, 4, 7, 12, 16, 19, 24), 0.07, 0.25),
    "gift": melody(triangle, (12, 19, 24), 0.05, 0.14),
    "laser": tone(triangle, 1600, 0.09, glide_to=400),
    "miss": tone(square, note(0), 0.5, glide_to=note(-24)),
    "steel": mix(tone(sine, 1320, 0.12), tone(sine, 1870, 0.08, volume=0.6)),
    "wall": tone(triangle, note(-5), 0.05),
}

if __name__ == "__main__":
    for name, picture in pictures().items():
        save(picture, f"assets/breakout/{name}.png")
    for name, samples in SOUNDS.items():
        save_wav(samples, f"assets/breakout/{name}.wav", peak=0.2 if name in ("laser", "wall") else 0.35)
