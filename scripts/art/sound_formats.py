"""Makes the tests' sound files, and beside each the 16-bit stereo samples that ffmpeg decodes from it.

Needs ffmpeg, sox, lame and oggenc.
"""

import math
import struct
import subprocess
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "tests/data/sounds/formats"
FFMPEG = "ffmpeg -v error"
VORBIS_LENGTH = 700


def run(command: str, given: bytes = b"") -> bytes:
    return subprocess.run(command.split(), input=given, stdout=subprocess.PIPE, check=True, cwd=FOLDER).stdout


def tones(channels: int, length: int) -> bytes:
    """16-bit samples with another pitch in each channel. None is near silence at its end."""
    levels = [0.4 * math.cos(i * 0.11 * (channel + 1)) for i in range(length) for channel in range(channels)]
    return struct.pack(f"<{len(levels)}h", *(round(32767 * level) for level in levels))


def ffmpeg(name: str, options: str, channels: int = 2, length: int = 100, rate: int = 8000) -> None:
    source = f"-f s16le -ar {rate} -ac {channels} -i -"
    run(f"{FFMPEG} {source} {options} -fflags +bitexact -y {name}", tones(channels, length))


def sox(name: str, options: str, channels: int = 2, length: int = 100) -> None:
    """Through a pipe, so that sox cannot know the length or go back to state it."""
    source = f"-t raw -r 8000 -e signed -b 16 -c {channels} -"
    (FOLDER / name).write_bytes(run(f"sox -V1 -R {source} -t wav {options} -", tones(channels, length)))


def lame(name: str, options: str, samples: bytes) -> None:
    run(f"lame --quiet -r -s 8 {options} - {name}", samples)


def cut(name: str, source: str, lost_bytes: int) -> None:
    (FOLDER / name).write_bytes((FOLDER / source).read_bytes()[:-lost_bytes])


def save_reference(path: Path) -> None:
    channels = run(f"ffprobe -v error -show_entries stream=channels -of csv=p=0 {path.name}")
    # ffmpeg would make mono 3 dB quieter, and would let a downmix of floats clip.
    to_stereo = "pan=stereo|c0=c0|c1=c0" if channels.strip() == b"1" else "aresample=rematrix_maxval=1"
    samples = run(f"ffmpeg -v fatal -i {path.name} -af {to_stereo} -ac 2 -f s16le -")
    if path.suffix == ".ogg":
        # ffmpeg does not trim the last block of a Vorbis file this short.
        samples = samples[: 4 * VORBIS_LENGTH]
    path.with_name(f"{path.name}.raw").write_bytes(samples)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name, codec in [("8-bit", "u8"), ("16-bit", "s16le"), ("24-bit", "s24le"), ("32-bit", "s32le")]:
        ffmpeg(f"{name}.wav", f"-c pcm_{codec}")
    for name, codec in [("float", "f32le"), ("double", "f64le"), ("a-law", "alaw"), ("mu-law", "mulaw")]:
        ffmpeg(f"{name}.wav", f"-c pcm_{codec}")
    ffmpeg("rf64.wav", "-rf64 always")
    ffmpeg("5.1.wav", "", channels=6)
    ffmpeg("7.1.wav", "", channels=8)
    sox("piped-by-sox.wav", "")
    sox("piped-24-bit.wav", "-b 24", channels=1, length=101)

    for kind, codec in [("ms", "adpcm_ms"), ("ima", "adpcm_ima_wav")]:
        ffmpeg(f"{kind}-adpcm.wav", f"-c {codec} -block_size 128", length=300)
        cut(f"{kind}-adpcm-cut.wav", f"{kind}-adpcm.wav", lost_bytes=88)
        sox(f"{kind}-adpcm-piped.wav", f"-e {kind}-adpcm", channels=1)

    ffmpeg("16-bit.flac", "-metadata_header_padding 0 -frame_size 64", length=200)
    cut("cut.flac", "16-bit.flac", lost_bytes=10)
    ffmpeg("24-bit-5.1.flac", "-metadata_header_padding 0 -sample_fmt s32", channels=6)
    ffmpeg("flac.ogg", "-c flac -metadata_header_padding 0")
    run("oggenc -Q -r -R 8000 -C 2 -s 1 -o vorbis.ogg -", tones(2, VORBIS_LENGTH))
    run("oggenc -Q -r -R 8000 -C 6 -s 2 -o 5.1.ogg -", tones(6, VORBIS_LENGTH))

    lame("gapless.mp3", "-b 32 -m j", tones(2, 700))
    lame("no-header.mp3", "-t -b 16 -m m", tones(1, 700))
    cut("cut.mp3", "no-header.mp3", lost_bytes=144)
    lame("variable-rate.mp3", "-t -V 2 -m m", tones(1, 500) + bytes(4000))
    ffmpeg("44100.mp3", "-b:a 64k", length=700, rate=44100)
    ffmpeg("mp3.wav", "-c libmp3lame -b:a 16k", channels=1)

    for path in sorted(FOLDER.iterdir()):
        if path.suffix != ".raw":
            save_reference(path)
