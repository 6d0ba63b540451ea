"""When to take each example's screenshot, and the input that leads up to it. The default is tick 60, with none."""

import math

from pixels import ROOT

Point = tuple[float, float]


def hold(key: str, start: int, end: int) -> list[str]:
    return [f"{start} down {key}", f"{end} up {key}"]


def recorded(name: str) -> list[str]:
    """The lines of one of the tests' replays, without its header."""
    return (ROOT / f"tests/replays/{name}.replay").read_text("utf-8").splitlines()[1:]


def wave(step: int, y: float, height: float) -> Point:
    return round(40 + 4 * step, 1), round(y + height * math.sin(step / 6 + y), 1)


def scribble() -> list[str]:
    moves = [f"{step + 1} pointer {x} {y}" for step in range(60) for x, y in [wave(step, 90, 35)]]
    return [moves[0], "1 down MouseLeft", *moves[1:]]


def fingers() -> list[str]:
    return [
        f"{step} touch {finger} {'move' if step else 'down'} {x} {y}"
        for step in range(60)
        for finger in range(3)
        for x, y in [wave(step, 50 + 44 * finger, 16)]
    ]


SHOTS: dict[str, tuple[int, list[str]]] = {
    "catch": (190, []),
    "dialogue": (260, ["0 density 2"]),
    "dungeon": (2410, recorded("dungeon")),
    "easing": (54, []),
    "follow": (90, ["0 down Right"]),
    "gamepad": (40, ["0 pad 0 on", "0 pad 1 on", "1 stick 0 left -1 0.3", "1 stick 1 left 0.8 -0.4"]),
    "input": (62, scribble()),
    "lights": (40, []),
    "mesh": (140, []),
    "particles": (400, ["375 pointer 240 60", *hold("MouseLeft", 375, 376)]),
    "pixels": (400, []),
    "platformer": (110, [*hold("Space", 1, 2), "20 down Right", "92 down Space"]),
    "shapes": (70, []),
    "slopes": (120, []),
    "surfaces": (400, []),
    "text": (60, ["0 density 2"]),
    "touch": (60, fingers()),
    "transforms": (10, []),
}
