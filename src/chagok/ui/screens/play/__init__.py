"""Playing a game. Start at `match_screen.py`, and then read `play.py`.

match_screen.py   what a game on this machine and an online one have in common
controls.py       from keys to a game's inputs
hints.py          which keys are shown
play.py           a game on this machine
opponents.py      its bots
practice.py       the practice room, with `editor.py` and `export.py`
results.py        how it went
"""
