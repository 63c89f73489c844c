"""What is kept for a player: `settings.py`, and `store.py` for scores and replays.

These only say what is kept. The `storage` package, or a browser, does the keeping.
"""
