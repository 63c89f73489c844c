"""The files of the browser version: a web page that runs this same Python package.

The page runs Python with Pyodide, which is Python compiled to WebAssembly. The JavaScript holds no
rule and no menu. It passes events to `chagok.hosts.browser`, and paints what comes back. It is
served as it is written, with no build step.

Start with `build.py` for what the site is made of, or `static/start.js` for what the page does.

    build.py      makes the site's files, in memory
    runtime.py    downloads Pyodide, checks it and caches it
    export.py     writes the site to a folder (`chagok.server` serves it without one)

How the page starts
-------------------
    1. index.html   shows the loading screen, and runs start.js
    2. start.js     chooses a language, turns away a browser that is too old, and loads main.js
    3. main.js      waits for two things, which happen side by side:
           python.js          downloads Pyodide, our package and the font, and starts Python,
                              from a snapshot of its memory if an earlier visit saved one
           record-store.js    reads the player's settings, replays and scores
    4. main.js      makes Python's `BrowserHost`, connects the events to it, and hides the
                    loading screen
    5. offline.js   is installed, and copies the site for playing with no network

The rest of `static`
--------------------
Starting:
    loading-screen.js   progress, or why the game has failed
    runtime.js          starts Pyodide, and notices if that fails
    snapshot.js         saves and loads Python's memory
    database.js         IndexedDB, for the snapshot and the records
    unwritten.js        what a closing page could not be sure of storing
    elements.js         finds an element of the page

From the browser to Python:
    loop.js             when Python runs and draws, with timer-worker.js to wake it
    input.js            keys, the mouse, fingers, gamepads and the tab
    keyboard-layout.js  what is printed on the keys
    address.js          links in the address bar, and the Back button

From Python to the browser:
    page.js             the object that Python is given
    canvas.js           repaints what has changed, with sprites.js to paint each image
    speaker.js          sound
    text-field.js       typing
    files.js            the clipboard, downloads and opening a file
    socket.js           the connection to a server

types.d.ts has the types that they share, which `scripts/check-page` checks.
"""
