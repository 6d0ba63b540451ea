"""Makes a test font of several scripts, and records how HarfBuzz sets text in it.

Each glyph is a bar code of its own number, ten pixels to the em, so a picture shows which glyph went where.
Needs fontTools, Pillow and uharfbuzz.
"""

import uharfbuzz as hb

from fonts import BASELINE, PIXEL, TESTS, Ink, draw_squares, font_of

LETTERS = "fi12()אבגדبلامकषरिกำาं"
MARKS = "\u05b8\u064e\u094d\u0e48\u0e4d"
FORMS = [
    *(f"{letter}.{form}" for letter in ["uni0628", "uni0644", "uni0645"] for form in ["init", "medi", "fina"]),
    *"uni0627.fina lam_alef lam_alef.fina f_i ka.half kssa".split(),
]
MARK_FORMS = ["reph"]

FEATURES = """
languagesystem DFLT dflt;
languagesystem latn dflt;
languagesystem hebr dflt;
languagesystem arab dflt;
languagesystem dev2 dflt;
languagesystem thai dflt;
@JOINING = [uni0628 uni0644 uni0645];
@INIT = [uni0628.init uni0644.init uni0645.init];
@MEDI = [uni0628.medi uni0644.medi uni0645.medi];
@FINA = [uni0628.fina uni0644.fina uni0645.fina];
markClass [uni05B8 uni064E uni094D uni0E48 uni0E4D reph] <anchor 0 0> @TOP;
feature init { sub @JOINING by @INIT; } init;
feature medi { sub @JOINING by @MEDI; } medi;
feature fina { sub @JOINING by @FINA; sub uni0627 by uni0627.fina; } fina;
feature rlig { sub uni0644.init uni0627.fina by lam_alef; sub uni0644.medi uni0627.fina by lam_alef.fina; } rlig;
feature liga { sub uni0066 uni0069 by f_i; } liga;
feature akhn { sub uni0915 uni094D uni0937 by kssa; } akhn;
feature rphf { sub uni0930 uni094D by reph; } rphf;
feature half { sub uni0915 uni094D by ka.half; } half;
feature kern { pos uni05D0 uni05D1 <-100 0 -100 0>; pos uni0031 uni0032 -100; } kern;
feature mark { pos base [uni05D1 @INIT @MEDI uni0915 uni0E01] <anchor 100 100> mark @TOP; } mark;
table GDEF { GlyphClassDef , , [uni05B8 uni064E uni094D uni0E48 uni0E4D reph], ; } GDEF;
"""

TEXTS = [
    "fi if 12",
    "אבג דבא",
    "ב\u05b8א (גד)",
    "ب بب ببب",
    "بلا لا مام",
    "ب\u064eم\u064eل",
    "ب\u200cب ب\u200d",
    "कि क्षि क्क",
    "र्क र्किं",
    "กำ ก\u0e48ำ",
]


def name_of(character: str) -> str:
    return f"uni{ord(character):04X}"


def shapes() -> dict[str, tuple[int, Ink]]:
    """A letter is a stem with the bits of its number beside it. A mark is a dash above the letters."""
    glyphs: dict[str, tuple[int, Ink]] = {".notdef": (6, set()), name_of(" "): (4, set())}
    for number, name in enumerate([*map(name_of, LETTERS), *FORMS], 1):
        bits = {(1, 2 + bit) for bit in range(6) if number >> bit & 1}
        glyphs[name] = (3 + number % 4, {(0, y) for y in range(2, 8)} | bits)
    for number, name in enumerate([*map(name_of, MARKS), *MARK_FORMS]):
        glyphs[name] = (0, {(x, 1 + number // 3) for x in range(1 + number % 3)})
    return glyphs


def record(font: hb.Font, inks: list[Ink], text: str) -> str:
    """The text, its width, the byte and the left edge of each cluster, and the rows of its picture."""
    buffer = hb.Buffer()
    buffer.add_utf8(text.encode())
    buffer.guess_segment_properties()
    buffer.flags = hb.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    hb.shape(font, buffer)
    pen, lefts, ink = 0, {}, set()
    for info, place in zip(buffer.glyph_infos, buffer.glyph_positions):
        lefts.setdefault(info.cluster, pen // PIXEL)
        ink |= {(x + (pen + place.x_offset) // PIXEL, y - place.y_offset // PIXEL) for x, y in inks[info.codepoint]}
        pen += place.x_advance
    width = pen // PIXEL
    clusters = " ".join(f"{byte}:{left}" for byte, left in sorted(lefts.items()))
    rows = " ".join("".join(".#"[(x, y) in ink] for x in range(width)) for y in range(BASELINE))
    return f"{text}\t{width}\t{clusters}\t{rows}\n"


if __name__ == "__main__":
    glyphs = shapes()
    characters = {ord(character): name_of(character) for character in " " + LETTERS + MARKS}
    font_of("Keyblit World", glyphs, characters, True, draw_squares, FEATURES).save(TESTS / "world.ttf")
    shaper = hb.Font(hb.Face((TESTS / "world.ttf").read_bytes()))
    lines = [record(shaper, [ink for _, ink in glyphs.values()], text) for text in TEXTS]
    header = f"# HarfBuzz {hb.version_string()}, by scripts/art/world_fonts.py: text, width, byte:left of each cluster, rows\n"
    (TESTS / "world.tsv").write_text(header + "".join(lines), encoding="utf-8")
