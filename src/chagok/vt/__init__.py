"""Private. The terminal's language: bytes to keys, scenes to bytes."""
