"""One loop of music, written for this game: sixteen bars on a five-note scale."""

from chagok.audio.synth import RATE, Samples, mix_into, noise, pcm, tone
from chagok.core.slices import Sliced

EIGHTH = 0.25  # seconds: 120 beats a minute
# A bar a line: the chord, then eight eighths. A dash holds the note before, and a dot rests.
SCORE = """
    C   E5 -  G5 E5 D5 -  C5 D5
    Am  E5 -  -  C5 A4 -  .  G4
    F   A4 C5 -  D5 E5 -  D5 C5
    G   D5 -  -  G4 -  -  .  .
    C   E5 -  G5 E5 D5 -  C5 D5
    Am  E5 -  A5 -  G5 E5 -  C5
    F   D5 E5 C5 A4 G4 -  A4 D5
    C   C5 -  -  -  .  .  G4 A4
    F   C5 C5 .  A4 C5 D5 -  .
    G   D5 D5 .  C5 D5 E5 -  .
    Em  G5 -  E5 G5 A5 -  G5 E5
    Am  A5 -  -  E5 -  -  D5 C5
    F   A4 -  C5 D5 -  A5 G5 -
    Em  E5 -  G5 D5 -  E5 C5 -
    Dm  D5 C5 A4 -  D5 -  E5 -
    G   G5 -  -  D5 -  -  .  .
"""
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9}  # above C
_LOW_E = 40  # as a MIDI number
_BAR_SAMPLES = round(8 * EIGHTH * RATE)


def music() -> Sliced[bytes]:
    """Make the music a little at a time. Each `yield` lets the host get on with a frame."""
    bars = [line.split() for line in SCORE.strip().splitlines()]
    track: Samples = []
    for number, (chord, *eighths) in enumerate(bars):
        for eighth, sound in (*_melody(eighths), *_backing(chord)):
            mix_into(track, (8 * number + eighth) * EIGHTH, sound)
            yield
    length = len(bars) * _BAR_SAMPLES
    # What rings on past the last bar is mixed into the first, so that the loop has no seam.
    mix_into(track, 0, track[length:])
    track += [0.0] * (length - len(track))
    data = bytearray()
    for start in range(0, length, _BAR_SAMPLES // 10):
        data += pcm(track[start : start + _BAR_SAMPLES // 10])
        yield
    return bytes(data)


def _melody(eighths: list[str]) -> list[tuple[int, Samples]]:
    """Give the notes of one bar, each with the eighth that it starts on."""
    notes = []
    for at, name in enumerate(eighths):
        if name not in "-.":
            length = 1
            while at + length < len(eighths) and eighths[at + length] == "-":
                length += 1
            letter, octave = name[0], int(name[1])
            note = 12 * (octave + 1) + _SEMITONES[letter]
            notes.append((at, tone("bell", note, (length + 0.6) * EIGHTH, 0.26, 2.6)))
    return notes


def _backing(chord: str) -> list[tuple[int, Samples]]:
    """Give the bass, chords and drums of one bar, each with the eighth that it starts on."""
    # The root is the first note of its name from a low E upwards.
    root = _LOW_E + (_SEMITONES[chord[0]] - _SEMITONES["E"]) % 12
    third = 3 if chord.endswith("m") else 4
    bass = [
        (at, tone("round", root + up, 1.5 * EIGHTH, 0.24, 1.6))
        for at, up in ((0, 0), (3, 7), (4, 12), (6, 7))
    ]
    plucks = [
        (at, tone("reed", root + 12 + up, EIGHTH, 0.055, 3))
        for at in (1, 3, 5, 7)
        for up in (third, 7, 12)
    ]
    drums = [(at, tone("pure", 45, 0.12, 0.26, slide=-14)) for at in (0, 4)]
    drums += [(at, noise(0.08 if at % 4 else 0.03, 0.07, 0.9)) for at in (2, 4, 6)]
    return bass + plucks + drums
