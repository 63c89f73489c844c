"""Chains, the colour-pair game. Start at `game.py`.

    game.py        what each input and each tick does
    falling.py     the pair in hand, with `pair.py` for where it fits
    field.py       the cells that have locked
    popping.py     what pops at each step of a chain, and what it scores
    queue.py       the order in which pairs come
    tally.py       the score, and the nuisance that it makes
    nuisance.py    the nuisance that waits to fall
    rules.py       every key of a rule set, and the built-in sets
    puzzles.py     the puzzles of `--mode puzzle`
    nazo.py        the task that a link can have
    drops.py       every field that one pair can make
    game_type.py   all this, as the rest of the program sees it

For bots, coaches and `chagok analyze`:

    triggers.py    the chains that a field holds
    paths.py       the fewest keys that take a pair to each place
    analysis.py    answers as plain data
    links.py       the links that players share
    puyoai.py      fields as that project writes them
"""
