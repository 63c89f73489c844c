"""The game's side of level 11, whose thinking is done by `chagok.engine` in another process.

support.py    the rules that it can play by
messages.py   the requests and replies
client.py     asking it for a move, or about one
"""
