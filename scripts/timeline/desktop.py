"""A private X server with a window manager. It needs Xvfb, Openbox, xdotool and xwd."""

import os
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Screenshot(NamedTuple):
    size: tuple[int, int]
    rows: bytes
    pixel_bits: int
    row_bytes: int


class Desktop:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        self.environment |= {"WINIT_X11_SCALE_FACTOR": "1", "ALSA_CONFIG_PATH": os.devnull}
        self.programs: list[subprocess.Popen[str]] = []

    def start(self, *command: str | Path, **options: Any) -> subprocess.Popen[str]:
        options = {"env": self.environment, "cwd": self.folder, "stdout": subprocess.PIPE} | options
        self.programs.append(subprocess.Popen(command, text=True, **options))
        return self.programs[-1]

    def xdotool(self, words: str) -> str:
        return subprocess.check_output(["xdotool", *words.split()], env=self.environment, text=True).strip()

    def window(self, title: str) -> str:
        """Waits for a window, and gives it the keyboard."""
        window = self.xdotool(f"search --sync --onlyvisible --name ^{title}$")
        self.xdotool(f"windowactivate --sync {window}")
        return window

    def screenshot(self, window: str) -> Screenshot:
        file = subprocess.check_output(["xwd", "-silent", "-nobdrs", "-id", window], env=self.environment)
        header = struct.unpack_from(">13I", file)
        return Screenshot((header[4], header[5]), file[-header[5] * header[12] :], header[11], header[12])


@contextmanager
def private_desktop() -> Iterator[Desktop]:
    with tempfile.TemporaryDirectory() as folder:
        desktop = Desktop(Path(folder))
        try:
            server = desktop.start(*"Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24".split())
            desktop.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
            desktop.start("openbox", "--sm-disable", "--startup", "echo ready").stdout.readline()
            desktop.xdotool("key shift mousemove 0 0")
            yield desktop
        finally:
            for program in reversed(desktop.programs):
                program.terminate()
                try:
                    program.wait(timeout=10)
                except subprocess.TimeoutExpired:
                    # Xvfb can miss a SIGTERM.
                    program.kill()
