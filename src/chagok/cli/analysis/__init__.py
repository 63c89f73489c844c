"""What `chagok analyze` works out for each game. `analyzer.py` says what a game must give."""
