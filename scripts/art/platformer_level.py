"""The platformer's level, written as a Tiled map with its two tilesets."""

import functools
import itertools
import random
import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import platformer_scenery as scenery
from pixels import ROOT, Picture, grid, save
from platformer_scenery import PROP, TILE, Air

# Two halves, from the fifth row down. # ground, = plank, ~ water, o coin, b a beetle's path, m mushroom,
# @ start, a digit for a sign, and the props: T and A trees, u bush, L lantern, H home.
HALVES = (
    """
    ........................................................
    ........................................................
    ...................................................ooo..
    ........................ooo.............................
    ...................................................===..
    .............ooo........===.......oo....................
    .................................o..o..........===......
    ..............u.A...===.................................
    ..T.@..1.u..######.....bbbbbb.u.......L.T...u...........
    #################################...###########.........
    #################################~~~###########~~~~~~~~~
    #################################~~~###########~~~~~~~~~
""",
    """
    .............o.........ooo..ooo.........................
    .............o..........................................
    .............o.u.L.A.bbbbb..===.........................
    ...............###########........oo....................
    .............o.###########..............................
    ................#########.........===...................
    ===..........o...######..................oo.............
    ....u.T..................................u..........H...
    .....bbbb..2.m..ooooooo.......u.bbbbb..#####.u.T.......A
    ...########################...##########################
    ~~~########################~~~##########################
    ~~~########################~~~##########################
""",
)
ROWS = ["." * 112] * 4 + [
    left + right for left, right in zip(*(half.split() for half in HALVES), strict=True)
]
WIDTH, HEIGHT = len(ROWS[0]), len(ROWS)

SIGNS = {"1": "← → run    Space or (A) jump    Esc pause", "2": "Mushrooms are springy."}

# The rock behind the scene, each a first column, a last one and a top row; then the waterfalls on it.
CLIFFS = [(47, 50, 9), (49, 56, 6), (56, 59, 8), (72, 78, 8), (79, 86, 10)]
WATERFALLS = [(53, 54, 6), (83, 84, 10)]

# Each backdrop's place, and its parallax across and down.
BACKDROPS = {
    "sky": ((-160, -90), (0, 0)),
    "clouds": ((-160, -74), (0.05, 0.03)),
    "mountains": ((-200, -26), (0.1, 0.08)),
    "hills": ((0, 20), (0.25, 0.2)),
    "forest": ((0, 68), (0.5, 0.45)),
}
STEPS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def write_xml(root: Element, path: str) -> None:
    indent(root, " ")
    root.tail = "\n"
    ElementTree(root).write(ROOT / path, "UTF-8", xml_declaration=True)


class Tileset:
    def __init__(self, name: str, first: int, columns: int) -> None:
        self.name, self.first, self.columns = name, first, columns
        self.pictures: list[Picture] = []
        self.root = Element("tileset", version="1.10", name=name)

    def tile(self, *frames: Picture, kind: str = "", time: int = 0) -> int:
        """Adds a tile, animated if it has several frames, and gives its number in the map."""
        index = len(self.pictures)
        self.pictures += frames
        if kind or time:
            tile = add(self.root, "tile", id=index, **({"type": kind} if kind else {}))
        if time:
            animation = add(tile, "animation")
            for frame in range(len(frames)):
                add(animation, "frame", tileid=index + frame, duration=time)
        return self.first + index

    def write(self, folder: str) -> None:
        sheet, side = grid(self.pictures, self.columns), self.pictures[0].width
        save(sheet, f"{folder}/{self.name}.png")
        count = self.columns * sheet.height // side
        self.root.attrib |= {"tilewidth": str(side), "tileheight": str(side)}
        self.root.attrib |= {"tilecount": str(count), "columns": str(self.columns)}
        size = {"width": str(sheet.width), "height": str(sheet.height)}
        self.root.insert(0, Element("image", source=f"{self.name}.png", **size))
        write_xml(self.root, f"{folder}/{self.name}.tsx")


def at(x: int, y: int) -> str:
    """The level goes on past its edges as it is at them."""
    return ROWS[min(max(y, 0), HEIGHT - 1)][min(max(x, 0), WIDTH - 1)]


def covers(spans: list[tuple[int, int, int]], x: int, y: int) -> bool:
    return any(first <= x <= last and y >= top for first, last, top in spans)


def plain(air: set[tuple[int, int]]) -> Air:
    """Air at a corner shows only if there is ground on both sides of it."""
    return frozenset((x, y) for x, y in air if not (x and y and air & {(x, 0), (0, y)}))


def rock(tile: Callable[[Air, int], int], is_rock: Callable[[int, int], bool], x: int, y: int) -> int:
    air = plain({(across, down) for across, down in STEPS if not is_rock(x + across, y + down)})
    return tile(air, x % 2) if is_rock(x, y) else 0


class Level:
    def __init__(self) -> None:
        size = {"width": WIDTH, "height": HEIGHT, "tilewidth": TILE, "tileheight": TILE}
        self.root = add(
            Element(""), "map", version="1.10", orientation="orthogonal", renderorder="right-down", **size
        )
        add(add(self.root, "properties"), "property", name="title", value="Homeward")
        self.layer_ids, self.object_ids = itertools.count(1), itertools.count(1)
        self.tiles, self.props = Tileset("tiles", 1, 16), Tileset("props", 257, 3)
        for tileset in (self.tiles, self.props):
            add(self.root, "tileset", firstgid=tileset.first, source=f"{tileset.name}.tsx")
        every_air = {plain(set(air)) for count in range(9) for air in itertools.combinations(STEPS, count)}
        self.ground = {
            (air, half): self.tiles.tile(scenery.ground(air, half), kind="solid")
            for air in sorted(every_air, key=sorted)
            for half in (0, 1)
        }

    def layer(self, tag: str, name: str, **attributes: object) -> Element:
        return add(self.root, tag, id=next(self.layer_ids), name=name, **attributes)

    def cells(self, name: str, tile_at: Callable[[int, int], int], **attributes: object) -> None:
        rows = (",".join(str(tile_at(x, y)) for x in range(WIDTH)) for y in range(HEIGHT))
        layer = self.layer("layer", name, width=WIDTH, height=HEIGHT, **attributes)
        add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def place(
        self, layer: Element, properties: dict[str, str | float] | None = None, **attributes: object
    ) -> None:
        thing = add(layer, "object", id=next(self.object_ids), **attributes)
        for name, value in (properties or {}).items():
            kind = {"type": "float"} if isinstance(value, float) else {}
            add(add(thing, "properties"), "property", name=name, **kind, value=value)

    def add_background(self, folder: str) -> None:
        for name, picture in scenery.backdrops().items():
            save(picture, f"{folder}/{name}.png")
            (x, y), (across, down) = BACKDROPS[name]
            layer = self.layer(
                "imagelayer", name, offsetx=x, offsety=y, parallaxx=across, parallaxy=down, repeatx=1
            )
            add(layer, "image", source=f"{name}.png", width=picture.width, height=picture.height)
        cliff = functools.cache(lambda air, half: self.tiles.tile(scenery.cliff(air, half)))
        self.cells("cliffs", lambda x, y: rock(cliff, lambda *cell: covers(CLIFFS, *cell), x, y))
        falling = self.tiles.tile(*map(scenery.waterfall, range(4)), time=80)
        self.cells("waterfalls", lambda x, y: falling * covers(WATERFALLS, x, y), opacity=0.8)
        layer = self.layer("objectgroup", "props", draworder="index")
        for letter, frames in scenery.props().items():
            number = self.props.tile(*frames, time=220 if len(frames) > 1 else 0)
            for x, y, _ in runs(letter):
                floor = next(row for row in range(y // TILE, HEIGHT) if at(x // TILE, row) == "#") * TILE
                self.place(layer, gid=number, x=x + (TILE - PROP) // 2, y=floor, width=PROP, height=PROP)

    def add_ground(self) -> None:
        plants = [
            self.tiles.tile(*frames, time=450 + 70 * index) for index, frames in enumerate(scenery.plants())
        ]
        vines, post, chance = (
            self.tiles.tile(scenery.vines()),
            self.tiles.tile(scenery.post()),
            random.Random(3),
        )
        ends = itertools.product((False, True), repeat=2)
        planks = {end: self.tiles.tile(scenery.plank(*end), kind="one_way") for end in ends}

        def decoration(x: int, y: int) -> int:
            if at(x, y) == "#":
                return 0
            above = itertools.takewhile(lambda row: at(x, row) != "#", range(y, -1, -1))
            if any(at(x - 1, row) + at(x, row) + at(x + 1, row) == "===" for row in above):
                return post
            if at(x, y + 1) == "#":
                return chance.choice([*plants, plants[0], plants[3], 0])
            return vines if at(x, y - 1) == "#" and chance.random() < 0.7 else 0

        def solid(x: int, y: int) -> int:
            if at(x, y) == "=":
                return planks[at(x - 1, y) != "=", at(x + 1, y) != "="]
            return rock(lambda *key: self.ground[key], lambda *cell: at(*cell) == "#", x, y)

        self.cells("plants", decoration)
        self.cells("ground", solid)

    def add_things(self) -> None:
        layer = self.layer("objectgroup", "things")
        cell = {"width": TILE, "height": TILE}
        coin = self.tiles.tile(*map(scenery.coin, range(8)), kind="coin", time=100)
        sign = self.tiles.tile(scenery.sign(), kind="sign")
        mushroom = self.tiles.tile(*map(scenery.mushroom, (12, 13, 14, 13)), kind="mushroom", time=150)
        for x, y, _ in runs("o"):
            self.place(layer, gid=coin, x=x, y=y + TILE, **cell)
        for digit, text in SIGNS.items():
            for x, y, _ in runs(digit):
                self.place(layer, {"text": text}, gid=sign, x=x, y=y + TILE, **cell)
        for x, y, _ in runs("m"):
            self.place(layer, {"power": 7.8}, gid=mushroom, x=x, y=y + TILE, **cell)
        for x, y, _ in runs("@"):
            self.place(layer, type="start", x=x, y=y, **cell)
        for x, y, _ in runs("L"):
            self.place(layer, type="checkpoint", x=x, y=y - 4 * TILE, width=TILE, height=5 * TILE)
        for index, (x, y, width) in enumerate(runs("b+")):
            self.place(
                layer,
                {"speed": round(0.4 + 0.1 * index, 1)},
                type="beetle",
                x=x,
                y=y,
                width=width,
                height=TILE,
            )
        for x, y, _ in runs("H"):
            self.place(layer, type="goal", x=x + 6, y=y - 3 * TILE, width=4, height=5 * TILE)
            self.place(layer, type="vapour", x=x + 25, y=y - 44, width=6, height=4)
        for first, last, _ in WATERFALLS:
            for x in range(first * TILE, (last + 1) * TILE, 8):
                self.place(layer, type="vapour", x=x, y=(HEIGHT - 2) * TILE + 2, width=8, height=4)

    def add_water(self) -> None:
        surface, deep = (
            self.tiles.tile(*(scenery.water(frame, is_surface) for frame in range(4)), kind="water", time=160)
            for is_surface in (True, False)
        )
        self.cells(
            "water", lambda x, y: (at(x, y) == "~") * (deep if at(x, y - 1) == "~" else surface), opacity=0.9
        )


def runs(pattern: str) -> list[tuple[int, int, int]]:
    """The left, top and width in pixels of each match in the level, from left to right."""
    matches = ((match, y) for y, row in enumerate(ROWS) for match in re.finditer(pattern, row))
    return sorted((match.start() * TILE, y * TILE, len(match[0]) * TILE) for match, y in matches)


def write(folder: str) -> None:
    level = Level()
    level.add_background(folder)
    level.add_ground()
    level.add_things()
    level.add_water()
    level.tiles.write(folder)
    level.props.write(folder)
    level.root.attrib |= {
        "nextlayerid": str(next(level.layer_ids)),
        "nextobjectid": str(next(level.object_ids)),
    }
    write_xml(level.root, f"{folder}/level.tmx")
