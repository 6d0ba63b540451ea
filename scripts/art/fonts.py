"""Makes the fonts of the text example and of the tests from the built-in font's glyphs.

Needs fontTools and Pillow.
"""

import math
import re
import struct
from collections.abc import Callable, Iterator
from typing import TypeVar

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from pixels import ROOT

Point = tuple[int, int]
Ink = set[Point]
Record = dict[str, int]
Shape = TypeVar("Shape")

EXAMPLES = ROOT / "examples/assets/text"
TESTS = ROOT / "tests/data/fonts"

PIXEL = 100  # font units; the em is ten pixels
BASELINE = 8
STROKE = 55  # half a stroke's width, in font units
ACUTE = "\u0301"

# A and V close up by a pixel, and a combining acute sits over the middle of q.
FEATURES = """
languagesystem DFLT dflt;
languagesystem latn dflt;
markClass uni0301 <anchor 100 500> @TOP;
feature kern { pos uni0041 uni0056 -100; pos uni0056 uni0041 -100; pos uni0054 uni006F -100; } kern;
feature mark { pos base uni0071 <anchor 300 600> mark @TOP; } mark;
"""


def read_glyphs() -> dict[str, tuple[int, Ink]]:
    """Each ASCII character's advance and ink, with y down from the top of the line."""
    glyphs: dict[str, tuple[int, Ink]] = {" ": (4, set())}
    for block in (ROOT / "assets/font/glyphs.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        characters, *rows = (line.split() for line in block.split("\n"))
        for character, own in zip(characters, zip(*rows)):
            ink = {(x, y - 1) for y, row in enumerate(own) for x, mark in enumerate(row) if mark == "#"}
            glyphs[character] = (len(own[0]) + 1, ink)
    ascii_only = {character: glyph for character, glyph in glyphs.items() if character.isascii()}
    return ascii_only | {ACUTE: (0, glyphs["´"][1])}


def draw_squares(pen: AbstractPen, ink: Ink) -> None:
    for x, y in sorted(ink):
        left, top = x * PIXEL, (BASELINE - y) * PIXEL
        pen.moveTo((left, top))
        for corner in [(left + PIXEL, top), (left + PIXEL, top - PIXEL), (left, top - PIXEL)]:
            pen.lineTo(corner)
        pen.closePath()


def strokes(ink: Ink) -> Iterator[tuple[Point, Point]]:
    """The longest straight runs between pixels, and each pixel that no run reaches."""
    alone = set(ink)
    for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
        cuts_corner = {(x, y) for x, y in ink if dx and dy and {(x + dx, y), (x, y + dy)} & ink}
        joined = {(x, y) for x, y in ink if (x + dx, y + dy) in ink} - cuts_corner
        for start in sorted((x, y) for x, y in joined if (x - dx, y - dy) not in joined):
            end = start
            while end in joined:
                end = (end[0] + dx, end[1] + dy)
                alone -= {start, end}
            yield start, end
    yield from ((dot, dot) for dot in sorted(alone))


def draw_strokes(pen: AbstractPen, ink: Ink) -> None:
    """Each stroke is two half circles and the lines between them."""
    for stroke in strokes(ink):
        start, end = (complex(x + 0.5, BASELINE - y - 0.5) * PIXEL for x, y in stroke)
        along = STROKE * (end - start) / abs(end - start) if start != end else STROKE + 0j
        bulge = 4 * (math.sqrt(2) - 1) / 3
        for centre, arm, join in [(end, along * -1j, pen.moveTo), (start, along * 1j, pen.lineTo)]:
            join(whole(centre + arm))
            for first in (arm, arm * 1j):
                second = first * 1j
                pen.curveTo(*(whole(centre + p) for p in (first + bulge * second, second + bulge * first, second)))
        pen.closePath()


def whole(point: complex) -> Point:
    return round(point.real), round(point.imag)


def vector_font(family: str, true_type: bool, draw: Callable[[AbstractPen, Ink], None]) -> FontBuilder:
    glyphs = read_glyphs()
    names = {ord(character): f"uni{ord(character):04X}" for character in sorted(glyphs)}
    shapes = {".notdef": (6, set())} | {name: glyphs[chr(code)] for code, name in names.items()}
    return font_of(family, shapes, names, true_type, draw, FEATURES)


def font_of(
    family: str,
    shapes: dict[str, tuple[int, Shape]],
    names: dict[int, str],
    true_type: bool,
    draw: Callable[[AbstractPen, Shape], None],
    features: str,
) -> FontBuilder:
    """A font from each glyph's advance and shape, and the glyph of each character."""
    font = FontBuilder(10 * PIXEL, isTTF=true_type)
    font.updateHead(created=3_600_000_000, modified=3_600_000_000)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(shapes))
    font.setupCharacterMap(names)
    outlines = {}
    for name, (advance, ink) in shapes.items():
        pen = TTGlyphPen(None) if true_type else T2CharStringPen(advance * PIXEL, None)
        draw(pen, ink)
        outlines[name] = pen.glyph() if true_type else pen.getCharString()
    if true_type:
        font.setupGlyf(outlines)
    else:
        font.setupCFF(family.replace(" ", ""), {}, outlines, {})
    font.setupHorizontalMetrics({name: (advance * PIXEL, 0) for name, (advance, _) in shapes.items()})
    font.setupHorizontalHeader(ascent=BASELINE * PIXEL, descent=-2 * PIXEL, lineGap=2 * PIXEL)
    font.setupNameTable({"familyName": family, "styleName": "Regular"})
    font.setupOS2()
    font.setupPost(keepGlyphNames=False)
    font.addOpenTypeFeatures(features)
    return font


def record(character: int, x: int, size: Point, offset: Point, advance: int, page: int = 0) -> Record:
    values = (character, x, 0, *size, *offset, advance, page, 15)
    return dict(zip("id x y width height xoffset yoffset xadvance page chnl".split(), values))


def tags(size: int, base: int, pages: list[str], chars: list[Record], kernings: list[Record]) -> list[tuple[str, str]]:
    def pairs(values: Record) -> str:
        return " ".join(f'{key}="{value}"' for key, value in values.items())

    return [
        ("info", f'face="Keyblit Bitmap" size="{size}" unicode="1"'),
        ("common", pairs({"lineHeight": size + 1, "base": base, "pages": len(pages), "packed": 0})),
        *(("page", f'id="{index}" file="{name}"') for index, name in enumerate(pages)),
        *(("char", pairs(char)) for char in chars),
        *(("kerning", pairs(kerning)) for kerning in kernings),
    ]


def as_text(lines: list[tuple[str, str]]) -> str:
    return "".join(f"{tag} " + re.sub(r'"(-?\d+)"', r"\1", pairs) + "\n" for tag, pairs in lines)


def as_xml(lines: list[tuple[str, str]]) -> str:
    def tagged(*names: str) -> str:
        return "".join(f"  <{tag} {pairs}/>\n" for tag, pairs in lines if tag in names)

    groups = "".join(f"<{name}s>\n{tagged(name)}</{name}s>\n" for name in ["page", "char", "kerning"])
    return f'<?xml version="1.0"?>\n<font>\n{tagged("info", "common")}{groups}</font>\n'


def gold_font() -> None:
    """Capitals in a gradient, for the example."""
    page, chars, left = Image.new("RGBA", (168, 10)), [], 0
    for character, (advance, ink) in read_glyphs().items():
        if character.isupper() or character in " !":
            for x, y in ink:
                for bold in (0, 1):
                    page.putpixel((left + x + bold, y), (255, 255 - 16 * y, max(230 - 45 * y, 40), 255))
            chars.append(record(ord(character), left, (advance, 10), (0, 0), advance + 1))
            left += advance
    page.save(EXAMPLES / "gold.png", optimize=True)
    (EXAMPLES / "gold.fnt").write_text(as_text(tags(10, BASELINE, ["gold.png"], chars, [])))


def block_font() -> None:
    """Plain blocks in all three forms, so that tests can work out every pixel. The second page is 8-bit."""
    page = Image.new("RGBA", (5, 3), (255, 0, 0, 255))
    page.paste((0, 255, 0, 255), (2, 0, 5, 3))
    page.save(TESTS / "blocks 0.png")
    Image.frombytes("L", (2, 1), bytes([255, 0])).save(TESTS / "blocks 1.png")
    pages = ["blocks 0.png", "blocks 1.png"]
    chars = [
        record(ord(" "), 0, (0, 0), (0, 0), 2),
        record(ord("A"), 0, (2, 3), (0, 0), 4),
        record(ord("Ж"), 2, (3, 2), (-1, 1), 3),
        record(ord("😀"), 0, (2, 1), (0, 2), 2, page=1),
    ]
    kerning = {"first": ord("A"), "second": ord("Ж"), "amount": -1}
    lines = tags(3, 3, pages, chars, [kerning])
    (TESTS / "blocks-text.fnt").write_text(as_text(lines))
    (TESTS / "blocks-xml.fnt").write_text(as_xml(lines))
    blocks = [
        struct.pack("<hBBH8B", -3, 0x40, 0, 100, 1, *[0] * 7) + b"Keyblit Bitmap\0",
        struct.pack("<5H5B", 4, 3, 5, 3, len(pages), *[0] * 5),
        b"".join(name.encode() + b"\0" for name in pages),
        b"".join(struct.pack("<I4H3h2B", *char.values()) for char in chars),
        struct.pack("<2Ih", *kerning.values()),
    ]
    body = b"".join(struct.pack("<BI", kind, len(block)) + block for kind, block in enumerate(blocks, 1))
    (TESTS / "blocks-binary.fnt").write_bytes(b"BMF\3" + body)


if __name__ == "__main__":
    for folder in (EXAMPLES, TESTS):
        folder.mkdir(parents=True, exist_ok=True)
    vector_font("Keyblit Pixel", True, draw_squares).save(TESTS / "pixel.ttf")
    vector_font("Keyblit Rounded", False, draw_strokes).save(EXAMPLES / "rounded.otf")
    gold_font()
    block_font()
