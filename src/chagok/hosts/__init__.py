"""Private. The programs that give screens a keyboard, a display, a clock and a store."""
