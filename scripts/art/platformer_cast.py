"""The platformer's moving things, as one sheet with the JSON that Aseprite would export for it."""

import json
from typing import NamedTuple

from palette import BLUE, BROWN, INK, ORANGE, RED, SLATE, TEAL, VIOLET, WHITE, YELLOW
from pixels import ROOT, Picture, blank, box, grid, outlined, save, stamp, typed

SIDE = 32
COLUMNS = 8

FUR = {"d": ORANGE[1], "o": ORANGE[2], "l": ORANGE[3], "w": WHITE, "c": BROWN[4], "p": RED[4]}
FOX = {**FUR, "b": BROWN[1], "k": INK, "s": TEAL[2], "S": TEAL[3]}

HEAD = """
    .b......b....
    .bb.....bb...
    .opo...opo...
    .oppllllpo...
    .ollllllllo..
    doollllllllo.
    dooooEoooEoo.
    wooookoookoo.
    wwooooowwwwwk
    .cwwwwwwwwww.
    ...ccwwwwc...
"""
BODY = "sSSSSSs .ssssS. .doowwo .doowwo .ddocc."
TAILS = {
    "up": "ww..... wwwl... cwllo.. .ollo.. .dooo.. ..dooo. ...dddd",
    "sway": ".ww.... .wwwl.. .cwllo. .olloo. .dooo.. ..dooo. ...dddd",
    "back": "....... ....... .wwll.. wwwlloo wcloooo ..dddd. .......",
    "low": "....... ....... ....... ...lloo .wllooo wwwood. wwcd...",
}
SCARVES = {
    "rest": "..... ...ss ...Ss ...S.",
    "high": "SS... .SSss ..... .....",
    "low": "..... ..Sss SSS.. .....",
}
LEGS = {
    "stand": "...dd.oo... ...bb.bb... ...bb.bbb..",
    "reach": ".bddd.ooob. .bb.....bb. ...........",
    "touch": "..ddd.oo... .bb....bb.. .......bbb.",
    "pass": "...ddoo.... ...bbbb.... .....bbb...",
    "tuck": "...dd.oobb. ..bb....b.. ..b........",
    "spread": "..ddd.ooo.. ..bb...bb.. ..b.....b..",
}


class Tag(NamedTuple):
    name: str
    frames: list[Picture]
    times: list[int]
    once: bool = False


def fox(legs: str, tail: str, scarf: str, bob: int = 0, lean: int = 0, blink: bool = False) -> Picture:
    """`bob` lowers the head and body, and `lean` moves the head forward."""
    frame = blank(SIDE, SIDE)
    head = HEAD.replace("E", "o" if blink else "k")
    stamp(frame, typed(TAILS[tail], FOX), 6, 22 + min(bob, 0))
    stamp(frame, typed(LEGS[legs], FOX), 11, 28 + min(bob, 0))
    stamp(frame, typed(BODY, FOX), 12, 23 + min(bob, 0))
    stamp(frame, typed(SCARVES[scarf], FOX), 8, 22 + min(bob, 0))
    stamp(frame, typed(head, FOX), 10 + lean, 12 + bob)
    return outlined(frame)


def beetle(legs: str, squashed: bool = False) -> Picture:
    shell = """
        ...............w
        ....33332.....ww
        ..33444322...ww.
        .3344332221..ww.
        .33332222211hhh.
        2332222221hhhwwh
        2222222211hhhwkh
        1122221111hhhhhh
        .111111111.hhhh.
    """.split()
    colors = {**{str(i): BLUE[i] for i in range(5)}, "h": VIOLET[2], "w": WHITE, "k": INK, "l": VIOLET[3]}
    picture, frame = (
        typed(" ".join(shell[1::2] if squashed else shell) + " " + legs, colors),
        blank(SIDE, SIDE),
    )
    stamp(frame, picture, 8, SIDE - 1 - picture.height)
    return outlined(frame)


def panel() -> Picture:
    frame = blank(SIDE, SIDE)
    for inset, color in enumerate([INK, BROWN[3], BROWN[1], INK, SLATE[1]]):
        cut = 1 if inset < 2 else 0
        box(frame, inset + cut, inset, SIDE - 2 * (inset + cut), SIDE - 2 * inset, color)
        box(frame, inset, inset + cut, SIDE - 2 * inset, SIDE - 2 * (inset + cut), color)
    for x in (2, SIDE - 5):
        for y in (2, SIDE - 5):
            stamp(frame, typed("wyy yyo yoo", {"w": WHITE, "y": YELLOW[3], "o": YELLOW[1]}), x, y)
    return frame


def tags(coin: Picture) -> list[Tag]:
    idle = [fox("stand", "up", "rest"), fox("stand", "sway", "rest", 1)]
    run = [
        fox("reach", "back", "high", -1, 1),
        fox("touch", "back", "low", 0, 1),
        fox("pass", "low", "low", 1, 1),
        fox("tuck", "low", "high", -1, 1),
    ]
    legs = [".l..l..l..l..... l..l....l..l....", "..l..l.l..l..... ..l..l.l..l....."]
    icon = blank(SIDE, SIDE)
    stamp(icon, coin)
    return [
        Tag("idle", [*idle, *idle, fox("stand", "up", "rest", blink=True)], [400, 400, 400, 400, 120]),
        Tag("run", run, [90, 70, 70, 70]),
        Tag("jump", [fox("tuck", "low", "rest", -1)], [100]),
        Tag("fall", [fox("spread", "up", "high"), fox("spread", "sway", "low")], [90, 90]),
        Tag(
            "cheer",
            [fox("stand", "up", "rest", 1, blink=True), fox("spread", "sway", "high", -3)],
            [200, 260],
        ),
        Tag("beetle", [beetle(step) for step in legs], [140, 140]),
        Tag("squashed", [beetle("l..l........l..l", squashed=True)], [500], once=True),
        Tag("panel", [panel()], [100]),
        Tag("coin", [icon], [100]),
    ]


def bounds(x: int, y: int, width: int, height: int) -> dict[str, int]:
    return {"x": x, "y": y, "w": width, "h": height}


def write(folder: str, coin: Picture) -> None:
    pictures, frames, frame_tags = [], [], []
    for tag in tags(coin):
        span = {"from": len(frames), "to": len(frames) + len(tag.frames) - 1}
        frame_tags.append(
            {"name": tag.name, **span, "direction": "forward", **({"repeat": "1"} if tag.once else {})}
        )
        for number, (picture, time) in enumerate(zip(tag.frames, tag.times, strict=True)):
            row, column = divmod(len(frames), COLUMNS)
            place = bounds(column * SIDE, row * SIDE, SIDE, SIDE)
            frames.append({"filename": f"{tag.name} {number}", "frame": place, "duration": time})
            pictures.append(picture)
    save(grid(pictures, COLUMNS), f"{folder}/sprites.png")

    def listed(items: list[dict]) -> str:
        return ",\n".join(f"  {json.dumps(item)}" for item in items)

    meta = f'"image": "sprites.png", "frameTags": [\n{listed(frame_tags)}\n ]'
    (ROOT / folder / "sprites.json").write_text(
        f'{{\n "frames": [\n{listed(frames)}\n ],\n "meta": {{{meta}}}\n}}\n'
    )
