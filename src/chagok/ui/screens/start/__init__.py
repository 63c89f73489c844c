"""Choosing what to play: a game alone (start at `new_game.py`), bots or a friend."""
