"""The engine for Blocks. Start at `thinker.py`.

It searches the previews widely, and then goes on through several queues that the bag might deal
(`search.py`). `placements.py` is a compiled twin of `chagok/blocks/placements.py`, and `tables.py`
asks the rules for everything else. `judge.py` gives a stack its worth, by `weights.py`.

Here a stack is ten words, one for each column, with the floor in the lowest bit.
"""
