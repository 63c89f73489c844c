"""The programs around the screens. A host gives them a keyboard, a display, a clock and a store.

Start at `terminal/host.py`, which is the smallest whole loop.

    terminal/   a terminal on this machine
    window/     a desktop window, through pygame-ce
    browser/    a web page, through Pyodide
    worker/     a server's child process: an SSH player's whole game, or a bot

The modules beside them are shared: threads for storage and for the network, gamepads, the
player's language, and other programs that we start.
"""
