"""Games as parts of a scene. A view reads a game, and never changes it.

Start at `view.py`, and then read `blocks/view.py`.

    view.py       one game as a player's area: its well, previews and figures
    match.py      a whole match as a scene, and its events as cues
    flights.py    the attacks that are on their way between wells
    position.py   a position that is not being played
    coach.py      what the practice room tells a player
    game_ui.py    what the screens may ask about a kind of game
    games.py      the list of those
    words.py      what things are called on screen
"""
