"""Private. A game as parts of a scene: one view for each game."""
