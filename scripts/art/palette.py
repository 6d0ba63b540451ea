"""The one palette of the bundled art: ramps from dark to light, with cool shadows and warm lights."""

Color = tuple[int, int, int, int]
Ramp = tuple[Color, ...]


def ramp(shades: str) -> Ramp:
    """Opaque colours from words of RRGGBB."""
    return tuple((*bytes.fromhex(shade), 255) for shade in shades.split())


SLATE = ramp("0d0b1e 1a1833 2b2c50 454c78 6b7ba3 9fb0cc d5e0ec fdfbf3")
RED = ramp("4a1238 8c1f45 d43a4f f7716a ffb9a3")
ORANGE = ramp("5a2130 a8432b ea7a2e ffad4a ffdd94")
YELLOW = ramp("6b3f24 b37a24 ecbb34 ffe566 fff8bd")
GREEN = ramp("123c3f 1d6e4a 3aa84f 85d95c d2f592")
TEAL = ramp("12304f 166078 1fa0a6 55dcc8 b5fae3")
BLUE = ramp("1b1c5c 2840a0 3572e0 62adf7 b0e2ff")
VIOLET = ramp("2c1552 562a8f 8c4bcb c47ff0 f0c2ff")
BROWN = ramp("3a2230 6b4038 a06b48 cfa06b f2d9a4")

INK = SLATE[0]
WHITE = SLATE[-1]
CLEAR: Color = (0, 0, 0, 0)
KEY: Color = (255, 0, 255, 255)
