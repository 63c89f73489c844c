"""Playing online. The screens come in this order, so start at `servers.py`:

    servers.py -> (hosting.py) -> lobby.py -> room.py -> play.py -> results.py

`connected.py` holds the connection for the lobby and the room. A room shows `seat_cards.py` and
`room_status.py`, and leads to `chat.py`, `members.py`, `room_settings.py` and `seats.py`, which
adds a bot. `result_lines.py` has the line under the results.

The lobby also leads to `ranked.py`, and through `events.py` to `event.py`. Both of those wait in a
queue (`queue.py`), and open a room when the server has found an opponent. `leaderboards.py` starts
ordinary games, each with a `run.py` that tells the server how it ended.
"""
