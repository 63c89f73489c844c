"""The Chains bot. Start at `bot.py`.

It tries every place for the pairs in sight (`search.py`), and builds toward the field that holds
the best chain (`judge.py`, with the numbers in `weights.py`). `tactics.py` says when to set a
chain off instead, going by what `opponents.py` reads from the other wells.
"""
