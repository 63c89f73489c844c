"""Level 10 as the adviser of a review. It is plain Python, so it runs in every host.

adviser.py    compares two moves by the bot's own search
blocks.py     adds perfect clears, which that search seldom finds
chains.py     adds when to set a chain off, since that search only builds
games.py      the adviser of each game
"""
