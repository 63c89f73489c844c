"""Turns a tune into a loop of sound: its melody, bass, chords and drums."""

from chagok.audio.synth import RATE, Samples, mix_into, noise, pcm, tone
from chagok.audio.tunes import Tune
from chagok.core.slices import Sliced

# For a high stack, a tune is played faster and a little higher, over a bass that never rests.
TENSE_SPEED, TENSE_SEMITONES = 1.25, 2
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}  # above C
_LOW_E = 40  # as a MIDI number
_SLICE = RATE // 5  # samples
Notes = list[tuple[int, Samples]]  # each with the eighth that it starts on


def music(tune: Tune, tense: bool) -> Sliced[bytes]:
    """Make the music a little at a time. Each `yield` lets the host get on with a frame."""
    eighth = 30 / tune.beats_a_minute / (TENSE_SPEED if tense else 1)  # in seconds
    bars = [line.split() for line in tune.bars.strip().splitlines()]
    track: Samples = []
    for number, (chord, *eighths) in enumerate(bars):
        notes = _melody(tune, eighths, eighth, tense) + _backing(tune, chord, eighth, tense)
        for at, sound in notes + _drums(tense):
            mix_into(track, (8 * number + at) * eighth, sound)
            yield
    length = round(len(bars) * 8 * eighth * RATE)
    # What rings on past the last bar is mixed into the first, so that the loop has no seam.
    mix_into(track, 0, track[length:])
    track += [0.0] * (length - len(track))
    data = bytearray()
    for start in range(0, length, _SLICE):
        data += pcm(track[start : min(start + _SLICE, length)])
        yield
    return bytes(data)


def _melody(tune: Tune, eighths: list[str], eighth: float, tense: bool) -> Notes:
    notes = []
    for at, name in enumerate(eighths):
        if name not in "-.":
            length = 1
            while at + length < len(eighths) and eighths[at + length] == "-":
                length += 1
            letter, octave = name[0], int(name[1])
            note = 12 * (octave + 1) + _SEMITONES[letter] + (TENSE_SEMITONES if tense else 0)
            notes.append((at, tone(tune.voice, note, (length + 0.6) * eighth, 0.26, 2.6)))
    return notes


def _backing(tune: Tune, chord: str, eighth: float, tense: bool) -> Notes:
    """The bass and the chords of one bar."""
    # The root is the first note of its name from a low E upwards.
    root = _LOW_E + (_SEMITONES[chord[0]] - _SEMITONES["E"]) % 12
    root += TENSE_SEMITONES if tense else 0
    third = 3 if chord.endswith("m") else 4
    pattern = [(at, 12 * (at % 2)) for at in range(8)] if tense else tune.bass
    held = 0.9 if tense else 1.5  # eighths
    bass = [(at, tone("round", root + up, held * eighth, 0.24, 1.6)) for at, up in pattern]
    plucks = [
        (at, tone("reed", root + 12 + up, eighth, 0.055, 3))
        for at in tune.chords
        for up in (third, 7, 12)
    ]
    return bass + plucks


def _drums(tense: bool) -> Notes:
    thumps, hisses = ((0, 2, 4, 6), range(1, 8)) if tense else ((0, 4), range(2, 8, 2))
    drums = [(at, tone("pure", 45, 0.12, 0.26, slide=-14)) for at in thumps]
    return drums + [(at, noise(0.08 if at % 4 == 2 else 0.03, 0.07, 0.9)) for at in hisses]
