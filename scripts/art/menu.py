"""Makes assets/menu. The pictures are cut from the games' replays, so run this again when one changes."""

import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from lettering import title
from palette import ORANGE, TEAL
from pixels import ROOT, Picture, grid, save
from synth import melody, note, save_wav, tone, triangle

WIDTH, HEIGHT = 176, 120
# For each game: the tick, the top left corner of the part to show, and how much that is reduced.
SHOTS = {
    "breakout": (400, (144, 32), 2),
    "sokoban": (30, (128, 30), 4),
    "stars": (400, (20, 60), 1),
    "ball": (0, (0, 40), 2),
    "runner": (14, (234, 176), 1),
}


def play(game: str, *flags: str) -> None:
    """Runs a game's replay without a window."""
    replay = ["--headless", "--replay", f"tests/replays/{game}.replay"]
    subprocess.run(["cargo", "run", "--quiet", "--", game, *replay, *flags], cwd=ROOT, check=True)


def shot(game: str, tick: int, corner: tuple[int, int], reduction: int) -> Picture:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "shot.png")
        play(game, "--ticks", str(tick), "--screenshot", str(path))
        screen = Image.open(path).convert("RGBA")
    x, y = corner
    return screen.resize((WIDTH, HEIGHT), Image.Resampling.BOX, (x, y, x + WIDTH * reduction, y + HEIGHT * reduction))


if __name__ == "__main__":
    save(title("KEYBLIT", [ORANGE] * 3 + [TEAL] * 4, 7), "assets/menu/title.png")
    save_wav(tone(triangle, note(12), 0.05), "assets/menu/move.wav", peak=0.2)
    save_wav(melody(triangle, (12, 19), 0.06, 0.14), "assets/menu/start.wav", peak=0.3)
    grid([shot(game, *where) for game, where in SHOTS.items()], 1).save(ROOT / "assets/menu/pictures.png", optimize=True)
