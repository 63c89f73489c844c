"""Turning TETR.IO's replays into ours.

A `.ttr` or `.ttrm` file holds keys and garbage, and not where the pieces went. To find that out,
the keys must be played under TETR.IO's own timing, randomiser and garbage queue. Those are all
here, and nowhere else. They count in floats, as TETR.IO does, so they run only once, at the import.
What they find is written down as steps (`core/steps.py`), which any Chagok plays back the same.
Start at `importing.py`.

    file.py         reading and checking the file
    events.py       its keys and attacks
    values.py       single values in it
    options.py      the settings that a game was played with, and those that we cannot follow
    well.py         one player's game, frame by frame
    shifting.py     held sideways keys
    falling.py      the piece in hand: gravity, kicks, spins and the lock delay
    randomiser.py   the order of the pieces
    garbage.py      attacks on their way, cancelling, and where the holes go
    tally.py        attacks, points and levels
    setup.py        the nearest rules and mode of ours, for reviewing and taking over
    importing.py    a replay of ours for each round
"""
