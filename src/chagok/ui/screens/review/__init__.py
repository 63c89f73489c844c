"""A game's review, and its mistakes as puzzles. Start at `overview.py`.

overview.py     the accuracy, the graph and the list of mistakes
moves.py        one move at a time, beside the better line
reviewing.py    the work behind both, and keeping what it finds
mistakes.py     in Learn, the mistakes that have been kept
puzzle.py       one of those being played
lessons.py      the way from a kind of mistake to its lesson
"""
