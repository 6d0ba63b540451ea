"""Makes the assets of examples/platformer. Needs soundfile, for Ogg Vorbis."""

import platformer_cast
import platformer_level
import platformer_scenery
from sound_samples import save as save_ogg
from synth import RATE, Samples, delayed, melody, mix, noise, note, save_wav, sine, square, tone, triangle

FOLDER = "examples/platformer/assets"

# An eighth note, in seconds. A bar has eight.
STEP = 0.26
CHORDS = [(0, 7, 16), (-3, 4, 12), (-7, 0, 9), (-5, 2, 11), (0, 7, 16), (-8, -1, 7), (-7, 0, 9), (-5, 2, 11)]

# Semitones above middle C, an eighth note each. A full stop lets the last one ring.
TUNE = """
    16 . 19 16 14 . 12 .    9 . 12 14 16 . . .    17 . 16 12 9 . 12 .    14 . . 11 7 . . .
    16 . 19 21 19 . 16 .    19 . 16 14 11 . . .   12 . 14 16 17 16 12 9  14 . 11 . 12 . . .
"""


def music() -> Samples:
    parts = []
    for step, word in enumerate(TUNE.split()):
        chord, beat = CHORDS[step // 8], step % 8
        notes = [tone(triangle, note(chord[(0, 1, 2, 1)[beat % 4]]), 1.5 * STEP, volume=0.13)]
        if beat % 4 == 0:
            notes.append(tone(sine, note(chord[0] - 12), 4 * STEP, volume=0.3))
        if word != ".":
            bell = tone(triangle, note(int(word)), 3 * STEP, volume=0.28)
            notes += [bell, delayed([0.3 * sample for sample in bell], 1.5 * STEP)]
        parts.append((round(step * STEP * RATE), mix(*notes)))
    # What rings past the end is heard at the start, so that the loop has no seam.
    loop = [0.0] * round(len(parts) * STEP * RATE)
    for start, samples in parts:
        for index, sample in enumerate(samples, start):
            loop[index % len(loop)] += sample
    return loop


def effects() -> dict[str, Samples]:
    return {
        "jump": tone(square, note(0), 0.14, glide_to=note(14)),
        "coin": melody(square, [19, 24], 0.06, 0.18),
        "stomp": mix(tone(sine, 260, 0.16, glide_to=70), tone(noise, 1800, 0.07, volume=0.6)),
        "hurt": mix(tone(square, note(7), 0.4, glide_to=note(-17)), tone(noise, 2600, 0.35, glide_to=500)),
        "chime": melody(triangle, [12, 16, 19, 24], 0.08, 0.4),
    }


if __name__ == "__main__":
    platformer_level.write(FOLDER)
    platformer_cast.write(FOLDER, platformer_scenery.coin(0))
    for name, samples in effects().items():
        save_wav(samples, f"{FOLDER}/{name}.wav", peak=0.3)
    save_ogg(f"{FOLDER}/music.ogg", music())
