"""The host that runs in a web page, in Pyodide. Its JavaScript half is in `site/static`.

Start at `host.py`. `web_page.py` lists all that the JavaScript does for it.

    drawing.py     pictures, as numbers for the canvas
    narration.py   scenes in words, for a screen reader
    keyboard.py    keys, and `pads.py` for gamepads
    store.py       settings, replays and `scores.py`, in IndexedDB
    links.py       opening links and files
    websocket.py   the link to a server
"""

from importlib import import_module
from pkgutil import walk_packages

import chagok


def preload() -> None:
    """Import all of the package now. Compiling a module in the middle of a game drops frames."""
    for module in walk_packages(chagok.__path__, "chagok."):
        import_module(module.name)
