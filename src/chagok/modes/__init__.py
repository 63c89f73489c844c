"""What a game is played for: 40 lines, two minutes, a puzzle.

Start at `mode.py`, which says what a mode can decide. `catalogue.py` lists the modes that each
game offers. Every other file is one mode, or a few that are alike.
"""
