"""Makes assets/ball: a starfish on the sea bed."""

import math
import random

from palette import BROWN, CLEAR, GREEN, ORANGE, SLATE, TEAL, VIOLET, Color, Ramp
from pixels import Picture, blank, digits, lit, outlined, paint, save, shade, stamp, typed
from synth import save_wav, sine, tone

WIDTH, HEIGHT = 324, 330
CENTER = (166, 168)
# For each arm: its direction in radians, how far it curls, and its length.
ARMS = ((-1.75, 0.38, 128), (-0.42, 0.3, 126), (0.85, -0.3, 132), (2.05, 0.34, 128), (3.3, -0.28, 124))


def along(arm: tuple[float, float, int], part: float, aside: float = 0) -> tuple[float, float, float]:
    """The point `part` of the way out and `aside` of the half-width across, and that half-width."""
    angle, curl, length = arm
    angle += curl * part**2
    half_width = 7 + 31 * (1 - part) ** 1.1
    x, y = part * length, aside * half_width
    return (
        CENTER[0] + x * math.cos(angle) - y * math.sin(angle),
        CENTER[1] + x * math.sin(angle) + y * math.cos(angle),
        half_width,
    )


def starfish() -> Picture:
    # Blobs along each arm merge into one field, whose level is the height of the body.
    field = [[0.0] * WIDTH for _ in range(HEIGHT)]
    for arm in ARMS:
        ridge: dict[tuple[int, int], float] = {}
        for step in range(121):
            cx, cy, radius = along(arm, step / 120)
            for y in range(max(int(cy - 2 * radius), 0), min(int(cy + 2 * radius), HEIGHT)):
                for x in range(max(int(cx - 2 * radius), 0), min(int(cx + 2 * radius), WIDTH)):
                    ridge[x, y] = max(ridge.get((x, y), -99), radius - math.hypot(x - cx, y - cy))
        for (x, y), inside in ridge.items():
            field[y][x] += math.exp(inside / 4)

    def height(x: int, y: int) -> float:
        level = field[y % HEIGHT][x % WIDTH]
        return 5.2 * math.sqrt(4 * math.log(level)) if level > 1 else 0

    def color_at(x: int, y: int) -> Color:
        if height(x, y) == 0:
            return CLEAR
        light = lit(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1), 2)
        return shade(ORANGE, 0.16 + 0.66 * light, x, y, dither=0.5)

    picture = outlined(paint(WIDTH, HEIGHT, color_at), ORANGE[0])
    knob = typed(".443. 44431 44321 33211 .111.", digits(ORANGE))
    pimple = typed("43. 321 .1.", digits(ORANGE))
    for arm in ARMS:
        spots = [(knob if step < 9 else pimple, along(arm, step / 12)) for step in range(1, 13)]
        spots += [(pimple, along(arm, step / 14, side)) for step in range(4, 13) for side in (-0.55, 0.55)]
        for spot, (x, y, _) in spots:
            stamp(picture, spot, round(x) - spot.width // 2, round(y) - spot.height // 2)
    return picture


def sea_bed(x: int, y: int) -> Color:
    phase = (y + 0.35 * x + 9 * math.sin(x / 27 + y / 61) + 4 * math.sin(x / 11 - y / 23)) / 30 % 1
    ripple = 0.13 * (phase / 0.8 if phase < 0.8 else (1 - phase) / 0.2)
    return shade(TEAL, 0.62 - 0.44 * math.hypot(x - 110, y - 90) / 320 + ripple, x, y, dither=0.55)


def pebble(radius: int, ramp: Ramp) -> Picture:
    def color_at(x: int, y: int) -> Color:
        u, v = (x - radius - 1) / (radius + 0.4), (y - radius - 1) / (radius * 0.75 + 0.4)
        rest = 1 - u * u - v * v
        return shade(ramp[1:], lit(u, v, math.sqrt(rest)) ** 2) if rest > 0 else CLEAR

    return outlined(paint(2 * radius + 3, 2 * radius + 3, color_at), ramp[0])


def scallop(ramp: Ramp, turn: float) -> Picture:
    def color_at(x: int, y: int) -> Color:
        u = (x - 22) * math.cos(turn) + (y - 22) * math.sin(turn)
        v = (x - 22) * math.sin(turn) - (y - 22) * math.cos(turn) + 14
        angle, distance = math.atan2(u, v), math.hypot(u, v)
        rib = math.cos(angle * 22)
        if abs(angle) < 0.95 and distance < 30 - 8 * angle**2 + 0.8 * rib:
            return ramp[2 if rib < -0.45 else 4 if 12 < distance < 23 - 8 * angle**2 else 3]
        return ramp[2] if abs(u) < 8 and 0 < v < 6 else CLEAR

    return outlined(paint(44, 44, color_at), ramp[0])


def weed(length: int, lean: float) -> Picture:
    def color_at(x: int, y: int) -> Color:
        part = (length - y) / (length - 2)
        across = x - 30 - lean * part * part - 3 * math.sin(part * 9 + lean)
        if part > 1 or abs(across) > 4.2 * math.sqrt(1 - part):
            return CLEAR
        return GREEN[3 if across < -1 else 1 if across < 0.2 else 2]

    return outlined(paint(60, length, color_at), GREEN[0])


def scene() -> Picture:
    chance, things = random.Random(3), blank(WIDTH, HEIGHT)
    stones = (
        (40, 40, 11),
        (60, 56, 6),
        (31, 64, 4),
        (280, 214, 9),
        (298, 232, 5),
        (176, 296, 7),
        (192, 308, 4),
    )
    for index, (x, y, radius) in enumerate(stones):
        stamp(things, pebble(radius, BROWN if index % 3 == 1 else SLATE[2:7]), x - radius, y - radius)
    stamp(things, scallop(VIOLET, 0.5), 238, 30)
    stamp(things, scallop(BROWN, -0.7), 26, 196)
    for x, length, lean in ((-18, 84, 9), (-6, 58, 20), (6, 38, 22), (282, 76, -12), (270, 48, -20)):
        stamp(things, weed(length, lean), x, HEIGHT - length)
    stamp(things, starfish())

    picture = paint(WIDTH, HEIGHT, sea_bed)
    for _ in range(260):
        at = (chance.randrange(WIDTH), chance.randrange(HEIGHT))
        picture.putpixel(at, TEAL[min(TEAL.index(sea_bed(*at)) + 1, 4)])
    darker = paint(WIDTH, HEIGHT, lambda x, y: TEAL[max(TEAL.index(sea_bed(x, y)) - 1, 0)])
    shadows = blank(WIDTH, HEIGHT)
    for offset in ((2, 2), (4, 5)):
        stamp(shadows, things, *offset)
    picture.paste(darker, (0, 0), shadows)
    stamp(picture, things)
    return picture


if __name__ == "__main__":
    save(scene(), "assets/ball/starfish.pcx")
    save_wav(tone(sine, 330, 0.09, glide_to=660), "assets/ball/bounce.wav", peak=0.25)
