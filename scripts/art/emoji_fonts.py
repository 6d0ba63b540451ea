"""Makes the colour fonts of the dialogue example and of the tests, and has Skia paint one of them.

Needs fontTools, Pillow and skia-python.
"""

import io
import math
import struct
from typing import Any

import skia
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.basePen import AbstractPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables.otTables import CompositeMode, PaintFormat
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image

from fonts import EXAMPLES, TESTS, Point, font_of

Paint = dict[str, Any]
Polygon = list[Point]

PALETTE = [0xFF4D6D, 0xFFD166, 0x4CC9F0, 0xFFFFFF, 0xB5173F, 0xF77F00, 0x3A5BD9]
ROSE, GOLD, SKY, WHITE, WINE, AMBER, BLUE = range(len(PALETTE))
TEXT_COLOR = 0xFFFF
FIRST_PAINT = 0xE000
PAINT_SIZE = 20  # pixels to the em in Skia's picture


def draw_polygon(pen: AbstractPen, points: Polygon) -> None:
    for index, point in enumerate(points):
        (pen.lineTo if index else pen.moveTo)(point)
    if points:
        pen.closePath()


def box(left: int, bottom: int, right: int, top: int) -> Polygon:
    return [(left, bottom), (left, top), (right, top), (right, bottom)]


def solid(color: int, alpha: float = 1.0) -> Paint:
    return {"Format": PaintFormat.PaintSolid, "PaletteIndex": color, "Alpha": alpha}


def gradient(kind: PaintFormat, colors: list[int], extend: str, **geometry: int) -> Paint:
    stops = [(index / (len(colors) - 1), color) for index, color in enumerate(colors)]
    return {"Format": kind, "ColorLine": {"ColorStop": stops, "Extend": extend}, **geometry}


def linear(colors: list[int], start: Point, end: Point, extend: str = "pad") -> Paint:
    (x0, y0), (x1, y1) = start, end
    points = {"x0": x0, "y0": y0, "x1": x1, "y1": y1, "x2": x0 + y0 - y1, "y2": y0 + x1 - x0}
    return gradient(PaintFormat.PaintLinearGradient, colors, extend, **points)


def radial(colors: list[int], first: tuple[int, int, int], last: tuple[int, int, int]) -> Paint:
    circles = dict(zip("x0 y0 r0 x1 y1 r1".split(), first + last))
    return gradient(PaintFormat.PaintRadialGradient, colors, "pad", **circles)


def filled(shape: str, paint: Paint) -> Paint:
    return {"Format": PaintFormat.PaintGlyph, "Glyph": shape, "Paint": paint}


def layers(*paints: Paint) -> Paint:
    return {"Format": PaintFormat.PaintColrLayers, "Layers": list(paints)}


def base_font(family: str, shapes: dict[str, Polygon], names: dict[int, str], features: str = "") -> FontBuilder:
    glyphs = {".notdef": []} | {name: [] for name in names.values()} | shapes
    font = font_of(family, {name: (10, shape) for name, shape in glyphs.items()}, names, True, draw_polygon, features)
    font.setupHorizontalMetrics({name: (1000, min(shape, default=(0, 0))[0]) for name, shape in glyphs.items()})
    return font


def with_paints(font: FontBuilder, paints: dict[str, Paint]) -> FontBuilder:
    font.setupCOLR(paints, version=1)
    font.setupCPAL([[(*(level / 255 for level in color.to_bytes(3, "big")), 1.0) for color in PALETTE]])
    return font


def icons() -> FontBuilder:
    """A heart, a gem and a star, for the example."""
    turns = [math.tau * step / 48 for step in range(48)]
    wave = [13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t) for t in turns]
    arms = [(math.tau * step / 10, 230 if step % 2 else 470) for step in range(10)]
    shapes = {
        "heart": [(round(500 + 430 * math.sin(t) ** 3), round(400 + 27 * y)) for t, y in zip(turns, wave)],
        "star": [(round(500 + reach * math.sin(t)), round(310 + reach * math.cos(t))) for t, reach in arms],
        "gem": [(70, 470), (270, 720), (730, 720), (930, 470), (500, -80)],
        "crown": [(70, 470), (270, 720), (730, 720), (930, 470)],
        "facet": [(330, 470), (500, 720), (670, 470), (500, -80)],
    }
    paints = {
        "heart": filled("heart", radial([WHITE, ROSE, ROSE, WINE], (320, 540, 0), (450, 400, 520))),
        "star": filled("star", linear([WHITE, GOLD, AMBER], (400, 800), (550, -100))),
        "gem": layers(
            filled("gem", linear([SKY, BLUE], (300, 600), (700, 0))),
            filled("crown", solid(WHITE, 0.45)),
            filled("facet", solid(WHITE, 0.35)),
        ),
    }
    names = {ord("❤"): "heart", ord("💎"): "gem", ord("⭐"): "star"}
    return with_paints(base_font("Keyblit Icons", shapes, names), paints)


def paints_font() -> tuple[FontBuilder, int]:
    """Each kind of paint from U+E000 on, and their count. Edges lie on whole pixels of Skia's picture."""
    shapes = {"all": box(0, -200, 1000, 800), "left": box(100, 0, 600, 700), "low": box(300, -100, 900, 400)}
    sweep = {"centerX": 500, "centerY": 300, "startAngle": 30, "endAngle": 300}
    ramp = linear([ROSE, GOLD, BLUE], (100, 0), (900, 500))
    turn = {"Format": PaintFormat.PaintRotateAroundCenter, "angle": 90, "centerX": 500, "centerY": 300}
    brushes = [
        ramp,
        linear([ROSE, BLUE], (300, 0), (600, 0), "repeat"),
        linear([ROSE, BLUE], (300, 0), (500, 100), "reflect"),
        radial([GOLD, WINE], (400, 400, 50), (500, 300, 450)),
        radial([GOLD, SKY], (200, 310, 90), (710, 310, 220)),
        gradient(PaintFormat.PaintSweepGradient, [ROSE, GOLD, SKY], "pad", **sweep),
        {**turn, "Paint": ramp},
    ]
    pair = {"BackdropPaint": filled("left", ramp), "SourcePaint": filled("low", solid(SKY, 0.75))}
    samples = [
        *(filled("all", brush) for brush in brushes),
        {**turn, "Paint": filled("left", filled("low", ramp))},
        layers(filled("left", solid(ROSE)), filled("low", solid(BLUE, 0.5))),
        *({"Format": PaintFormat.PaintComposite, "CompositeMode": mode, **pair} for mode in CompositeMode),
    ]
    paints = {f"paint{index}": paint for index, paint in enumerate(samples)}
    names = {FIRST_PAINT + index: name for index, name in enumerate(paints)}
    # A plain symbol that is also an emoji, a joined pair, and a glyph in the text's colour.
    names |= {ord("#"): "rose", ord("👩"): "rose", ord("🚀"): "sky", 0x200D: "joiner", ord("●"): "plain"}
    plain = {"rose": ROSE, "sky": SKY, "pair": GOLD, "plain": TEXT_COLOR}
    paints |= {name: filled("all", solid(color)) for name, color in plain.items()}
    features = "feature ccmp { sub rose joiner sky by pair; } ccmp;"
    return with_paints(base_font("Keyblit Paints", shapes | {"pair": []}, names, features), paints), len(samples)


def paint_with_skia(count: int) -> None:
    font = skia.Font(skia.Typeface.MakeFromFile(str(TESTS / "paints.ttf")), PAINT_SIZE)
    surface = skia.Surface(PAINT_SIZE * count, PAINT_SIZE)
    with surface as canvas:
        canvas.clear(skia.ColorBLACK)
        for index in range(count):
            canvas.drawString(chr(FIRST_PAINT + index), PAINT_SIZE * index, 0.8 * PAINT_SIZE, font, skia.Paint())
    surface.makeImageSnapshot().save(str(TESTS / "paints.png"), skia.kPNG)


def strike_font(table: str) -> FontBuilder:
    """🙂 as 8x4 pixels, red beside blue, at 20 to the em. It starts 2 right of its origin and ends 2 above it."""
    picture, png = Image.new("RGBA", (8, 4), "red"), io.BytesIO()
    picture.paste("blue", (4, 0, 8, 4))
    picture.save(png, "png")
    font = base_font(f"Keyblit {table}", {}, {ord("🙂"): "face", ord(" "): "space"})
    if table == "sbix":
        strike = Strike(ppem=20)
        strike.glyphs["face"] = Glyph("face", originOffsetX=2, originOffsetY=2, graphicType="png ", imageData=png.getvalue())
        font.font["sbix"] = newTable("sbix")
        font.font["sbix"].strikes[20] = strike
        return font
    image = struct.pack(">BBbbBI", 4, 8, 2, 6, 20, png.tell()) + png.getvalue()
    index = struct.pack(">HHI", 1, 1, 8) + struct.pack(">HHI2I", 1, 17, 4, 0, len(image))
    size = struct.pack(">4I24x2H4B", 56, len(index), 1, 0, 1, 1, 20, 20, 32, 1)
    for name, data in [("CBDT", image), ("CBLC", struct.pack(">I", 1) + size + index)]:
        font.font[name] = DefaultTable(name)
        font.font[name].data = struct.pack(">HH", 3, 0) + data
    del font.font["glyf"], font.font["loca"]
    return font


if __name__ == "__main__":
    icons().save(EXAMPLES / "icons.ttf")
    paints, count = paints_font()
    paints.save(TESTS / "paints.ttf")
    paint_with_skia(count)
    for table in ["cbdt", "sbix"]:
        strike_font(table).save(TESTS / f"{table}.ttf")
