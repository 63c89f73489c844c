"""Games as recorded inputs.

A game is decided by its set-up and its inputs, so those are all that a replay holds. A saved game
is a replay that has not ended, and to check a replay is to play it again. Start at `recording.py`.

    numbers.py     numbers as bytes
    inputs.py      inputs as bytes
    steps.py       the inputs of an imported game as bytes
    format.py      the file: a header, and then chunks of inputs
    recording.py   playing a match while writing its replay
    playback.py    playing a replay again, and checking it
    timeline.py    seeking to any moment of one
    report.py      its result as plain data
"""
