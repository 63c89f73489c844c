"""The pieces of music, which were written for this game.

Each line is a bar: its chord, then eight eighths. A dash holds the note before, and a dot rests.
"""

from typing import NamedTuple


class Tune(NamedTuple):
    name: str
    beats_a_minute: int
    voice: str  # of the melody
    bass: tuple[tuple[int, int], ...]  # each note's eighth, and its semitones above the root
    chords: tuple[int, ...]  # the eighths on which the chord is plucked
    bars: str


TUNES = (
    Tune(
        "morning",
        120,
        "bell",
        ((0, 0), (3, 7), (4, 12), (6, 7)),
        (1, 3, 5, 7),
        """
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
""",
    ),
    Tune(
        "market",
        136,
        "reed",
        ((0, 0), (2, 12), (3, 0), (5, 7), (6, 12)),
        (2, 6),
        """
    Am  A4 .  A4 C5 E5 -  D5 C5
    G   D5 -  B4 G4 -  .  G4 B4
    F   C5 .  C5 D5 F5 -  E5 D5
    E   E5 -  -  B4 -  .  .  .
    Am  A4 .  A4 C5 E5 -  G5 A5
    G   B5 -  G5 D5 -  .  D5 E5
    F   F5 E5 D5 C5 A4 -  C5 B4
    Am  A4 -  -  -  .  E5 E5 .
    Dm  F5 -  .  F5 E5 D5 -  A4
    Am  C5 -  .  C5 D5 E5 -  .
    Dm  F5 -  .  A5 G5 F5 -  D5
    E   E5 -  B4 -  E5 -  .  .
    F   A5 -  G5 F5 -  C5 D5 F5
    G   G5 -  F5 D5 -  B4 C5 D5
    Am  E5 C5 A4 C5 E5 -  A5 -
    E   B5 -  -  E5 -  .  B4 .
""",
    ),
    Tune(
        "lanterns",
        104,
        "round",
        ((0, 0), (3, 7), (6, 12)),
        (2, 3, 5, 7),
        """
    Dm  A5 -  -  F5 -  -  D5 E5
    C   G5 -  -  E5 -  -  C5 D5
    G   B4 -  D5 G5 -  -  A5 B5
    Dm  A5 -  -  -  -  -  .  .
    F   C6 -  -  A5 -  -  F5 G5
    C   E5 -  G5 C6 -  -  G5 E5
    G   D5 -  -  G5 -  E5 -  C5
    Dm  D5 -  -  -  -  .  A4 C5
    F   F5 -  F5 E5 -  C5 -  A4
    G   G5 -  G5 F5 -  D5 -  B4
    Am  C5 -  E5 A5 -  -  G5 -
    Am  E5 -  -  -  .  E5 F5 G5
    F   A5 -  -  C6 -  A5 F5 -
    C   G5 -  -  E5 -  C5 E5 -
    G   D5 -  B4 D5 -  G5 -  E5
    Dm  D5 -  -  -  -  -  .  .
""",
    ),
)
