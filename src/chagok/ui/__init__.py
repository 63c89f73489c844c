"""The screens. Keys and clicks go in, and scenes come out for a host to draw.

Nothing here knows whether it is in a terminal, a window or a browser. Start at `app.py`, and then
read a small screen such as `screens/home.py`.

    app.py        one player's stack of screens
    host.py       what the program around the screens can do for them
    routes.py     the places that a screen can ask to go to; `online_routes.py` has more
    router.py     which screen each of those is
    autosave.py   keeping a game in the store while it is played
    screens/      the screens, in a folder for each part of the game
    menus/        what menus are made of
    views/        games as parts of a scene
    scene/        the parts of a scene
    input/        keys, gamepads and touch, and the actions that they stand for
    stored/       settings, and what screens may ask of storage
"""
