"""Makes assets/gamepads from gamecontrollerdb.txt of github.com/mdqinc/SDL_GameControllerDB.

Usage: python3 scripts/gamepad-mappings.py gamecontrollerdb.txt
"""

import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "assets/gamepads"
FILES = {"Linux": "linux.txt", "Mac OS X": "macos.txt", "Windows": "windows.txt"}
UNUSED = ("platform", "guide", "misc", "paddle", "touchpad")
HEADER = "# Altered from SDL_GameControllerDB: without names and unused buttons, and grouped by mapping. See LICENSE.\n"


def shortened(database: str, platform: str) -> str:
    guids_by_mapping: dict[str, list[str]] = {}
    for line in database.splitlines():
        fields = line.strip().rstrip(",").split(",")
        guid, entries = fields[0], fields[2:]
        if len(guid) == 32 and f"platform:{platform}" in entries:
            mapping = ",".join(entry for entry in entries if not entry.startswith(UNUSED))
            guids_by_mapping.setdefault(mapping, []).append(guid)
    return HEADER + "".join(f"{' '.join(guids)},{mapping}\n" for mapping, guids in guids_by_mapping.items())


if __name__ == "__main__":
    for platform, name in FILES.items():
        (FOLDER / name).write_text(shortened(Path(sys.argv[1]).read_text(encoding="utf-8"), platform))
