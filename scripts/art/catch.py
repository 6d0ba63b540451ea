"""Makes the basket of the tutorial's game."""

from palette import BROWN, CLEAR, INK, Color
from pixels import keyed, outlined, paint, save

WIDTH, HEIGHT = 24, 12


def wicker(x: int, y: int) -> Color:
    taper = 1 + max(y - 3, 0) // 2
    if not (taper <= x < WIDTH - taper and 1 <= y < HEIGHT - 1):
        return CLEAR
    if y < 3:
        return BROWN[5 - y]
    return BROWN[1 + (x // 3 + y // 2) % 2]


save(keyed(outlined(paint(WIDTH, HEIGHT, wicker), INK)), "examples/catch/basket.png")
