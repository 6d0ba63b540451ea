"""Screenshots of real runs of the games. A script's first argument names the keyblit binary."""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from pixels import ROOT, Picture

Box = tuple[int, int, int, int]

SOKOBAN_LEVEL, SOKOBAN_MOVES = 9, "rUrULLuurrDullddrddlUrrruL"
TICKS_A_MOVE = 9
KEYS = {"l": "Left", "u": "Up", "r": "Right", "d": "Down"}


def sokoban_replay() -> str:
    lines = ["keyblit replay 1"]
    for index, move in enumerate(SOKOBAN_MOVES.lower()):
        lines += [f"{index * TICKS_A_MOVE} {edge} {KEYS[move]}" for edge in ("down", "up")]
    return "\n".join(lines)


def shot(game: str, tick: int, box: Box, size: tuple[int, int]) -> Picture:
    """The part (x, y, width, height) of the picture after `tick` ticks of a replay, reduced to `size`."""
    binary = sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/keyblit"
    with tempfile.TemporaryDirectory() as folder:
        path, replay = Path(folder, "shot.png"), ROOT / f"tests/replays/{game}.replay"
        command = [binary, game, "--headless", f"--ticks={tick}", "--screenshot", path]
        if game == "sokoban":
            # The first levels, which its test plays, are too plain to show.
            replay = Path(folder, "sokoban.replay")
            replay.write_text(sokoban_replay())
            command.append(f"--level={SOKOBAN_LEVEL}")
        subprocess.run([*command, "--replay", replay], check=True)
        screen = Image.open(path).convert("RGB")
    x, y, width, height = box
    return screen.resize(size, Image.Resampling.BOX, (x, y, x + width, y + height))
