"""The thinker for each game. It is imported when it is asked for, so only its code is compiled."""

from collections.abc import Callable

from chagok.engine.thinker import Map, Thinker


def _blocks(spread: Map) -> Thinker:
    from chagok.engine.blocks.thinker import BlocksThinker

    return BlocksThinker(spread)


def _chains(spread: Map) -> Thinker:
    from chagok.engine.chains.thinker import ChainsThinker

    return ChainsThinker(spread)


_THINKERS: dict[str, Callable[[Map], Thinker]] = {"blocks": _blocks, "chains": _chains}


def thinker_for(game: str, spread: Map = map) -> Thinker:
    return _THINKERS[game](spread)
