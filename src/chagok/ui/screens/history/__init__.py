"""Games that have been played: to continue, watch, review or rank. Start at `replays.py`."""
