"""Blocks, the tetromino game. Start at `game.py`.

    game.py         what each input and each tick does
    falling.py      the piece in hand, and its lock delay
    board.py        the cells that have locked
    pieces.py       the shapes
    own_pieces.py   the pieces that a rule file draws
    rotation.py     turning, kicks and spins
    queue.py        the order in which pieces come
    scoring.py      points, combos and levels
    garbage.py      attacks, and the rows that they push in
    rules.py        every key of a rule set
    rulesets.py     the built-in rule sets
    game_type.py    all this, as the rest of the program sees it

For bots, coaches and `chagok analyze`:

    placements.py     everywhere that a piece can come to rest
    paths.py          the fewest keys that take it there
    perfect_clear.py  a way to empty the well, if there is one
    analysis.py       those answers as plain data
    fumen.py          the diagrams that players share, with `quiz.py` for their queues
"""
