"""Playing a game. Start at `match_screen.py`, and then read `play.py`.

match_screen.py   what a game on this machine and an online one have in common
controls.py       from keys to a game's inputs
hints.py          which keys are shown
play.py           a game on this machine
opponents.py      its bots
practice.py       the practice room, with `editor.py` and `export.py`
tools.py          its menu of tools
bot_hint.py       its hint: the move that the best bot would make
solver.py         its perfect clears
page_outline.py   a fumen's page as an outline to build on
simulator.py      the editor's chain, a step at a time
results.py        how it went
"""
