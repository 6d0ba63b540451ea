"""Makes assets/stars."""

import math
import random

from lettering import title
from palette import BLUE, BROWN, CLEAR, ORANGE, RED, SLATE, TEAL, VIOLET, WHITE, YELLOW, Color, Ramp
from pixels import Picture, blank, box, digits, grid, lit, outlined, paint, save, shade, stamp, typed
from synth import melody, mix, noise, save_wav, sine, tone, triangle

SHIP = """
    ......................
    ..qqr.................
    ...rrrr...............
    ...pprrr..............
    ....p66777766.........
    .34567777766ddcc......
    .235666666666cbbb66...
    .2355rrrrr55556666677.
    .2344ppppp4444455544..
    .23344444444333333....
    ....p33333322.........
    ...pprrr..............
    ...rrrp...............
    ..rrp.................
    ......................
"""
FLAMES = (
    "......ooy ..ooyyyww oooyywwww ..ooyyyww ......ooy",
    ".......oy ....ooyyw ..ooyywww ....ooyyw .......oy",
    ".......oy ...o.oyyw o..oyywww .....oyyw .......oy",
)
HEART = "......... ..33.22.. .3432222. .3322221. ..22221.. ...221... ....1.... ........."


def rock(size: int, ramp: Ramp, seed: int) -> Picture:
    """Sixteen frames of a lumpy, cratered rock that turns while the light stays put."""
    chance = random.Random(seed)
    lumps = [
        (count, chance.uniform(0, math.tau), depth) for count, depth in ((2, 0.11), (3, 0.08), (5, 0.05))
    ]
    pits = ((0.4, 0.25), (0.52, 0.19), (0.58, 0.15), (0.68, 0.11), (0.16, 0.08))[: size // 9]
    craters = [(index * 2.3 + seed, *pit) for index, pit in enumerate(pits)]

    def color_at(x: int, y: int, turn: float) -> Color:
        u, v = ((each + 0.5 - size / 2) / (size / 2 - 1) for each in (x, y))
        angle = math.atan2(v, u) - turn
        edge = 0.8 + sum(depth * math.sin(count * angle + phase) for count, phase, depth in lumps)
        rest = min(edge, 1) ** 2 - u * u - v * v
        if rest <= 0:
            return CLEAR
        light = lit(u, v, math.sqrt(rest) + 0.1)
        for direction, distance, radius in craters:
            du, dv = u - distance * math.cos(direction + turn), v - distance * math.sin(direction + turn)
            if math.hypot(du, dv) < radius:
                light = light * 0.5 + (du + dv) / radius * 0.2
            elif math.hypot(du, dv) < radius + 2 / size and du + dv > 0:
                light += 0.25
        return shade(ramp, 0.15 + light * 0.72, x, y, dither=0.25)

    turns = [math.tau * frame / 16 for frame in range(16)]
    return grid([outlined(paint(size, size, lambda x, y: color_at(x, y, turn))) for turn in turns], 16)


def gem(frame: int) -> Picture:
    """An octahedron, a sixth of a quarter turn further in each frame."""
    corners = sorted(math.sin(math.pi / 2 * (frame / 6 + corner - 2)) for corner in range(1, 4))

    def color_at(x: int, y: int) -> Color:
        reach = 5 * (1 - abs(y - 7) / 6.6)
        if abs(x - 6) > reach:
            return CLEAR
        face = sum((x - 6) / reach > corner for corner in corners[1:])
        return WHITE if (x, y) == (5, 5) else TEAL[max(4 - face - (y > 7), 1)]

    return outlined(paint(13, 15, color_at), TEAL[0])


def cloudiness(x: int, y: int) -> float:
    """Soft lumps, from about -1 to 1, that repeat every 320 by 240."""
    terms = (
        (1, 1, 0.5),
        (2, -1, 0.3),
        (3, 3, 0.18),
        (5, -4, 0.12),
        (8, 5, 0.08),
        (-11, 9, 0.05),
        (17, 12, 0.03),
    )
    return sum(height * math.sin(math.tau * (a * x / 320 + b * y / 240) + a * b) for a, b, height in terms)


def nebula() -> Picture:
    ramp = (CLEAR, (*VIOLET[0][:3], 110), (*VIOLET[0][:3], 200), (*VIOLET[1][:3], 150))
    return paint(320, 240, lambda x, y: shade(ramp, cloudiness(x, y) * 0.8 + 0.1, x, y, dither=0.8))


def planet(radius: int, ramp: Ramp) -> Picture:
    def color_at(x: int, y: int) -> Color:
        u, v = (x - 2 * radius) / radius, (y - radius) / radius
        rest = 1 - u * u - v * v
        tilted = v + 0.3 * u
        ring = math.hypot(u, tilted * 4.2)
        if 1.35 < ring < 1.9 and not 1.62 < ring < 1.7 and (rest <= 0 or tilted > 0):
            return SLATE[3 if ring < 1.62 else 2]
        if rest <= 0:
            return CLEAR
        bands = 0.07 * math.sin((tilted - 0.2 * math.sqrt(rest)) * 15)
        return shade(ramp, lit(u, v, math.sqrt(rest)) * 0.9 + bands, x, y, dither=0.7)

    return paint(4 * radius + 1, 2 * radius + 1, color_at)


def planets() -> Picture:
    picture = blank(640, 240)
    stamp(picture, planet(24, (SLATE[0], SLATE[1], BLUE[0], BLUE[1])), 205, 150)
    stamp(picture, planet(13, (SLATE[0], RED[0], RED[1])), 520, 40)
    return picture


def dust() -> Picture:
    picture, chance = blank(320, 240), random.Random(8)
    for y in range(5, 240, 13):
        x, length = chance.randrange(310), chance.randrange(3, 9)
        box(picture, x, y, length, 1, SLATE[2])
        box(picture, x, y, 2, 1, SLATE[3])
    return picture


def orbit() -> Picture:
    """The still picture: the rim of a world at night."""

    def color_at(x: int, y: int) -> Color:
        height = math.hypot(x - 100, y - 560) - 400
        if height > 0:
            return shade((SLATE[0], SLATE[1], BLUE[0], BLUE[1]), math.exp(-height / 34), x, y, dither=1)
        if height > -2:
            return BLUE[3]
        land = cloudiness(x * 2, round(height * 7)) > 0.15
        ramp = (SLATE[1], TEAL[0], TEAL[1]) if land else (SLATE[1], BLUE[0], BLUE[1], BLUE[2])
        return shade(ramp, math.exp(height / 36), x, y, dither=0.8)

    return paint(320, 240, color_at)


def pictures() -> dict[str, Picture]:
    hull = {**digits(SLATE), **dict(zip("prq", RED[1:4])), **dict(zip("bcd", BLUE[2:5]))}
    fire = {"o": ORANGE[2], "y": YELLOW[3], "w": WHITE}
    return {
        "dust": dust(),
        "flame": grid([typed(flame, fire) for flame in FLAMES], 1),
        "gem": grid([gem(frame) for frame in range(6)], 6),
        "heart": outlined(typed(HEART, digits(RED))),
        "nebula": nebula(),
        "orbit": orbit(),
        "planets": planets(),
        "rock-large": rock(48, BROWN, 1),
        "rock-medium": rock(30, SLATE[2:7], 4),
        "rock-small": rock(18, BROWN, 9),
        "ship": outlined(typed(SHIP, hull)),
        "title": title("STARS", [YELLOW], 5),
    }


if __name__ == "__main__":
    for name, picture in pictures().items():
        save(picture, f"assets/stars/{name}.png")
    save_wav(melody(triangle, (19, 26), 0.06, 0.16), "assets/stars/gem.wav", peak=0.3)
    save_wav(
        mix(tone(noise, 2500, 0.5, glide_to=120), tone(sine, 90, 0.3, glide_to=35)), "assets/stars/crash.wav"
    )
    save_wav(tone(triangle, 180, 0.3, glide_to=900), "assets/stars/launch.wav", peak=0.3)
