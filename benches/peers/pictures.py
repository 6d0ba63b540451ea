"""Checks that the peers draw what keyblit draws."""

import sys
from pathlib import Path

from programs import OWN_FONT, Program

try:
    from PIL import Image, ImageChops
except ImportError:
    sys.exit("--pictures needs Pillow: Debian's python3-pil, or `pip install pillow`")

# Each blend rounds, and many lie on top of each other.
CHANNEL_TOLERANCE = 8
# Where a turned texel's edge all but meets a pixel's centre, keyblit takes the later texel and the peers either.
TURNED_SHARE = {"rotated": 0.025, "interleaved": 0.005}


def differing_share(scene: str, ours: Image.Image, theirs: Image.Image) -> float:
    red, green, blue = ImageChops.difference(ours, theirs).split()
    # In tiles-far every pixel's centre lies between texels. Red is the same all over a tile, and tells which it is.
    largest = red if scene == "tiles-far" else ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return sum(largest.histogram()[CHANNEL_TOLERANCE + 1 :]) / (ours.width * ours.height)


def as_png(path: Path) -> Image.Image:
    picture = Image.open(path).convert("RGB")
    path.unlink()
    picture.save(path.with_suffix(".png"))
    return picture


def check(scene: str, programs: list[Program], folder: Path) -> bool:
    """Compares each program's last frame with the first program's, and leaves them all in `folder`."""
    folder.mkdir(exist_ok=True)
    ours = as_png(programs[0].save_picture(scene, folder))
    agree = True
    for program in programs[1:]:
        theirs = as_png(program.save_picture(scene, folder))
        if program.name == OWN_FONT:
            print(f"{scene}, {program.name}: not compared, since it has its own font; look at the picture")
            continue
        share = differing_share(scene, ours, theirs)
        is_same = share <= TURNED_SHARE.get(scene, 0)
        print(f"{scene}, {program.name}: {'same' if is_same else 'DIFFERENT'}; {share:.3%} of pixels differ")
        agree &= is_same
    return agree
