"""The screens. Start at `home.py`.

A screen never imports another to open it. It names a route, and `ui/router.py` builds the screen.

    start/      choosing what to play
    play/       playing, practising and results
    history/    unfinished games, replays and scores
    review/     a game's review, and its mistakes as puzzles
    online/     servers, rooms and online matches
    records/    a server's standings, and players' histories
    settings/   settings and key bindings

`help.py` and `doctor.py` are single screens. `typing.py` asks for a line of text, and `loading.py`
opens a replay, for any screen that needs one.
"""
