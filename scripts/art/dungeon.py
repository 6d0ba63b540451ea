"""Makes the assets of examples/dungeon. Needs soundfile, for Ogg Vorbis."""

import json

import dungeon_boss
import dungeon_cast
import dungeon_level
import dungeon_sounds
import dungeon_tiles
import ldtk
from lettering import title
from palette import ORANGE
from pixels import ROOT, blank, grid, save
from platformer_cast import bounds
from sound_samples import save as save_ogg
from synth import save_wav

FOLDER = "examples/dungeon/assets"
SHEET_WIDTH = 256


def write_sprites() -> None:
    """One sheet, in rows, with the JSON that Aseprite would export for it."""
    named, tags = [], []
    for name, (pictures, time) in dungeon_cast.animations().items():
        tags.append({"name": name, "from": len(named), "to": len(named) + len(pictures) - 1, "direction": "forward"})
        named += [(f"{name} {number}", picture, time) for number, picture in enumerate(pictures)]
    stills = {**dungeon_cast.stills(), **dungeon_boss.parts(), "title": title("EMBER", [ORANGE], 5)}
    named += [(name, picture, 100) for name, picture in stills.items()]

    sheet, frames, x, y, bottom = blank(SHEET_WIDTH, 1024), [], 0, 0, 0
    for name, picture, time in named:
        if x + picture.width > SHEET_WIDTH:
            x, y = 0, bottom
        sheet.paste(picture, (x, y))
        frames.append({"filename": name, "frame": bounds(x, y, *picture.size), "duration": time})
        x, bottom = x + picture.width, max(bottom, y + picture.height)
    save(sheet.crop((0, 0, SHEET_WIDTH, bottom)), f"{FOLDER}/sprites.png")
    text = json.dumps({"frames": frames, "meta": {"image": "sprites.png", "frameTags": tags}})
    for start in ('{"filename"', '{"name"', '"meta"'):
        text = text.replace(f" {start}", f"\n{start}")
    (ROOT / FOLDER / "sprites.json").write_text(text + "\n", newline="\n")


def write_level() -> None:
    tiles = dungeon_tiles.tiles()
    sheet = grid(list(tiles.values()), dungeon_level.SHEET_COLUMNS)
    save(sheet, f"{FOLDER}/tiles.png")
    ids = {name: index for index, name in enumerate(tiles)}
    ldtk.write("crypt.ldtk", dungeon_level.project(ids, sheet.size), FOLDER)


if __name__ == "__main__":
    write_sprites()
    write_level()
    for name, samples in dungeon_sounds.effects().items():
        save_wav(samples, f"{FOLDER}/{name}.wav", peak=0.3)
    save_ogg(f"{FOLDER}/crypt.ogg", dungeon_sounds.crypt())
    save_ogg(f"{FOLDER}/battle.ogg", dungeon_sounds.battle())
