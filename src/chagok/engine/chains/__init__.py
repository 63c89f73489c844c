"""The engine for Chains. Start at `thinker.py`.

It makes up several queues that might follow the previews, and searches each for the best chain that
every move can lead to (`search.py`). It plays the move whose chains are best on average.
`tactics.py` says what a chain is worth against this rival. `field.py` and `judge.py` are compiled
twins of `chagok/chains/field.py` and `chagok/bots/chains/judge.py`, for the usual well only.
"""
