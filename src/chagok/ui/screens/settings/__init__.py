"""Changing the settings. Start at `main.py`, which leads to the keys and the window's own."""
