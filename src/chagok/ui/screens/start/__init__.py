"""Choosing what to play: a game alone (start at `new_game.py`), a puzzle, bots or a friend."""
