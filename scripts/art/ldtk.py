"""Makes the project of examples/ldtk, as LDtk 1.5.3 saves one with separate level files.

The tiles of the IntGrid layer come from its rules, so the editor draws the same, and carries on from there.
"""

import json
import re
import uuid
from dataclasses import dataclass
from typing import Any

import ldtk_tiles
from ldtk_tiles import SLOPES
from pixels import ROOT, grid, save
from platformer_scenery import TILE

Json = dict[str, Any]
Cell = tuple[int, int]

FOLDER = "examples/ldtk/assets"
COLUMNS, ROWS = 30, 12

# The rows from the bottom of each level. H is the hero, o a coin, and L a lift that goes to l.
LEVELS = {
    "Meadow": r"""
        .........................ooo..
        ..............o2o........===..
        ............./####cd.....|.|..
        .........1o./#######cd...|.|..
        ..H.3s.ab###############\|.|0.
        ##############################
        ##############################
    """,
    "Gorge": r"""
        ..............o.o.............
        ............o............2..0.
        ...................l..########
        .1....s...............########
        ########L.............########
        ########..............########
    """,
    "Summit": r"""
        ........................o.o...
        .......................1.2..s.
        .................o..ab########
        ................../###########
        ..3............ab#############
        ####\...o...../###############
        #####cd.0.ab##################
        ##############################
        ##############################
    """,
}
VALUES = {"#": "Solid", "=": "One_way", **dict(zip("/\\abcd", SLOPES))}
COLORS = ["#6B4038", "#CFA06B", "#85D95C", "#3AA84F", "#55DCC8", "#1FA0A6", "#62ADF7", "#3572E0"]
NUMBERS = {name: number for number, name in enumerate(VALUES.values(), 1)}
PLANTS = {"s": "sign", "|": "post", **{str(index): f"plant {index}" for index in range(4)}}

TILES = ldtk_tiles.tiles()
IDS = {name: index for index, name in enumerate(TILES)}
SHEET_COLUMNS = 8

TILESET, THINGS, GROUND, DECOR, GROUP, HERO, COIN, LIFT, TO, SPEED, TITLE, FIRST_LEVEL = range(1, 13)
FIRST_RULE = 20
TITLES = {"Meadow": "Over the hill", "Gorge": "Wait for the lift", "Summit": "The top of the world"}
SKY = "#2B2C50"

# In a rule's pattern, any value. Its negative is an empty cell.
ANYTHING = 1000001


@dataclass
class Rule:
    tile: str
    # What the cell and those around it must hold, by their steps from it.
    wanted: dict[Cell, int]
    flip_x: bool = False
    # 0 or 1, for every other column.
    column: int | None = None


SOLID = NUMBERS["Solid"]
# From back to front.
RULES = [
    *(Rule(f"soil {half}", {(0, 0): SOLID}, column=half) for half in (0, 1)),
    Rule("rim", {(0, 0): SOLID, (-1, 0): -ANYTHING}, flip_x=True),
    Rule("grass", {(0, 0): SOLID, (0, -1): -ANYTHING}),
    *(
        Rule(f"under {name}", {(0, 0): SOLID, (0, -1): NUMBERS[name]})
        for name in SLOPES
        if f"under {name}" in IDS
    ),
    *(Rule(name, {(0, 0): NUMBERS[name]}) for name in SLOPES),
    Rule("plank", {(0, 0): NUMBERS["One_way"]}),
]


def iid(*names: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"keyblit {names}"))


def source(name: str) -> list[int]:
    return [IDS[name] % SHEET_COLUMNS * TILE, IDS[name] // SHEET_COLUMNS * TILE]


def tile_rect(name: str, columns: int = 1, height: int = TILE) -> Json:
    x, y = source(name)
    return {"tilesetUid": TILESET, "x": x, "y": y, "w": columns * TILE, "h": height}


@dataclass
class Kind:
    name: str
    uid: int
    size: tuple[int, int]
    pivot: tuple[float, float]
    tile: Json | None
    color: str


KINDS = {
    "H": Kind("Hero", HERO, (10, 15), (0.5, 1), None, "#EA7A2E"),
    "o": Kind("Coin", COIN, (TILE, TILE), (0, 0), tile_rect("coin"), "#ECBB34"),
    "L": Kind("Lift", LIFT, (3 * TILE, 6), (0, 0), tile_rect("lift 0", 3, 6), "#CFA06B"),
}
# From front to back.
LAYERS = [("Things", "Entities", THINGS), ("Ground", "IntGrid", GROUND), ("Decor", "Tiles", DECOR)]


def nulls(names: str) -> Json:
    return dict.fromkeys(names.split())


def all_of(value: object, names: str) -> Json:
    return dict.fromkeys(names.split(), value)


def header() -> Json:
    return {"fileType": "LDtk Project JSON", "app": "LDtk", "appVersion": "1.5.3"}


def rule_definition(uid: int, rule: Rule) -> Json:
    return {
        "uid": uid,
        "size": 3,
        "pattern": [rule.wanted.get((x, y), 0) for y in (-1, 0, 1) for x in (-1, 0, 1)],
        "tileRectsIds": [[IDS[rule.tile]]],
        "flipX": rule.flip_x,
        "xModulo": 1 if rule.column is None else 2,
        "xOffset": rule.column or 0,
        "outOfBoundsValue": SOLID,
        "active": True,
        "checker": "None",
        "tileMode": "Single",
        "perlinScale": 0.2,
        "perlinOctaves": 2,
        **all_of(1, "alpha chance yModulo"),
        **all_of(0, "yOffset tileXOffset tileYOffset pivotX pivotY perlinSeed"),
        **all_of(0, "tileRandomXMin tileRandomXMax tileRandomYMin tileRandomYMax"),
        **all_of(False, "breakOnMatch flipY invalidated perlinActive"),
    }


def layer_definition(name: str, kind: str, uid: int) -> Json:
    values = [
        {"value": number, "identifier": value, "color": color, "tile": None, "groupUid": 0}
        for (value, number), color in zip(NUMBERS.items(), COLORS)
    ]
    group = {
        "uid": GROUP,
        "name": "Ground",
        "rules": [rule_definition(uid, rule) for uid, rule in enumerate(RULES, FIRST_RULE)][::-1],
        "active": True,
        "requiredBiomeValues": [],
        "biomeRequirementMode": 0,
        **all_of(False, "isOptional usesWizard"),
        **nulls("color icon"),
    }
    return {
        **all_of(kind, "__type type"),
        "identifier": name,
        "uid": uid,
        "gridSize": TILE,
        "tilesetDefUid": None if uid == THINGS else TILESET,
        "intGridValues": values if uid == GROUND else [],
        "autoRuleGroups": [group] if uid == GROUND else [],
        **all_of(1, "displayOpacity inactiveOpacity"),
        **all_of(0, "guideGridWid guideGridHei pxOffsetX pxOffsetY parallaxFactorX parallaxFactorY"),
        **all_of(0, "tilePivotX tilePivotY"),
        **all_of(True, "hideFieldsWhenInactive canSelectWhenInactive renderInWorldView parallaxScaling"),
        **all_of(False, "hideInList useAsyncRender"),
        **all_of([], "requiredTags excludedTags uiFilterTags intGridValuesGroups"),
        **nulls("doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid biomeFieldUid"),
    }


def field_definition(name: str, kind: str, uid: int) -> Json:
    return {
        "identifier": name,
        "__type": kind,
        "type": f"F_{kind}",
        "uid": uid,
        "editorDisplayMode": "PointStar" if kind == "Point" else "NameAndValue",
        "editorDisplayScale": 1,
        "editorDisplayPos": "Above",
        "editorLinkStyle": "StraightArrow",
        "allowedRefs": "OnlySame",
        "allowedRefTags": [],
        **all_of(True, "editorShowInWorld editorCutLongValues autoChainRef allowOutOfLevelRef"),
        **all_of(False, "isArray canBeNull editorAlwaysShow useForSmartColor exportToToc searchable"),
        "symmetricalRef": False,
        **nulls("doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix editorTextPrefix"),
        **nulls(
            "min max regex acceptFileTypes defaultOverride textLanguageMode allowedRefsEntityUid tilesetUid"
        ),
    }


def entity_definition(kind: Kind) -> Json:
    lift_fields = [field_definition("to", "Point", TO), field_definition("speed", "Float", SPEED)]
    return {
        "identifier": kind.name,
        "uid": kind.uid,
        **dict(zip(("width", "height", "pivotX", "pivotY"), kind.size + kind.pivot)),
        "color": kind.color,
        "renderMode": "Tile" if kind.tile else "Rectangle",
        "tilesetId": kind.tile and TILESET,
        "tileRect": kind.tile,
        "tileRenderMode": "FitInside",
        "fieldDefs": lift_fields if kind.uid == LIFT else [],
        "maxCount": 0,
        "limitScope": "PerLevel",
        "limitBehavior": "MoveLastOne",
        **all_of(0 if kind.tile else 1, "fillOpacity lineOpacity"),
        "tileOpacity": 1,
        **all_of([], "tags nineSliceBorders"),
        **all_of(False, "exportToToc allowOutOfBounds resizableX resizableY keepAspectRatio hollow showName"),
        **nulls("doc minWidth maxWidth minHeight maxHeight uiTileRect"),
    }


def tileset_definition(width: int, height: int) -> Json:
    return {
        "identifier": "Tiles",
        "uid": TILESET,
        "relPath": "tiles.png",
        **{"pxWid": width, "pxHei": height, "__cWid": width // TILE, "__cHei": height // TILE},
        "tileGridSize": TILE,
        **all_of(0, "spacing padding"),
        **all_of([], "tags enumTags customData savedSelections"),
        **nulls("embedAtlas tagsSourceEnumUid cachedPixelData"),
    }


def field(name: str, kind: str, uid: int, value: object, stored: str | float) -> Json:
    """The editor reads `stored`, and writes `value` for games."""
    real = {"id": "V_String" if isinstance(stored, str) else "V_Float", "params": [stored]}
    named = {"__identifier": name, "__type": kind, "__value": value, "__tile": None}
    return {**named, "defUid": uid, "realEditorValues": [real]}


def entity(level: int, cell: Cell, kind: Kind, letters: dict[Cell, str]) -> Json:
    x, y = (round((at + pivot) * TILE) for at, pivot in zip(cell, kind.pivot))
    fields = []
    if kind.uid == LIFT:
        column, row = next(cell for cell, letter in letters.items() if letter == "l")
        to = field("to", "Point", TO, {"cx": column, "cy": row}, f"{column},{row}")
        fields = [to, field("speed", "Float", SPEED, 1.25, 1.25)]
    return {
        "__identifier": kind.name,
        "iid": iid(level, cell),
        "defUid": kind.uid,
        **{"px": [x, y], "__grid": cell, "__worldX": x + level * COLUMNS * TILE, "__worldY": y},
        **{"__pivot": kind.pivot, "width": kind.size[0], "height": kind.size[1]},
        **{"__tags": [], "__tile": kind.tile, "__smartColor": kind.color},
        "fieldInstances": fields,
    }


def placed(name: str, cell: Cell, flips: int, *rule: int) -> Json:
    origin = [*rule, cell[1] * COLUMNS + cell[0]]
    return {
        "px": [at * TILE for at in cell],
        "src": source(name),
        "f": flips,
        "t": IDS[name],
        "d": origin,
        "a": 1,
    }


def auto_tiles(values: dict[Cell, int]) -> list[Json]:
    def matches(rule: Rule, x: int, y: int, mirror: int) -> bool:
        found = (
            (values.get((x + mirror * dx, y + dy), SOLID), want) for (dx, dy), want in rule.wanted.items()
        )
        return rule.column in (None, x % 2) and all(value == max(want, 0) for value, want in found)

    return [
        placed(rule.tile, cell, flips, uid)
        for uid, rule in enumerate(RULES, FIRST_RULE)
        for cell in values
        for flips in range(1 + rule.flip_x)
        if matches(rule, *cell, 1 - 2 * flips)
    ]


def layers(level: int, plan: str) -> list[Json]:
    rows = (["." * COLUMNS] * ROWS + plan.split())[-ROWS:]
    letters = {(x, y): rows[y][x] for y in range(ROWS) for x in range(COLUMNS)}
    values = {cell: NUMBERS.get(VALUES.get(letter), 0) for cell, letter in letters.items()}
    things = [
        entity(level, cell, KINDS[letter], letters) for cell, letter in letters.items() if letter in KINDS
    ]
    plants = [placed(PLANTS[letter], cell, 0) for cell, letter in letters.items() if letter in PLANTS]
    tops = [(x, y) for (x, y), letter in letters.items() if letter == "=" and letters[x, y + 1] == "|"]
    plants += [placed("post", cell, 0) for cell in tops]
    contents = {
        THINGS: {"entityInstances": things, **nulls("__tilesetDefUid __tilesetRelPath")},
        GROUND: {"intGridCsv": list(values.values()), "autoLayerTiles": auto_tiles(values)},
        DECOR: {"gridTiles": plants},
    }
    return [
        {
            **{"__identifier": name, "__type": kind, "__cWid": COLUMNS, "__cHei": ROWS, "__gridSize": TILE},
            **{"__tilesetDefUid": TILESET, "__tilesetRelPath": "tiles.png", "overrideTilesetUid": None},
            **{"iid": iid(level, name), "levelId": FIRST_LEVEL + level, "layerDefUid": uid},
            **{"__opacity": 1, "visible": True},
            **all_of(0, "__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed"),
            **all_of([], "optionalRules intGridCsv autoLayerTiles gridTiles entityInstances"),
            **contents[uid],
        }
        for name, kind, uid in LAYERS
    ]


def level_head(level: int, name: str) -> Json:
    width, height = COLUMNS * TILE, ROWS * TILE
    beside = [(other, way) for other, way in ((level - 1, "w"), (level + 1, "e")) if 0 <= other < len(LEVELS)]
    return {
        **{"identifier": name, "iid": iid(level), "uid": FIRST_LEVEL + level, "useAutoIdentifier": False},
        **{"worldX": level * width, "worldY": 0, "worldDepth": 0, "pxWid": width, "pxHei": height},
        **{"bgRelPath": "backdrop.png", "bgPos": "Unscaled", "bgPivotX": 0, "bgPivotY": 0},
        "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, width, height]},
        **all_of(SKY, "__bgColor __smartColor"),
        **nulls("bgColor externalRelPath layerInstances"),
        "fieldInstances": [field("title", "String", TITLE, TITLES[name], TITLES[name])],
        "__neighbours": [{"levelIid": iid(other), "dir": way} for other, way in beside],
    }


def project(sheet_size: tuple[int, int]) -> Json:
    heads = [level_head(level, name) for level, name in enumerate(LEVELS)]
    return {
        "__header__": header(),
        **{
            "iid": iid("project"),
            "dummyWorldIid": iid("world"),
            "jsonVersion": "1.5.3",
            "appBuildId": 473703,
        },
        "nextUid": FIRST_RULE + len(RULES),
        "identifierStyle": "Capitalize",
        "worldLayout": "GridVania",
        **all_of(COLUMNS * TILE, "worldGridWidth defaultLevelWidth"),
        **all_of(ROWS * TILE, "worldGridHeight defaultLevelHeight"),
        **all_of(TILE, "defaultGridSize defaultEntityWidth defaultEntityHeight"),
        **all_of(0, "defaultPivotX defaultPivotY"),
        **all_of(SKY, "bgColor defaultLevelBgColor"),
        **all_of(True, "externalLevels exportLevelBg"),
        **all_of(False, "minifyJson exportTiled simplifiedExport backupOnSave"),
        **{"imageExportMode": "None", "backupLimit": 10, "levelNamePattern": "Level_%idx"},
        **nulls("pngFilePattern backupRelPath tutorialDesc"),
        **all_of([], "toc customCommands flags worlds"),
        "defs": {
            "layers": [layer_definition(*layer) for layer in LAYERS],
            "entities": [entity_definition(kind) for kind in KINDS.values()],
            "tilesets": [tileset_definition(*sheet_size)],
            "levelFields": [field_definition("title", "String", TITLE)],
            **all_of([], "enums externalEnums"),
        },
        "levels": [{**head, "externalRelPath": f"hills/{head['identifier']}.ldtkl"} for head in heads],
    }


def write(name: str, content: Json, folder: str = FOLDER) -> None:
    """With each list of numbers and each tile on one line."""
    text = json.dumps(content, indent="\t")
    for flat in (r"\[[-\d.,\s]+\]", r'\{\s*"px":[^{}]*\}'):
        text = re.sub(flat, lambda found: "".join(found[0].split()), text)
    path = ROOT / folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n", newline="\n")


if __name__ == "__main__":
    sheet = grid(list(TILES.values()), SHEET_COLUMNS)
    save(sheet, f"{FOLDER}/tiles.png")
    save(ldtk_tiles.backdrop(COLUMNS * TILE, ROWS * TILE), f"{FOLDER}/backdrop.png")
    write("hills.ldtk", project(sheet.size))
    for index, (identifier, rows) in enumerate(LEVELS.items()):
        whole = {**level_head(index, identifier), "layerInstances": layers(index, rows)}
        write(f"hills/{identifier}.ldtkl", {"__header__": header(), **whole})
