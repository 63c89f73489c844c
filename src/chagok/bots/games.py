"""The bot of each game. It is imported when it is asked for, so a launch loads only its own."""

from collections.abc import Callable

from chagok.bots.game_bot import GameBot


def _blocks() -> GameBot:
    from chagok.bots.blocks.bot import BlocksBot

    return BlocksBot()


def _chains() -> GameBot:
    from chagok.bots.chains.bot import ChainsBot

    return ChainsBot()


_BOTS: dict[str, Callable[[], GameBot]] = {"blocks": _blocks, "chains": _chains}


def bot_for(game: str) -> GameBot:
    return _BOTS[game]()
