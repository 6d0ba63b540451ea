"""Makes the sounds of the sound example and of the tests. Needs soundfile, for Ogg Vorbis."""

import soundfile

from pixels import ROOT
from synth import RATE, Samples, delayed, mix, note, sine, square, tone, triangle

BEAT = 0.25
CHORDS = [(0, 4, 7, 12), (-3, 0, 4, 9), (-7, -3, 0, 5), (-5, -1, 2, 7)]


def save(path: str, samples: Samples | list[tuple[float, float]]) -> None:
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(ROOT / path, samples, RATE)


def bar(chord: tuple[int, ...]) -> Samples:
    """A broken chord over its root. Every note dies away within the bar, so bars join without a click."""
    notes = [delayed(tone(triangle, note(pitch), BEAT, volume=0.35), BEAT * i) for i, pitch in enumerate(chord)]
    return mix(tone(sine, note(chord[0] - 12), 4 * BEAT, volume=0.45), *notes)


if __name__ == "__main__":
    save("examples/assets/sound/music.ogg", [sample for chord in CHORDS for sample in bar(chord)])
    save("examples/assets/sound/blip.wav", tone(square, note(12), 0.15, glide_to=note(19), volume=0.4))
    # Half a second of 440 Hz on the left and 880 Hz, half as loud, on the right.
    chord = [(0.5 * sine(440 * i / RATE), 0.25 * sine(880 * i / RATE)) for i in range(RATE // 2)]
    save("tests/data/sounds/stereo.ogg", chord)
