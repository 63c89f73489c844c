"""Scenes as pictures, for any host that can draw a shape and a line of text.

A picture is a list of *stamps*, each an image at a place, and a list of *targets*, each a box that
can be clicked. The window and the browser render each image once, and then only copy it. Start at
`images.py`, and then read `painter.py`.

Sizes are worked out in *units*, so that everything grows with the screen. A page's unit is one
pixel of a 1280 by 720 window (see `viewport.py`). A player's unit is about one cell of their well,
so it shrinks when there are many players (see `player.py`).

Drawing runs sixty times a second, so most parts remember what they last drew, and give back the
same `Stamp` objects while nothing has changed. The hosts notice that, and skip them.

    Pages:     page_painter.py and pages.py place the parts, with sections.py
    Parts:     lists.py, cards.py, charts.py, boards.py, faces.py and parts.py
    Games:     game.py and seating.py place the players, with backdrops.py, scoreboard.py,
               footer.py and palette.py
    Players:   live_player.py draws each one, with player.py, frame.py and sides.py
    Cells:     cells.py, with squares.py for Blocks and blobs.py for Chains
    Motion:    effects.py and feats.py in a well, flights.py between wells, and arrival.py
               between screens
    Clicks:    pointer.py, mouse.py and fingers.py
    Touch:     buttons.py, touch_controls.py and icons.py
    For all:   text.py, style.py and viewport.py
"""
