"""Makes the tiles and sounds of Sokoban.

tiles.png has 16 tiles of 16x16 pixels in each row, in the order that sokoban/tiles.rs expects.
"""

from PIL import ImageOps

from palette import BLUE, BROWN, GREEN, INK, ORANGE, RED, SLATE, TEAL, WHITE, YELLOW, Color, Ramp
from pixels import ROOT, Picture, blank, box, grid, outlined, paint, save, stamp, typed
from synth import melody, mix, noise, save_wav, sine, square, tone, triangle

SIDE = 16
LAST = SIDE - 1
FLOORS = ((56, 60, 98, 255), (61, 66, 106, 255))


def wall(open_sides: int) -> Picture:
    """Bricks. Bits 0 to 3 of `open_sides` say that no wall adjoins on the left, top, right and bottom."""
    left, top, right, bottom = (open_sides >> bit & 1 for bit in range(4))

    def color_at(x: int, y: int) -> Color:
        along = (x + y // 4 % 2 * 4) % 8
        if (left and x == 0) or (top and y == 0) or (right and x == LAST) or (bottom and y == LAST):
            return INK
        if bottom and y >= 12:
            return SLATE[2] if along == 7 else SLATE[3]
        if (top and y == 1) or (left and x == 1):
            return SLATE[6]
        if y % 4 == 3 or along == 7 or (right and x == LAST - 1):
            return SLATE[4]
        return SLATE[5]

    return paint(SIDE, SIDE, color_at)


def floor(variant: int) -> Picture:
    """Bit 0 picks the chequer's shade. Bits 1 to 3 are shadows from the left, the top and the top left."""
    light, left, top, corner = (variant >> bit & 1 for bit in range(4))

    def color_at(x: int, y: int) -> Color:
        if (left and x < 2) or (top and y < 3) or (corner and x < 2 and y < 3):
            return SLATE[2]
        is_speck = (x, y) in (((4, 11), (11, 5), (12, 5)) if light else ((5, 6), (10, 12)))
        return FLOORS[light ^ is_speck]

    return paint(SIDE, SIDE, color_at)


def goal(variant: int) -> Picture:
    mark = typed(
        """
        aaa....aaa a........a a........a ....bb.... ...bccb...
        ...bccb... ....bb.... a........a a........a aaa....aaa
        """,
        {"a": TEAL[2], "b": TEAL[3], "c": TEAL[4]},
    )
    tile = floor(variant)
    stamp(tile, mark, 3, 3)
    return tile


def crate(ramp: Ramp) -> Picture:
    return typed(
        """
        .kkkkkkkkkkkkkk.
        k44444444444443k
        k41333333333313k
        k43111111111132k
        k43122122124332k
        k43122122433132k
        k43122124331132k
        k43122433122132k
        k43124331122132k
        k43433122122132k
        k43331122122132k
        k41333333333312k
        k32222222222222k
        k11111111111111k
        k10111111111101k
        .kkkkkkkkkkkkkk.
        """,
        {"k": INK, **{str(index): color for index, color in enumerate(ramp)}},
    )


def delivered_crate() -> Picture:
    """It differs in shape as well as in colour, for players who cannot tell the two apart."""
    tile = crate(GREEN)
    box(tile, 3, 3, 10, 8, GREEN[1])
    stamp(tile, typed("......ww .....ww. ww..ww.. .wwww... ..ww....", {"w": WHITE}), 4, 5)
    return tile


def stuck_crate() -> Picture:
    tile = crate(RED)
    box(tile, 3, 3, 10, 8, RED[1])
    stamp(tile, typed("ww..ww .wwww. ..ww.. ..ww.. .wwww. ww..ww", {"w": RED[4]}), 5, 4)
    return tile


WORKER = {
    "Y": YELLOW[3], "y": YELLOW[2], "o": YELLOW[1], "w": WHITE, "s": RED[4], "t": RED[3], "k": INK,
    "h": BROWN[1], "r": ORANGE[2], "B": BLUE[3], "b": BLUE[2], "n": BLUE[1], "f": BROWN[2],
}  # fmt: skip
FRONT = """
    ...YYYYyy... ..YwYYYYyy.. ..YYYYYYyy.. .yyyyyyyyoo. ..hssssssh.. ..ssksskss.. ..ssksskss.. ...tsssst...
"""
BACK = """
    ...YYYYyy... ..YwYYYYyy.. ..YYYYYYyy.. .yyyyyyyyoo. ..hhhhhhhh.. ..hhhhhhhh.. ..shhhhhhs.. ...tsssst...
"""
PROFILE = """
    ...YYYYyy... ..YwYYYYyy.. ..YYYYYYyy.. ..yyyyyyyyyo ..hhhsssss.. ..hhsssksss. ..hhtssksss. ...htssss...
"""
# The head, and then the body when walking and when pushing.
FIGURES = {
    "down": (
        FRONT,
        "..rBrrrrbr.. .rrBBbbbbrr. .ssBbbbbnss. ...bbbbbn...",
        "..rBrrrrbr.. ..rrBbbbrr.. ..rrbbbbrr.. ..ssbbbnss..",
    ),
    "up": (
        BACK,
        "..rrBrrbrr.. .rrrrBbrrrr. .ssBbbbbnss. ...bbbbbn...",
        ".rrrBrrbrrr. ..rrrBbrrr.. ...Bbbbbn... ...bbbbbn...",
    ),
    "right": (
        PROFILE,
        "...rrrrbb... ...Brrbbb... ...Bssbbn... ...bbbbbn...",
        "...rrrrrrrss ...Bbrrrrrss ..Bbbbbbn... ..bbbbbn....",
    ),
}
LEGS = ("...bb..bn... ..fff..fff..", "...bb..fff.. ..fff.......", "..fff..bn... .......fff..")
PROFILE_LEGS = ("....bbbn.... ....fffff...", "..fbb..bn... ..ff...fff..", "...fnbb..... ...f.fff....")


def figure(*parts: str) -> Picture:
    tile = blank(SIDE, SIDE)
    stamp(tile, typed(" ".join(parts), WORKER), 2, 1)
    return outlined(tile)


def worker(facing: str, pushing: bool, stride: int) -> Picture:
    if facing == "left":
        return ImageOps.mirror(worker("right", pushing, stride))
    head, *bodies = FIGURES[facing]
    return figure(head, bodies[pushing], (PROFILE_LEGS if facing == "right" else LEGS)[stride])


def cheering_worker() -> Picture:
    return figure(
        "...YYYYyy... ..YwYYYYyy.. ..YYYYYYyy.. .yyyyyyyyoo. s.hssssssh.s r.ssksskss.r rrssssssssrr",
        ".rrtskkstrr. ..rBrrrrbr.. ...BBbbbb... ...Bbbbbn... ...bbbbbn...",
        LEGS[0],
    )


def make_tiles() -> None:
    crates = [crate(ORANGE), delivered_crate(), stuck_crate(), cheering_worker()]
    tiles = [make(variant) for make in (wall, floor, goal) for variant in range(16)]
    for pushing in (False, True):
        facings = ("left", "up", "right", "down")
        tiles += [worker(facing, pushing, stride) for facing in facings for stride in range(3)]
    save(grid(tiles + crates, 16), "assets/sokoban/tiles.png")


def make_classic_box() -> None:
    def color_at(x: int, y: int) -> Color:
        edge = min(x, y, 19 - x, 19 - y)
        if edge == 0:
            return BROWN[0]
        if edge < 3:
            return BROWN[4] if edge == 1 and x + y < 19 else BROWN[3]
        if edge == 3:
            return BROWN[1]
        if min(abs(x - y), abs(x + y - 19)) < 2:
            return BROWN[3]
        return BROWN[1] if x % 4 == 3 else BROWN[2]

    paint(20, 20, color_at).convert("RGB").save(ROOT / "assets/sokoban/box.bmp")


def make_sounds() -> None:
    sounds = {
        "step": (mix(tone(triangle, 190, 0.04, 130), tone(noise, 1800, 0.02, volume=0.4)), 0.1),
        "push": (mix(tone(noise, 700, 0.12, 380), tone(sine, 95, 0.11, 70, 0.7)), 0.25),
        "bump": (tone(sine, 120, 0.08, 60), 0.25),
        "undo": (tone(triangle, 520, 0.05, 330), 0.12),
        "goal": (melody(sine, (12, 19), 0.06, 0.2), 0.3),
        "solved": (melody(square, (7, 12, 16, 14, 19, 24), 0.08, 0.35), 0.35),
    }
    for name, (samples, peak) in sounds.items():
        save_wav(samples, f"assets/sokoban/{name}.wav", peak)


if __name__ == "__main__":
    make_tiles()
    make_classic_box()
    make_sounds()
