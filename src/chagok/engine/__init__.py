"""Level 11, the engine: the bots' kind of search, compiled by Numba and run in its own process.

It needs the extra `chagok[engine]`. The game never imports it, but sends it requests through
`chagok.bots.engine`. Read the pure bots first: they have the same ideas in plainer code.

    __main__.py   the process, which answers one request after another
    thinker.py    what it must be able to do for one game, and how it keeps to its time
    beam.py       keeping the best positions of each move, and noticing those seen before
    compiled.py   how a function is compiled, and where the result is kept
    bits.py       the processor's own instructions for sets of bits
    blocks/       the engine for Blocks
    chains/       the engine for Chains
"""
