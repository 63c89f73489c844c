"""Playing online. The screens come in this order, so start at `servers.py`:

    servers.py -> (hosting.py) -> lobby.py -> room.py -> play.py -> results.py

`connected.py` holds the connection for the lobby and the room, and `seats.py` is for a room's host.
"""
