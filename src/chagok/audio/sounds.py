"""Every sound effect, by name. Notes are MIDI numbers: 60 is middle C, and 12 make an octave."""

from collections.abc import Callable
from functools import partial

from chagok.audio.synth import Samples, mixed, noise, tone

LONGEST_CHAIN = 12  # past this the pitch rises no further
_SCALE = (0, 2, 4, 5, 7, 9, 11)  # the major scale, in semitones


def _arpeggio(
    voice: str, notes: tuple[int, ...], gap: float, ring: float, volume: float
) -> Samples:
    """Play notes in turn, `gap` seconds apart. Each lasts for `ring` seconds."""
    return mixed(*((n * gap, tone(voice, note, ring, volume)) for n, note in enumerate(notes)))


def _clear(lines: int) -> Samples:
    notes = (72, 76, 79, 84, 88)[: lines + 1]
    return mixed((0, noise(0.18, 0.12, 0.5)), (0, _arpeggio("bell", notes, 0.045, 0.3, 0.27)))


def _chain(step: int) -> Samples:
    """Each step is a note further up the scale."""
    octave, degree = divmod(step - 1, len(_SCALE))
    note = 67 + 12 * octave + _SCALE[degree]
    return mixed((0, tone("bell", note, 0.45, 0.42)), (0.07, tone("pure", note + 12, 0.3, 0.12)))


SOUNDS: dict[str, Callable[[], Samples]] = {
    "move": lambda: tone("round", 81, 0.03, 0.16),
    "turn": lambda: tone("reed", 74, 0.06, 0.17, slide=5),
    "hold": lambda: _arpeggio("round", (69, 76), 0.04, 0.08, 0.2),
    "lock": lambda: mixed((0, tone("pure", 52, 0.11, 0.5, slide=-12)), (0, noise(0.04, 0.25, 0.3))),
    "spin": lambda: tone("reed", 72, 0.22, 0.2, 2, slide=19),
    "burst": lambda: mixed((0, tone("pure", 70, 0.08, 0.3, slide=16)), (0, noise(0.05, 0.1, 0.7))),
    "garbage": lambda: mixed(
        (0, tone("round", 40, 0.25, 0.5, slide=-5)), (0, noise(0.25, 0.7, 0.06))
    ),
    "danger": lambda: _arpeggio("reed", (76, 70, 76, 70), 0.12, 0.12, 0.2),
    "count": lambda: tone("bell", 72, 0.18, 0.3),
    "go": lambda: tone("bell", 84, 0.4, 0.3),
    "win": lambda: _arpeggio("bell", (72, 76, 79, 84, 79, 84, 88), 0.09, 0.45, 0.25),
    "lose": lambda: _arpeggio("round", (64, 60, 57, 52), 0.16, 0.4, 0.33),
    "choose": lambda: tone("pure", 79, 0.04, 0.14),
    **{f"clear{lines}": partial(_clear, lines) for lines in range(1, 5)},
    **{f"chain{step}": partial(_chain, step) for step in range(1, LONGEST_CHAIN + 1)},
}
