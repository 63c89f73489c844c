"""What is kept for a player: `settings.py`, `store.py` for scores and replays, and `pages.py`.

These only say what is kept. The `storage` package, or a browser, does the keeping.
`tetrio.py` turns another game's config into settings.
"""
