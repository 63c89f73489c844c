"""The parts of `make_puzzles.py`. Start at `chains.py` or `blocks.py`.

collection.py      keeps what is new and can really be played, and throws out the rest
grading.py         turns what a solver has found into a rating
bot_games.py       has a bot play, and gives each turn
blocks.py          cuts puzzles from a game of Blocks
blocks_solver.py   tries every play of one
triples.py         builds a slot for a T-spin triple, which the bot does not plan for
chains.py          cuts puzzles from a game of Chains
chains_solver.py   tries every play of one
"""
