"""Private. The tetromino game."""
