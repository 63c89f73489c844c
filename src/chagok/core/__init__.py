"""What both games are built from. Nothing here knows Blocks or Chains by name.

Start at `game.py`: it says what a game is, and handles the keys that both games share.

    game.py         one well: inputs go in, time passes, events come out
    inputs.py       what can be done to a well: keys, attacks, edits
    events.py       what a well reports: a piece locked, rows cleared, an attack sent
    statistics.py   counting those events
    exchange.py     what one game's attack is worth in the other
    autoshift.py    a held direction repeats
    position.py     a well's rows and its next pieces, as text
    game_type.py    what the rest of the program may ask about a kind of game
    rules.py        what all rule sets have, and how rules change between releases
    own_mode.py     the mode that a rule file may describe
    ticks.py        game time
    prng.py         random numbers that are the same on every machine
    schema.py       reading and checking tables of settings and rules
    text.py         reading text, TOML and JSON
    characters.py   which characters may be in a name or other text
    pasted.py       cleaning up pasted links
    problem.py      errors that a player can read, in their language
    slices.py       long work that pauses so that keys can be answered
"""
