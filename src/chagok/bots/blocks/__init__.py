"""The Blocks bot. Start at `bot.py`.

It tries every placement of the next few pieces (`search.py`), gives each stack a worth
(`judge.py`, with the numbers in `weights.py`), and plays the first move of the best line.
`situation.py` is all that it is allowed to know.
"""
