"""Makes assets/runner: a galloping fox, and the country that it runs through."""

import math
import random
from collections.abc import Sequence

from PIL import ImageDraw

from palette import BLUE, BROWN, CLEAR, GREEN, INK, ORANGE, SLATE, TEAL, WHITE, Color, Ramp
from pixels import Picture, blank, box, digits, grid, keyed, lit, outlined, paint, save, shade, stamp, typed
from synth import noise, save_wav, tone

Point = tuple[float, float]
# A circle on a body's centre line: x, y and radius.
Joint = tuple[float, float, float]

HEAD = """
    ..k....k.........
    ..kk...kk........
    ..k1k..k3k.......
    ..11k..2w3.......
    ..111.22w33......
    ..1123333333.....
    ..23333333333....
    .222233332k233...
    .222222222kw2333k
    222222wwww22222kk
    .222wwwwwwwwwwww.
    2222wwwwwwwsss...
    .22wwwwwsss......
    ..2wwwss.........
"""
# Knee and paw from the hip or shoulder, for each of the eight frames of a gallop.
HIND = (
    ((-7, 6), (-17, 8)),
    ((-6, 6), (-15, 6)),
    ((-2, 8), (-11, 10)),
    ((3, 8), (-2, 14)),
    ((6, 7), (9, 14)),
    ((3, 9), (5, 17)),
    ((-2, 9), (-3, 17)),
    ((-6, 8), (-12, 16)),
)
FORE = (
    ((8, 5), (17, 7)),
    ((6, 7), (12, 15)),
    ((1, 9), (3, 17)),
    ((-3, 8), (-7, 16)),
    ((-4, 7), (-11, 11)),
    ((1, 8), (-5, 11)),
    ((6, 6), (4, 12)),
    ((8, 4), (13, 9)),
)
HIP_Y = (41, 40, 41, 42, 42, 44, 44, 44)
SHOULDER_Y = (40, 42, 44, 44, 43, 42, 40, 39)


def limb(joints: Sequence[Joint], fur: Ramp, tip: Ramp | None = None, tip_from: float = 1) -> Picture:
    """A rounded tube through the joints, in `tip` colours beyond that part of its length."""
    steps = [
        (*(a + (b - a) * step / 8 for a, b in zip(start, end)), (index + step / 8) / (len(joints) - 1))
        for index, (start, end) in enumerate(zip(joints, joints[1:]))
        for step in range(9)
    ]

    def color_at(x: int, y: int) -> Color:
        cx, cy, radius, part = min(steps, key=lambda step: math.hypot(x - step[0], y - step[1]) - step[2])
        if math.hypot(x - cx, y - cy) > radius - 0.1:
            return CLEAR
        ramp = tip if tip and part + 0.05 * (y % 2) > tip_from else fur
        return shade(ramp, 0.5 - 0.55 * (y - cy) / radius)

    return paint(64, 64, color_at)


def leg(top: Point, pose: tuple[Point, Point], thigh: float, near: bool) -> Picture:
    knee, paw = ((top[0] + x, top[1] + y) for x, y in pose)
    fur, sock = (ORANGE[2:3], BROWN[1:2]) if near else (ORANGE[1:2], BROWN[0:1])
    return limb([(*top, thigh), (*knee, 1.9), (*paw, 1.5)], fur, sock, 0.66)


def fox(frame: int) -> Picture:
    turn = math.tau * frame / 8
    stretch = round(1.6 * math.cos(turn))
    hip, shoulder = (26 - stretch, HIP_Y[frame]), (41 + stretch // 2, SHOULDER_Y[frame])
    back = ((hip[0] + shoulder[0]) / 2, (hip[1] + shoulder[1]) / 2 - 2.2 + 0.8 * stretch)
    neck = (shoulder[0] + 6, 35 + (shoulder[1] - 42) // 2)
    tail = [
        (
            hip[0] - 3 - 3.7 * step,
            hip[1] - 3 - 1.5 * step + 0.8 * step * math.sin(turn + 1.5 - step * 0.6),
            radius,
        )
        for step, radius in enumerate((1.8, 3, 4.4, 4.8, 3.6, 1))
    ]
    picture = blank(64, 64)
    for part in (
        leg((hip[0] + 2, hip[1]), HIND[(frame + 7) % 8], 3.5, near=False),
        leg((shoulder[0] + 1, shoulder[1]), FORE[(frame + 7) % 8], 2.6, near=False),
        limb(tail, ORANGE[1:4], SLATE[5:8], 0.7),
        limb(
            [(hip[0], hip[1] - 1, 5), (*back, 4.6), (shoulder[0], shoulder[1] - 1, 5.6), (*neck, 4)],
            ORANGE[1:4],
        ),
        limb([(shoulder[0] + 3, shoulder[1] + 1, 2.6), (neck[0] + 2, neck[1] + 3, 2.8)], SLATE[6:8]),
        leg(hip, HIND[frame], 4, near=True),
        leg((shoulder[0] - 1, shoulder[1]), FORE[frame], 2.8, near=True),
    ):
        stamp(picture, part)
    head = typed(HEAD, {**digits(ORANGE), "k": INK, "w": WHITE, "s": SLATE[5]})
    stamp(picture, head, 45, neck[1] - 10)
    return outlined(picture, BROWN[0])


def waves(x: float, width: int, *harmonics: tuple[int, float]) -> float:
    """A sum of sines, each a number of cycles and a height, that repeats after `width`."""
    return sum(height * math.sin(math.tau * cycles * x / width + cycles) for cycles, height in harmonics)


def sky() -> Picture:
    return paint(4, 480, lambda x, y: shade((BLUE[2], BLUE[3], BLUE[4]), 0.1 + y / 210, x, y, dither=0.6))


def clouds() -> Picture:
    picture = blank(640, 480)
    for left, base, size in ((30, 84, 1.2), (270, 48, 0.7), (400, 112, 0.95), (560, 66, 0.5)):
        cloud = blank(160, 64)
        for color, lift in ((SLATE[6], 0), (WHITE, 3)):
            for x, y, radius in ((14, 2, 11), (33, 9, 17), (56, 14, 21), (79, 6, 16), (98, 1, 10)):
                center = (round(x * size - lift / 2), round(64 - y * size - lift))
                ImageDraw.Draw(cloud).circle(center, round(radius * size - lift), color)
        stamp(picture, cloud, left, base - 64)
    return picture


def mountains() -> Picture:
    peaks = ((70, 140), (190, 172), (330, 120), (450, 164), (555, 150))

    def color_at(x: int, y: int) -> Color:
        for peak_x, peak_y in sorted(peaks, key=lambda peak: -peak[1]):
            across, down = (x - peak_x + 320) % 640 - 320, y - peak_y
            if y < 290 and down > abs(across) * 0.8 + waves(x, 640, (23, 1.5), (51, 0.8)):
                sunny = across < down * 0.2 + 5 * abs(down / 9 % 2 - 1) - 3
                if y < 166 + 7 * abs(x / 8 % 2 - 1) + waves(x, 640, (17, 3)):
                    return WHITE if sunny else SLATE[6]
                return SLATE[5] if sunny else SLATE[4]
        return CLEAR

    return paint(640, 480, color_at)


def pine(height: int, ramp: Ramp) -> Picture:
    def color_at(x: int, y: int) -> Color:
        across, reach = x - height // 2, y * 0.2 + y % 8 * 0.45
        if y > height - 4:
            return ramp[0] if abs(across) < 2 else CLEAR
        return CLEAR if abs(across) > reach else ramp[2 if across < -reach * 0.2 and y % 8 > 1 else 1]

    return paint(height, height, color_at)


def hills() -> Picture:
    def crest(x: int) -> int:
        return round(232 + waves(x, 640, (2, 9), (5, 4)))

    def color_at(x: int, y: int) -> Color:
        # Dithered in lines, since dots would shimmer as they scroll.
        return shade(TEAL[2:4], (y - crest(x)) / 50, 0, y, dither=1) if crest(x) <= y < 290 else CLEAR

    picture, chance = paint(640, 480, color_at), random.Random(2)
    for x in (40, 58, 72, 96, 210, 228, 330, 352, 366, 384, 404, 520, 580, 596):
        height = chance.choice((27, 35, 43))
        stamp(picture, pine(height, TEAL), x - height // 2, crest(x) - height + 4)
    return picture


def ground() -> Picture:
    """The grass is at y = 282, under the fox's paws."""
    chance = random.Random(4)

    def color_at(x: int, y: int) -> Color:
        fringe = 294 + 4 * abs(x / 5 % 2 - 1) + waves(x, 320, (7, 1.5))
        if y < 282:
            return CLEAR
        if y < fringe:
            return GREEN[4 if y == 282 else 3 if y < fringe - 9 else 2 if y < fringe - 2 else 1]
        if y < fringe + 3:
            return BROWN[0]
        depth = (y - 296 + waves(x, 320, (2, 5), (5, 2))) / 170
        return shade((BROWN[2], BROWN[1], BROWN[0], SLATE[1]), depth, 0, y, dither=0.6)

    picture = paint(320, 480, color_at)
    for index in range(27):
        x, y, radius = 8 + index * 113 % 300, 314 + index * 6, chance.choice((2, 2, 3, 4, 6))
        ramp = BROWN[1:4] if y < 350 else BROWN[0:3] if y < 400 else (SLATE[1], *BROWN[0:2])

        def stone(u: int, v: int) -> Color:
            across, down = (u - radius) / (radius + 0.4), (v - radius) / (radius * 0.7 + 0.4)
            rest = 1 - across**2 - down**2
            return shade(ramp, lit(across, down, math.sqrt(rest))) if rest > 0 else CLEAR

        stamp(picture, paint(2 * radius + 1, 2 * radius + 1, stone), x - radius, y)
    for x in (12, 70, 131, 170, 236, 290):
        stamp(picture, typed("...3... 3..3..2 .3.32.2 .23222. ..222..", digits(GREEN)), x, 277)
    for x in (44, 203):
        box(picture, x + 2, 276, 1, 6, GREEN[1])
        stamp(picture, typed("..w.. .www. wwyww .www. ..w..", {"w": WHITE, "y": ORANGE[3]}), x, 272)
    return picture


if __name__ == "__main__":
    save(keyed(grid([fox(frame) for frame in range(8)], 1)), "assets/runner/fox.png")
    for layer in (sky, clouds, mountains, hills, ground):
        save(layer(), f"assets/runner/{layer.__name__}.png")
    save_wav(tone(noise, 900, 0.06, glide_to=200), "assets/runner/step.wav", peak=0.15)
