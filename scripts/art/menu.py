"""Makes assets/menu. The pictures are cut from real runs, so run this again when a game's look changes."""

from lettering import title
from palette import ORANGE, TEAL
from pixels import ROOT, grid, save
from shots import shot
from synth import melody, note, save_wav, tone, triangle

SIZE = (176, 120)
# For each game, the tick and the part to show.
SHOTS = {
    "breakout": (1628, (200, 32, 352, 240)),
    "sokoban": (30, (128, 32, 704, 480)),
    "stars": (1555, (24, 24, 176, 120)),
    "ball": (0, (0, 54, 324, 221)),
    "runner": (14, (234, 176, 176, 120)),
}

if __name__ == "__main__":
    save(title("KEYBLIT", [ORANGE] * 3 + [TEAL] * 4, 7), "assets/menu/title.png")
    save_wav(tone(triangle, note(12), 0.05), "assets/menu/move.wav", peak=0.2)
    save_wav(melody(triangle, (12, 19), 0.06, 0.14), "assets/menu/start.wav", peak=0.3)
    pictures = [shot(game, tick, box, SIZE) for game, (tick, box) in SHOTS.items()]
    grid(pictures, 1).convert("RGB").save(ROOT / "assets/menu/pictures.png", optimize=True)
