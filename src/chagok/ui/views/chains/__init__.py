"""Chains on screen: its view, its coach, and `ui.py`, by which the screens find them."""
