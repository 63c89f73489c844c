"""Private. Screens, which turn keys into scenes for a host to draw."""
