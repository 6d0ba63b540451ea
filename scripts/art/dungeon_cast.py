"""The dungeon's moving things and props. Each stands on the middle of its frame's bottom edge."""

import math

from PIL import ImageDraw

from dungeon_tiles import BRICKS
from palette import BROWN, CLEAR, GREEN, INK, ORANGE, RED, SLATE, TEAL, VIOLET, WHITE, YELLOW, Color
from pixels import Picture, blank, box, digits, lit, outlined, paint, shade, stamp, typed

HERO = """
    ..23............
    ...2333.........
    ...234433.......
    ..23443333......
    ..2343211122....
    .23332kkkkk12...
    .2332kkYkkYk1...
    .1232kkYkkYk1...
    .12222kkkkk1....
    ..1oOOOOOOo.....
    .oO2oooooo21ss..
    oO233222222.bb..
    .12332222211YYb.
    .12322222211wYb.
    1223222122.bYOb.
    1122211112..bb..
"""
HERO_COLORS = {**digits(RED), "k": INK, "Y": YELLOW[3], "w": WHITE, "o": YELLOW[1], "O": YELLOW[2], "b": BROWN[1], "s": BROWN[3]}

SKELETON = """
    ...wwwww......
    ..wwwwwww.....
    ..gwwwwwww...S
    ..gwkkwkkw...S
    ..gwkrwkrw..Ss
    ..ggwwkwww..Ss
    ...ggwwww...Ss
    ....gkwkw...Ss
    ...dddgdd..bbb
    ..wgwwwwwg..b.
    .w.dddgddd.ww.
    .w.gwwwwg.w...
    .g..ddgd......
    ....gwwwg.....
"""
BONES = {"w": SLATE[7], "g": SLATE[5], "d": SLATE[2], "k": INK, "r": RED[3], "S": SLATE[6], "s": SLATE[4], "b": YELLOW[1]}

# The left halves.
BATS = [
    "3....... 23....2. 123...22 1123.232 .11232y2 .1.11222 .....12w ......1. ........",
    "........ ......2. ......22 ..333232 .32222y2 32111222 21.1.12w 1.....1. ........",
    "........ ......2. ......22 .....232 ...332y2 ..321222 .321.12w .211..1. .1.1....",
]

KEEPER = """
    .....2332......4.
    ....234432....444
    ...23444332...343
    ...23411132....2.
    ..2341w1w132...2.
    ..2341111132...2.
    ..2334www432...2.
    ..233wwwww332..2.
    .2333wwwww3332442
    .23433www33333442
    .234333w333232.2.
    .2343333332.2..2.
    .2343333322....2.
    .2333323322....2.
    ..233323322....2.
    ..23322322.....2.
    ...232.22......2.
    ..232..2.........
    .22..............
"""

BRAZIER = """
    4555555555555443  3444444444443332  .22222222222221.  .13443333332221.  ..133333322221..
    ....12222211....  ......2321......  ......3421......  ......2321......  ....23443221....  ...2333322221...
"""
URN = """
    ..344432..  ...1111...  ...2321...  .23443221.  2344332221  2yyyyyyyy1  2343332221  1233322211  .12222211.  ..111111..
"""
HEART = ".33.33. 3443332 3433332 2333322 .23322. ..222.. ...2..."
GEMS = ["..4.. .443. 44332 43322 .322. ..2..", "..4.. .343. .432. .432. .322. ..2..", "..3.. .344. 33443 23332 .232. ..2.."]


def framed(picture: Picture, lift: int = 0, height: int = 0) -> Picture:
    """With an outline, `lift` pixels above the ground, and of an even width."""
    frame = blank(picture.width + 2 + picture.width % 2, height or picture.height + 2 + lift)
    stamp(frame, picture, 1, frame.height - 1 - picture.height - lift)
    return outlined(frame)


def walker(body: Picture, leg: Color, left: int, step: int, is_walking: bool = True) -> Picture:
    """One of four frames, with legs from the column `left`."""
    picture = blank(body.width, body.height + 4)
    swing = (1, 0, -1, 0)[step] if is_walking else 0
    for x, way in ((left, swing), (left + 4, -swing)):
        box(picture, x + way, body.height, 1, 4 - (way > 0), leg)
        box(picture, x + way, body.height + 3 - (way > 0), 2, 1, leg)
    stamp(picture, body, 0, 1 + step % 2 if not is_walking else 1 - step % 2)
    return framed(picture)


def slime(step: int) -> Picture:
    wide, high, lift = ((7, 10, 0), (8, 8, 0), (6, 12, 1), (6.5, 11, 3))[step]

    def color_at(x: int, y: int) -> Color:
        across, down = (x - 7.5) / wide, (y - 11 + high * 0.35) / (high * 0.68)
        depth = 1 - across**2 - down**2
        return shade(GREEN[1:], lit(across, down, math.sqrt(depth)) ** 1.5 * 0.9) if depth > 0 else CLEAR

    picture = paint(16, 12, color_at)
    stamp(picture, typed("wk.wk kk.kk", {"k": INK, "w": WHITE}), 7, 12 - high // 2)
    return framed(picture, lift, 18)


def bat(step: int) -> Picture:
    rows = " ".join(half + half[::-1] for half in BATS[(0, 1, 2, 1)[step]].split())
    return framed(typed(rows, {**digits(VIOLET[1:]), "y": YELLOW[4], "w": WHITE}), 6 + step % 3, 20)


def flame(width: int, height: int, step: int) -> Picture:
    def color_at(x: int, y: int) -> Color:
        up, phase = 1 - y / (height - 1), step * math.tau / 6
        across = (x - (width - 1) / 2) / (width / 2) - 0.4 * up * math.sin(6 * up - phase)
        girth = math.sin(math.pi * (0.3 + 0.7 * up)) * (1 - 0.4 * up) * (1 + 0.15 * math.sin(9 * up - 2 * phase))
        heat = girth - abs(across)
        return shade((RED[2], *ORANGE[2:], YELLOW[4]), 1.35 * heat) if heat > 0 else CLEAR

    return paint(width, height, color_at)


def burning(holder: Picture, fire: Picture) -> Picture:
    holder = framed(holder)
    picture = blank(holder.width, holder.height + fire.height - 2)
    stamp(picture, holder, 0, fire.height - 2)
    stamp(picture, fire, (holder.width - fire.width) // 2, 0)
    return picture


def pillar() -> Picture:
    picture = blank(16, 40)
    for x, tone in enumerate((2, 4, 5, 3, 5, 4, 2, 4, 3, 1, 2, 1), 2):
        box(picture, x, 0, 1, 40, BRICKS[tone])
    for y in (17, 26):
        box(picture, 2, y, 12, 1, BRICKS[1])
    # The inset and the tone of each row of the capital, and of the base.
    rows = [(0, 5), (0, 4), (0, 4), (0, 4), (0, 5), (0, 2), (0, 2), (1, 0), (1, 3), (2, 0)]
    base = [(1, 5), (1, 2), (0, 4), (0, 5), (0, 3), (0, 2), (0, 2), (0, 1)]
    for y, (inset, tone) in [*enumerate(rows), *enumerate(base, 32)]:
        box(picture, inset, y, 16 - 2 * inset, 1, BRICKS[tone])
        box(picture, 13 - inset, y, 3, 1, BRICKS[max(tone - 1, 0)])
    return framed(picture)


def crystal() -> Picture:
    picture = blank(18, 22)
    pen = ImageDraw.Draw(picture)
    for foot, top, lean, half in ((9, 0, 0, 3), (5, 9, -3, 2), (13, 7, 3, 2), (9, 15, 1, 2)):
        tip, neck = (foot + lean, top), top + 4
        for side, color in ((-half, TEAL[3]), (half, TEAL[2])):
            pen.polygon([tip, (foot + lean + side, neck), (foot + side, 21), (foot, 21)], color)
        pen.line([tip, (foot, 20)], TEAL[4])
        pen.line([(foot + lean + half, neck), (foot + half, 21)], TEAL[1])
    return framed(picture)


def disc(radius: int, colors: tuple[Color, ...]) -> Picture:
    """Rings from the rim to the middle."""

    def color_at(x: int, y: int) -> Color:
        inside = 1 - math.hypot(x - radius + 0.5, y - radius + 0.5) / radius
        return colors[min(int(inside * 1.4 * len(colors)), len(colors) - 1)] if inside > 0 else CLEAR

    return paint(2 * radius, 2 * radius, color_at)


def animations() -> dict[str, tuple[list[Picture], int]]:
    """The frames, and the milliseconds of each. A capital marks an entity of the level."""
    hero, skeleton = typed(HERO, HERO_COLORS), typed(SKELETON, BONES)
    keeper = typed(KEEPER, {**digits(TEAL), "w": WHITE})
    sconce = typed("454433 .3322. ..32.. ..32.. .2321. ..21..", digits(SLATE))
    return {
        "Hero": ([walker(hero, BROWN[2], 4, step, False) for step in (0, 1)], 450),
        "run": ([walker(hero, BROWN[2], 4, step) for step in range(4)], 100),
        "Skeleton": ([walker(skeleton, SLATE[6], 4, step) for step in range(4)], 150),
        "Slime": ([slime(step) for step in range(4)], 140),
        "Bat": ([bat(step) for step in range(4)], 80),
        "Keeper": ([framed(keeper, lift, 26) for lift in (2, 3, 4, 4, 3, 2)], 200),
        "Brazier": ([burning(typed(BRAZIER, digits(SLATE)), flame(14, 17, step)) for step in range(6)], 90),
        "Torch": ([burning(sconce, flame(8, 12, step)) for step in range(6)], 90),
        "Pillar": ([pillar()], 100),
        "Crystal": ([crystal()], 100),
        "Urn": ([framed(typed(URN, {**digits(BROWN), "y": TEAL[2]}))], 100),
        "Gem": ([framed(typed(GEMS[turn], digits(YELLOW)), lift, 12) for turn, lift in ((0, 2), (1, 3), (2, 3), (1, 2))], 120),
        "Heart": ([framed(typed(HEART, digits(RED)), lift, 12) for lift in (2, 3)], 300),
        "smoke": ([disc(radius, (SLATE[3], SLATE[4])) for radius in (3, 4, 4, 3, 2, 1)], 100),
    }


def stills() -> dict[str, Picture]:
    bolt = "......23332. ..122334443. 112334444443 ..122334443. ......23332."
    panel = blank(16, 16)
    for inset, color in enumerate([INK, YELLOW[1], YELLOW[0], SLATE[1]]):
        box(panel, inset, inset, 16 - 2 * inset, 16 - 2 * inset, color)
    for x, y in ((0, 0), (11, 0), (0, 11), (11, 11)):
        stamp(panel, typed("kkkkk k43.k k321k k.11k kkkkk".replace(".", "2"), {**digits(YELLOW), "k": INK}), x, y)
    return {
        "bolt": typed(bolt, digits((*ORANGE[:4], YELLOW[4]))),
        "orb": disc(4, (VIOLET[2], VIOLET[3], WHITE)),
        "spark": typed("ggww", {"g": (255, 255, 255, 140), "w": WHITE}),
        "heart": framed(typed(HEART, digits(RED))),
        "panel": panel,
    }
