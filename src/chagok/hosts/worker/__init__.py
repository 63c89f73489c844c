"""A server's child processes: a room's bot, or everything that an SSH visitor sees.

Each has its own share of the processor, so none can hold up the server's matches.
"""
