"""The terminal's language: bytes to keys, and scenes to bytes.

It is named after the VT100, whose escape sequences terminals still speak. Nothing here reads or
writes; `chagok.hosts.terminal` does. For input, start at `keyboard.py`. For output, start at
`painter.py` and then read `surface.py`:

    scene --(game.py, pages.py)--> sprites --(painter.py)--> changed places --(surface.py)--> text

Input
    keyboard.py     turns bytes into keys
    key_names.py    the tables of key codes that it uses
    hangul.py       the keys behind a Hangul letter, so that a Korean keyboard can play

Output
    painter.py      draws a scene, looking only at what has changed
    surface.py      remembers the screen, and writes the sequences that change it
    pages.py        lays out a page, from what these draw: lists.py (menus and tables), cards.py,
                    charts.py, pictures.py (icons, faces and boards) and parts.py (the rest)
    lines.py        pads several lines of text, and sets them side by side
    game.py         lays out a game: the players side by side, the keys and any dialog
    seating.py      chooses the size of each player
    scoreboard.py   draws a match's score
    dialog.py       draws the menu that is shown with a game
    player.py       lays out one player's well and panels
    thumbnail.py    the same, very small, for a crowded match
    well.py         draws a well and its frame
    half_well.py    the same, with cells a line and a half tall
    large_figure.py draws a figure three lines tall
    panels.py       draws the previews, figures and callouts beside it
    tiles.py        draws one square cell
    round_tiles.py  draws one round cell
    small_tiles.py  draws one cell as a single character
    text.py         measures, fits and draws text
    colour.py       finds the nearest colour that the terminal has
    modes.py        the sequences that take the terminal over and give it back
"""
