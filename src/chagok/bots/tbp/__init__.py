"""Private. The Tetris Bot Protocol, from both ends, with no I/O."""
