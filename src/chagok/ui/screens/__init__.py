"""Private. One module for each screen."""
