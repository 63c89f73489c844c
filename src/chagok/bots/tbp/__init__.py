"""The Tetris Bot Protocol, from both ends. Start at `messages.py`.

`outside_bot.py` lets somebody else's bot play in our game, and `server.py` lets our bot play in
somebody else's. Neither does any I/O: a host starts the program and carries the lines.
"""
