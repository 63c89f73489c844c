"""Games that have been played: to continue, watch or rank. Start at `replays.py`."""
