"""The puzzles of both games. Start at `home.py`.

home.py        a game's rating and themes, and the way to the next puzzle
listing.py     some puzzles to choose from
play.py        one being played
standing.py    reads and changes the player's progress
linked.py      a puzzle from a link
"""
