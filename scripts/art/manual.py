"""Makes docs/pictures and the timeline's GIF. Usage: manual.py [NAME...], such as `origins` or `examples/bloom`.

A picture beside a Rust block is drawn by that very block. The blocks are cut out of the pages and compiled with the
scenes in manual/, which pass them their arguments and add the backdrops and captions. The gallery's pictures are
screenshots of the examples. CARGO names another program to build with.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from manual_blocks import BLOCKS, PROGRAM, ROOT, TARGET, cargo_with_scenes, cut_blocks
from manual_shots import SHOTS

sys.path.append(str(ROOT / "scripts/timeline"))
from desktop import private_desktop  # noqa: E402
from film import film_timeline, photograph  # noqa: E402

PICTURES = ROOT / "docs/pictures"
PAGE_WIDTH, GALLERY_SIZE = 640, (320, 180)


def program(example: str) -> Path:
    return TARGET / "debug/examples" / example


def photograph_scalings() -> None:
    for scaling in ["Integer", "Fit", "Follow"]:
        with private_desktop() as desktop:
            desktop.environment["SCALING"] = scaling
            desktop.start(program(PROGRAM), "scaling", "scene.png")
            window = desktop.window("Fox")
            desktop.xdotool(f"windowsize --sync {window} 204 176")
            # Until its first frame, the window is still too.
            time.sleep(3)
            photograph(desktop, window).save(BLOCKS / f"{scaling}.png")


def draw_scene(name: str) -> Image.Image:
    if name == "scaling":
        photograph_scalings()
    subprocess.run([program(PROGRAM), name, "scene.png"], cwd=BLOCKS, check=True)
    return Image.open(BLOCKS / "scene.png").convert("RGB")


def screenshot(example: str) -> Image.Image:
    ticks, lines = SHOTS.get(example, (60, []))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "shot.replay").write_text("\n".join(["keyblit replay 2", *lines, ""]))
        flags = ["--headless", f"--ticks={ticks}", "--replay=shot.replay", "--screenshot=shot.png"]
        subprocess.run([program(example), *flags], cwd=folder, check=True)
        return Image.open(Path(folder, "shot.png")).convert("RGB")


def enlarged(picture: Image.Image, factor: int) -> Image.Image:
    return picture.resize((picture.width * factor, picture.height * factor), Image.Resampling.NEAREST)


def thumbnail(picture: Image.Image) -> Image.Image:
    """The picture in the middle of one of the gallery's size, so that the gallery's columns are even."""
    width, height = GALLERY_SIZE
    picture = enlarged(picture, max(1, min(width // picture.width, height // picture.height)))
    picture.thumbnail(GALLERY_SIZE, Image.Resampling.BOX)
    frame = Image.new("RGB", GALLERY_SIZE)
    frame.paste(picture, ((width - picture.width) // 2, (height - picture.height) // 2))
    return frame


def save(picture: Image.Image, name: str) -> None:
    """With a palette, which is exact for pixel art, unless that would put bands in a gradient."""
    if picture.getcolors(4096):
        picture = picture.quantize(256, kmeans=1, dither=Image.Dither.NONE)
    path = PICTURES / f"{name}.png"
    path.parent.mkdir(parents=True, exist_ok=True)
    picture.save(path, optimize=True)
    print(f"{name}: {path.stat().st_size} bytes")


def main() -> None:
    sources = [*ROOT.glob("examples/*.rs"), *(path.parent for path in ROOT.glob("examples/*/main.rs"))]
    scenes = cut_blocks()
    names = sys.argv[1:] or [*scenes, "catch", "dungeon", "easing", "timeline", *sorted(f"examples/{source.stem}" for source in sources)]
    programs = {**dict.fromkeys(scenes, PROGRAM), "timeline": "platformer"}
    examples = sorted({programs.get(name, Path(name).name) for name in names})
    cargo_with_scenes("build", *(f"--example={name}" for name in examples))
    for folder in ["examples/assets/text", "examples/assets/tiled", "examples/ldtk/assets"]:
        shutil.copytree(ROOT / folder, BLOCKS / "assets", dirs_exist_ok=True)

    for name in names:
        if name == "timeline":
            film_timeline(program("platformer"))
            continue
        picture = draw_scene(name) if name in scenes else screenshot(Path(name).name)
        if name.startswith("examples/"):
            save(thumbnail(picture), name)
        else:
            save(enlarged(picture, max(1, min(PAGE_WIDTH // picture.width, 400 // picture.height))), name)


if __name__ == "__main__":
    main()
