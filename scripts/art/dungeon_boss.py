"""The parts of the dungeon's boss. They turn, so they are shaded from their middles and not from one side."""

import math
from collections.abc import Callable

from palette import CLEAR, INK, RED, SLATE, VIOLET, WHITE, YELLOW, Color
from pixels import Picture, blank, box, outlined, paint, shade


def wheel(radius: int, color_at: Callable[[float, float], Color]) -> Picture:
    """`color_at` takes the distance from the middle, and the angle in turns."""

    def pixel(x: int, y: int) -> Color:
        across, down = x - radius - 0.5, y - radius - 0.5
        away = math.hypot(across, down)
        return color_at(away, math.atan2(down, across) / math.tau % 1) if away < radius else CLEAR

    return outlined(paint(2 * radius + 2, 2 * radius + 2, pixel))


def gear(away: float, turn: float) -> Color:
    tooth = abs(turn * 12 % 1 - 0.5)
    if away > 25:
        return CLEAR if tooth > 0.3 - (away - 25) * 0.03 else YELLOW[2 if tooth < 0.13 else 1]
    if away > 19:
        is_rivet = math.hypot(away - 22, (tooth - 0.5) * 11.5) < 1.4
        return YELLOW[4] if is_rivet else YELLOW[2 if away > 24 else 1 if away > 20 else 0]
    return YELLOW[0] if abs(turn * 6 % 1 - 0.5) < 0.14 else SLATE[1]


def ring(away: float, turn: float) -> Color:
    if away > 15.5:
        return SLATE[5] if turn * 8 % 1 < 0.6 else CLEAR
    return VIOLET[4] if 12 < away < 14.5 and turn * 8 % 1 > 0.65 else SLATE[4 if away > 14.5 else 3]


def eye(away: float, _turn: float) -> Color:
    return shade((*VIOLET[1:], WHITE), 1.35 - away / 8)


def saw(away: float, turn: float) -> Color:
    if away > 8 + 4 * (turn * 8 % 1):
        return CLEAR
    return RED[3] if away < 2 else SLATE[2] if away < 4 else SLATE[4 if away < 7 else 6]


def arm() -> Picture:
    picture = blank(42, 10)
    for x, length, half, (dark, light) in ((1, 40, 2, SLATE[3:6:2]), (1, 16, 3, YELLOW[1:3]), (22, 4, 4, YELLOW[1:3])):
        box(picture, x, 5 - half, length, 2 * half, dark)
        box(picture, x, 4, length, 2, light)
    return outlined(picture)


def parts() -> dict[str, Picture]:
    pupil = paint(4, 10, lambda x, y: INK if abs(x - 1.5) / 2 + ((y - 4.5) / 5) ** 2 < 1.1 else CLEAR)
    wheels = {"gear": wheel(30, gear), "ring": wheel(18, ring), "eye": wheel(10, eye), "saw": wheel(12, saw)}
    return {**wheels, "arm": arm(), "pupil": pupil}
