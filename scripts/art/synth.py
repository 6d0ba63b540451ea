"""Helpers for making short sound effects. Samples run from -1 to 1, and times are in seconds."""

import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from itertools import zip_longest

from pixels import ROOT

Samples = list[float]
Wave = Callable[[float], float]

RATE = 22_050
ATTACK = 0.003


def sine(phase: float) -> float:
    return math.sin(math.tau * phase)


def triangle(phase: float) -> float:
    return 4 * abs(phase % 1 - 0.5) - 1


def square(phase: float) -> float:
    """The first three harmonics only, which is softer on the ear."""
    return sine(phase) + sine(3 * phase) / 3 + sine(5 * phase) / 5


def noise(phase: float) -> float:
    """Random levels joined by straight lines, one a cycle, so that a lower pitch is a deeper rumble."""
    before, after = (random.Random(int(phase) + step).uniform(-1, 1) for step in (0, 1))
    return before + (after - before) * (phase % 1)


def note(semitones: float) -> float:
    """The frequency that many semitones above middle C."""
    return 261.63 * 2 ** (semitones / 12)


def tone(
    shape: Wave, hertz: float, seconds: float, glide_to: float | None = None, volume: float = 1
) -> Samples:
    """A note that fades to silence, so that it ends without a click."""
    count = round(seconds * RATE)
    samples, phase = [], 0.0
    for index in range(count):
        done = index / count
        phase += hertz * ((glide_to or hertz) / hertz) ** done / RATE
        samples.append(shape(phase) * volume * min(index / RATE / ATTACK, 1) * (1 - done) ** 2)
    return samples


def mix(*parts: Samples) -> Samples:
    return [sum(samples) for samples in zip_longest(*parts, fillvalue=0.0)]


def delayed(samples: Samples, seconds: float) -> Samples:
    return [0.0] * round(seconds * RATE) + samples


def melody(shape: Wave, semitones: Sequence[float], step: float, ring: float) -> Samples:
    """Notes that start `step` apart and each last for `ring`."""
    return mix(
        *(delayed(tone(shape, note(pitch), ring), index * step) for index, pitch in enumerate(semitones))
    )


def save_wav(samples: Samples, path: str, peak: float = 0.4) -> None:
    """Writes 16-bit mono, scaled to `peak`, at a path from the repository's root."""
    gain = 32_767 * peak / max(map(abs, samples))
    (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(ROOT / path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(sample * gain) for sample in samples)))
