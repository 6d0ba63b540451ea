"""The dungeon's level, as an LDtk project. What the editor needs besides comes from the ldtk example's script."""

import random
from collections.abc import Iterator

import ldtk
from dungeon_tiles import LITTER, PAVINGS, ROCK, SEAL, TILE
from ldtk import Cell, Json, all_of, iid, nulls

# `#` is rock, whose two cells above a floor are its face, with a torch `t`, a banner `f` or a niche `n`.
# `~` is water, `=` the middle of a carpet, `,` moss and `x` litter. ENTITIES has the other letters.
PLAN = """
    ########################################################
    ########################################################
    ########################################################
    ######n#f#t#f#f#t#f#n##############n###n###n###n########
    #####.................###########C,,.....,,...,,C#######
    ####..B.............B..#########,,..b..~~~~~..j.,,,#####
    ###.....................########,..j..~~~~~~~.....,#####
    ###.....................########......~~~~~~~..b..,C####
    ###..P...............P..########..b..C,~~~~~,,..j...####
    ###.....................#t####t#......,,.j..,C......####
    ###..........W..................,..j.....b.....~~~.,####
    ###........................+..........,....j...~~~~,####
    ###.............................,.~~~~,..j....,~~~~.####
    ###..P...............P..########,,~~~~,.......,,~~,,####
    ###.....................########C,,~~,,..........,,#####
    ####..B.............B..##########,,,,..,......j..C######
    #####......x..........#############,C,,......,,,########
    ########################################...#############
    ########################################.,.#############
    ########################################...#############
    ########################################.x.#############
    ########################################...#############
    ########################################...#############
    ###########################n#t#n#f#t#f##...##f#t#f#n####
    ###########################uu.....x..........s.....uu###
    ###########################u....s.s..s..s..s..s.s.s.u###
    #####n#f#t#n#t#f#n#########...P....P...B...B..P...P..###
    ####uu,..........,u########.x....s.s.s..s.s.s.s.s.sx.###
    ####u,..B.....B...,########......s.s..s.s.s..s.s..s.s###
    ####,......K.......########...P....P....P....P....P..###
    ####...............#t#n##t#......s.s.s..s..s.s..s.s..###
    ####...............................s..s.s..s..s.s..s.###
    ####=======H=========================================###
    ####..............................s.s.s..s.s.s.s..s..###
    ####,.P.........P..########...P....P....P....P....P..###
    ####,,......x.....,########.....s..s.s.s.x..s.s.s.s..###
    ####u,,.........,uu########u.x.........B...B.......+u###
    ###########################uu...,,..............,,.uu###
    ########################################################
    ########################################################
    ########################################################
""".split()
COLUMNS, ROWS = len(PLAN[0]), len(PLAN)
LETTERS = {(x, y): letter for y, row in enumerate(PLAN) for x, letter in enumerate(row)}

WORDS = """You came! The Warden has stolen our last ember, and the crypt grows cold.
Go east through the hall of bones, then north, past the pools.
Its saws are quick, but nothing can touch you while you dash."""

# The name, and the colour and the reach of its light.
ENTITIES: dict[str, tuple[str, str | None, float]] = {
    "H": ("Hero", "#F0B870", 110),
    "K": ("Keeper", "#30A0A0", 48),
    "W": ("Warden", "#B070F0", 150),
    "s": ("Skeleton", None, 0),
    "j": ("Slime", None, 0),
    "b": ("Bat", None, 0),
    "+": ("Heart", "#C03040", 26),
    "P": ("Pillar", None, 0),
    "u": ("Urn", None, 0),
    "B": ("Brazier", "#FF8830", 105),
    "t": ("Torch", "#F08030", 70),
    "C": ("Crystal", "#40E0E0", 90),
}
VALUES = {"Rock": "#454C78", "Face": "#9FB0CC", "Pillar": "#CFA06B", "Prop": "#6B4038", "Water": "#1FA0A6"}
WAYS = {"n": (0, -1), "s": (0, 1), "w": (-1, 0), "e": (1, 0)}
SHEET_COLUMNS = SEAL

TILESET, THINGS, WALLS, DECOR, FLOOR, LEVEL, WORDS_FIELD = range(1, 8)
FIRST_ENTITY, FIRST_LIGHT = 10, 30
# From front to back.
LAYERS = [("Things", "Entities", THINGS), ("Walls", "IntGrid", WALLS), ("Decor", "Tiles", DECOR), ("Floor", "Tiles", FLOOR)]


def is_wall(x: int, y: int) -> bool:
    return LETTERS.get((x, y), "#") in "#tfn"


def value_at(x: int, y: int) -> str | None:
    if is_wall(x, y):
        return "Rock" if is_wall(x, y + 1) and is_wall(x, y + 2) else "Face"
    return {"P": "Pillar", "B": "Prop", "C": "Prop", "u": "Prop", "~": "Water"}.get(LETTERS[x, y])


def ground_at(x: int, y: int) -> Iterator[str]:
    chance = random.Random(f"ground {x} {y}")
    if value_at(x, y) == "Face":
        is_upper = is_wall(x, y + 1)
        name = {"f": "banner", "n": "niche"}.get(LETTERS[x, y + is_upper], f"face{chance.randrange(4)}")
        yield f"{name} 0 {0 if is_upper else 1}"
    elif value_at(x, y) == "Water":
        yield f"water {chance.randrange(3)}"
    elif not is_wall(x, y):
        yield f"floor {chance.randrange(len(PAVINGS))}"


def decor_at(x: int, y: int) -> Iterator[str]:
    chance, value = random.Random(f"decor {x} {y}"), value_at(x, y)
    others = [way for way, (dx, dy) in WAYS.items() if value_at(x + dx, y + dy) != value]
    if value == "Rock":
        for corner in ("nw", "ne", "sw", "se"):
            if not set(corner) & set(others) and value_at(x + WAYS[corner[1]][0], y + WAYS[corner[0]][1]) != value:
                yield f"rim {corner}"
        yield from (f"rim {way}" for way in reversed(others))
    elif value == "Water":
        yield from (f"bank {way}" for way in reversed(others))
    elif value != "Face":
        parts = {1: "top", 0: "middle", -1: "bottom"}
        yield from (f"carpet {part}" for dy, part in parts.items() if LETTERS[x, y + dy] in "=H")
        column, row = (at - middle + SEAL // 2 for at, middle in zip((x, y), cell_of("W")))
        if 0 <= column < SEAL and 0 <= row < SEAL:
            yield f"seal {column} {row}"
        if LETTERS[x, y] in ",C":
            yield f"moss {chance.randrange(3)}"
        if LETTERS[x, y] == "x":
            yield chance.choice(list(LITTER))
        yield from (f"shadow {way}" for way in "nwe" if is_wall(x + WAYS[way][0], y + WAYS[way][1]))


def cell_of(letter: str) -> Cell:
    row = next(y for y, letters in enumerate(PLAN) if letter in letters)
    return PLAN[row].index(letter), row


def fields(letter: str) -> list[tuple[str, str, int, str | float]]:
    """The name, type, uid and value of each."""
    name, color, reach = ENTITIES[letter]
    uid = FIRST_LIGHT + 2 * list(ENTITIES).index(letter)
    light = [("light", "Color", uid, color), ("reach", "Float", uid + 1, reach)] if color else []
    return light + ([("words", "Multilines", WORDS_FIELD, WORDS)] if name == "Keeper" else [])


def kind_of(letter: str) -> ldtk.Kind:
    name, color, _ = ENTITIES[letter]
    size = (32, 32) if name == "Warden" else (10, 8)
    return ldtk.Kind(name, FIRST_ENTITY + list(ENTITIES).index(letter), size, (0.5, 0.5), None, color or "#D5E0EC")


def entity_definition(letter: str) -> Json:
    definitions = [ldtk.field_definition(*field[:3]) for field in fields(letter)]
    # The editor's own name for several lines.
    definitions = [{**field, "type": field["type"].replace("Multilines", "Text")} for field in definitions]
    return {**ldtk.entity_definition(kind_of(letter)), "fieldDefs": definitions}


def field_instance(name: str, kind: str, uid: int, value: str | float) -> Json:
    field = ldtk.field(name, kind, uid, value, value)
    if kind == "Color":
        field["realEditorValues"] = [{"id": "V_Int", "params": [int(str(value)[1:], 16)]}]
    return field


def entity(cell: Cell, letter: str) -> Json:
    instance = ldtk.entity(0, cell, kind_of(letter), LETTERS)
    # A torch hangs halfway up its wall, and all else has its foot low in its cell.
    y = instance["px"][1] + {"t": -8, "W": 0}.get(letter, 3)
    placed = {"px": [instance["px"][0], y], "__worldY": y, "iid": iid("crypt", cell)}
    return {**instance, **placed, "fieldInstances": [field_instance(*field) for field in fields(letter)]}


def layers(ids: dict[str, int]) -> list[Json]:
    def placed(name: str, x: int, y: int) -> Json:
        source = [ids[name] % SHEET_COLUMNS * TILE, ids[name] // SHEET_COLUMNS * TILE]
        return {"px": [x * TILE, y * TILE], "src": source, "f": 0, "t": ids[name], "d": [y * COLUMNS + x], "a": 1}

    contents = {
        THINGS: {"entityInstances": [entity(cell, letter) for cell, letter in LETTERS.items() if letter in ENTITIES]},
        WALLS: {"intGridCsv": [[None, *VALUES].index(value_at(*cell)) for cell in LETTERS]},
        DECOR: {"gridTiles": [placed(name, *cell) for cell in LETTERS for name in decor_at(*cell)]},
        FLOOR: {"gridTiles": [placed(name, *cell) for cell in LETTERS for name in ground_at(*cell)]},
    }
    return [
        {
            **{"__identifier": name, "__type": kind, "__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": TILE},
            **{"__tilesetDefUid": TILESET, "__tilesetRelPath": "tiles.png", "overrideTilesetUid": None},
            **(nulls("__tilesetDefUid __tilesetRelPath") if kind != "Tiles" else {}),
            **{"iid": iid("crypt", name), "levelId": LEVEL, "layerDefUid": uid, "__opacity": 1, "visible": True},
            **all_of(0, "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed"),
            **all_of([], "optionalRules intGridCsv autoLayerTiles gridTiles entityInstances"),
            **contents[uid],
        }
        for name, kind, uid in LAYERS
    ]


def layer_definition(name: str, kind: str, uid: int) -> Json:
    values = [
        {"value": number, "identifier": value, "color": color, "tile": None, "groupUid": 0}
        for number, (value, color) in enumerate(VALUES.items(), 1)
    ]
    return {
        **ldtk.layer_definition(name, kind, uid),
        "tilesetDefUid": TILESET if kind == "Tiles" else None,
        "intGridValues": values if uid == WALLS else [],
        "autoRuleGroups": [],
    }


def project(ids: dict[str, int], sheet_size: tuple[int, int]) -> Json:
    rock = "#" + bytes(ROCK[0][:3]).hex().upper()
    level = {
        **ldtk.level_head(0, "Meadow"),
        **{"identifier": "Crypt", "iid": iid("crypt"), "uid": LEVEL, "pxWid": COLUMNS * TILE, "pxHei": ROWS * TILE},
        **all_of(rock, "__bgColor __smartColor"),
        **nulls("bgRelPath bgPos __bgPos"),
        **all_of([], "fieldInstances __neighbours"),
        "layerInstances": layers(ids),
    }
    return {
        **ldtk.project(sheet_size),
        **{"iid": iid("crypt project"), "dummyWorldIid": iid("crypt world"), "worldLayout": "Free"},
        **{"nextUid": FIRST_LIGHT + 2 * len(ENTITIES), "externalLevels": False, "levels": [level]},
        **all_of(rock, "bgColor defaultLevelBgColor"),
        "defs": {
            "layers": [layer_definition(*layer) for layer in LAYERS],
            "entities": [entity_definition(letter) for letter in ENTITIES],
            "tilesets": [ldtk.tileset_definition(*sheet_size)],
            **all_of([], "levelFields enums externalEnums"),
        },
    }
