"""The host that runs in a web page, in Pyodide. Its JavaScript half is in `chagok.site`.

Start at `host.py`. `web_page.py` lists all that the JavaScript does for it.

    drawing.py         pictures, as numbers for the canvas
    narration.py       scenes in words, for a screen reader
    keyboard.py        the names of keys, and their labels
    gamepads.py        gamepads
    store.py           settings, replays and scores, in IndexedDB
    storage_queue.py   holding the store's answers until IndexedDB has written
    scores.py          a score as JSON
    score_index.py     what ranking needs of every score, without reading them all
    history.py         the history's records
    links.py           opening links and files
    websocket.py       the link to a server
"""

from importlib import import_module
from pkgutil import walk_packages

import chagok


def preload() -> None:
    """Import every module now, so that all are in the page's snapshot of Python's memory.

    Compiling one later, in the middle of a game, would drop frames.
    """
    for module in walk_packages(chagok.__path__, "chagok."):
        import_module(module.name)
