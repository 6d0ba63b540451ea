"""Writes the test images with Pillow, an encoder that shares no code with our decoders."""

from pathlib import Path

from PIL import Image, ImageColor

HERE = Path(__file__).parent
# An odd width, so that rows are padded. tests/suite/files/images.rs has the same formula.
WIDTH, HEIGHT = 13, 7


def ramp(with_alpha: bool) -> Image.Image:
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    for y in range(HEIGHT):
        for x in range(WIDTH):
            picture.putpixel((x, y), (20 * x, 40 * y, 200, 255 - 15 * x if with_alpha else 255))
    return picture if with_alpha else picture.convert("RGB")


def blinker() -> list[Image.Image]:
    """Three 4x2 frames: a dot that moves right over a transparent ground."""
    frames = [Image.new("RGBA", (4, 2)) for _ in range(3)]
    for x, (frame, color) in enumerate(zip(frames, ["red", "lime", "blue"])):
        frame.paste(color, (x, 1, x + 1, 2))
    return frames


def packed() -> Image.Image:
    """The 4x3 picture that the JSON sheets cut up."""
    inks = {"r": "red", "g": "lime", "b": "blue", "w": "white", "k": "black", "m": "magenta"}
    picture = Image.new("RGB", (4, 3))
    picture.putdata([ImageColor.getrgb(inks[letter]) for letter in "rgbw" "kmrg" "bwkm"])
    return picture


def main() -> None:
    opaque, clear = ramp(False), ramp(True)
    indexed = opaque.convert("P", palette=Image.Palette.ADAPTIVE)
    for name in ["rgb.bmp", "rgb.pcx", "rgb.tga"]:
        opaque.save(HERE / name)
    for name in ["indexed.bmp", "indexed.gif", "indexed.pcx", "indexed.png", "indexed.tga"]:
        indexed.save(HERE / name)
    clear.save(HERE / "alpha.png")
    clear.save(HERE / "alpha.qoi")
    clear.save(HERE / "alpha.tga", compression="tga_rle", orientation=1)
    clear.save(HERE / "alpha.webp", lossless=True)
    opaque.save(HERE / "lossy.jpg", quality=100, subsampling=0)
    packed().save(HERE / "../sheets/packed.png")
    first, *rest = blinker()
    gif = HERE / "../sheets/blinker.gif"
    first.save(gif, save_all=True, append_images=rest, duration=[50, 0, 300], loop=1, disposal=2)


if __name__ == "__main__":
    main()
