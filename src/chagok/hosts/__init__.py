"""The programs around the screens. A host gives them a keyboard, a display, a clock and a store.

Start at `terminal/host.py`, which is the smallest whole loop.

    terminal/   a terminal on this machine
    window/     a desktop window, through pygame-ce
    browser/    a web page, through Pyodide
    worker/     a server's child process: an SSH player's whole game, or a bot

A host's clock is `time.perf_counter`. On Windows before Python 3.13, `time.monotonic` moves in
steps of 15.6 ms, which is nearly a whole tick.

The modules beside them are shared:

    storage_thread.py   does the screens' requests to the disk
    websocket.py        the link to a server
    system_errors.py    the words for a network's error
    gamepads.py         buttons and sticks, as keys
    today.py            the date
    locales.py          the player's language
    extras.py           checks that optional packages are installed
    program.py          runs somebody's bot
    own_server.py       runs a server for friends
    headless.py         runs a client that has no screen
"""
