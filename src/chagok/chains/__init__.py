"""Private. The colour-pair game."""
