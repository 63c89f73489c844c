"""Private. The host for a local terminal."""
