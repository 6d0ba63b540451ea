"""The dungeon's two tunes, both in A minor so that they can be crossfaded, and its effects."""

from synth import RATE, Samples, delayed, melody, mix, noise, note, sine, square, tone, triangle

# Semitones above middle C, an eighth note each. A full stop lets the last one ring.
CRYPT = "9 . . 12 16 . 14 .   12 . . 9 5 . . .   14 . . 17 16 . 12 .   11 . . 8 4 . . ."
CRYPT_CHORDS = [(-3, 0, 4), (-7, -3, 0), (-10, -7, -3), (-8, -4, -1)]
BATTLE = """
    9 . 9 12 . 9 16 .    15 16 . 12 . 9 . .    10 . 10 14 . 10 17 .    16 . 14 . 11 . 8 .
    21 . 21 19 . 16 . 12   14 16 . 12 . 9 . .   10 . 14 17 . 14 22 .    20 . 16 . 14 11 8 .
"""
BATTLE_ROOTS = [-3, -3, -2, -8]


def looped(steps: list[Samples], seconds_each: float) -> Samples:
    """What rings past the end is heard at the start, so that the loop has no seam."""
    loop = [0.0] * round(len(steps) * seconds_each * RATE)
    for step, samples in enumerate(steps):
        for index, sample in enumerate(samples, round(step * seconds_each * RATE)):
            loop[index % len(loop)] += sample
    return loop


def crypt() -> Samples:
    eighth, steps = 0.4, []
    for step, word in enumerate(CRYPT.split()):
        chord = CRYPT_CHORDS[step // 8]
        notes = [tone(triangle, note(chord[(0, 2, 1, 2)[step % 4]]), 3 * eighth, volume=0.1)]
        if step % 8 == 0:
            notes.append(tone(sine, note(chord[0] - 12), 10 * eighth, volume=0.3))
        if word != ".":
            bell = tone(sine, note(int(word)), 4 * eighth, volume=0.22)
            notes += [bell, delayed([0.35 * sample for sample in bell], 1.5 * eighth)]
        steps.append(mix(*notes))
    return looped(steps, eighth)


def battle() -> Samples:
    eighth, steps = 0.19, []
    drums = [tone(sine, 150, 0.14, glide_to=45, volume=0.4), tone(noise, 3200, 0.12, volume=0.22)]
    hat = tone(noise, 9000, 0.03, volume=0.08)
    for step, word in enumerate(BATTLE.split()):
        bass = note(BATTLE_ROOTS[step // 8 % 4] - (12 if step % 2 else 24))
        notes = [tone(square, bass, 1.4 * eighth, volume=0.2), hat if step % 2 else drums[step // 2 % 2]]
        if word != ".":
            notes.append(tone(square, note(int(word)), 2.2 * eighth, volume=0.15))
        steps.append(mix(*notes))
    return looped(steps, eighth)


def effects() -> dict[str, Samples]:
    return {
        "shot": mix(tone(triangle, 900, 0.11, glide_to=260), tone(noise, 5000, 0.08, volume=0.4)),
        "hit": mix(tone(sine, 240, 0.1, glide_to=80), tone(noise, 2200, 0.07, volume=0.8)),
        "hurt": mix(tone(square, note(4), 0.3, glide_to=note(-20)), tone(noise, 2600, 0.25, glide_to=500)),
        "gem": melody(triangle, [21, 28], 0.05, 0.16),
        "boom": mix(tone(noise, 1400, 0.9, glide_to=90), tone(sine, 110, 0.7, glide_to=30)),
    }
