"""Photographs of real windows, for what a headless screenshot cannot show."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageGrab

SETTLING_SECONDS = 3


class Window:
    """The only window on an X server."""

    def __init__(self, display: str, title: str) -> None:
        self.display = display
        self.id = self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]
        self.xdotool("windowmove", "--sync", self.id, "0", "0")
        self.xdotool("windowfocus", self.id)

    def xdotool(self, *words: str) -> str:
        environment = {**os.environ, "DISPLAY": self.display}
        return subprocess.check_output(["xdotool", *words], env=environment, text=True, timeout=120)

    def resize(self, width: int, height: int) -> None:
        self.xdotool("windowsize", self.id, str(width), str(height))

    def photograph(self) -> Image.Image:
        time.sleep(SETTLING_SECONDS)
        geometry = dict(line.split("=") for line in self.xdotool("getwindowgeometry", "--shell", self.id).split())
        x, y, width, height = (int(geometry[name]) for name in ["X", "Y", "WIDTH", "HEIGHT"])
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display).convert("RGB")


@contextmanager
def running(command: list[str], **options: object) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def window(command: list[str], title: str, folder: Path, variables: dict[str, str]) -> Iterator[Window]:
    """Runs a program on an X server of its own."""
    server_command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"]
    with running(server_command, stdout=subprocess.PIPE) as server:
        display = ":" + server.stdout.readline().strip()
        environment = {**os.environ, **variables, "DISPLAY": display, "WAYLAND_DISPLAY": ""}
        with running(command, cwd=folder, env=environment):
            yield Window(display, title)
