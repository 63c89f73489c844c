"""Private. The Blocks bot."""
