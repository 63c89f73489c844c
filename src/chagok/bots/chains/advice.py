"""The top bot's move in a position that is given as plain data."""

from chagok.bots.chains.bot import ChainsBot
from chagok.bots.chains.situation import Move, Situation
from chagok.bots.game_bot import TOP_LEVEL
from chagok.chains.analysis import GRID
from chagok.chains.rules import COLOURS, TSU
from chagok.core.position import MAX_QUEUE
from chagok.core.problem import Phrase, Problem
from chagok.core.schema import Kind, ListOf
from chagok.core.slices import finish


class _Pair(Kind):
    def allowed(self) -> Phrase:
        return Phrase("two of the letters {letters}", letters=COLOURS)

    def read(self, value: object, key: str) -> str:
        pair = "".join(value.split()).upper() if isinstance(value, str) else ""
        if len(pair) != 2 or pair.strip(COLOURS):
            raise self.refuse(value, key)
        return pair


def best_move(field: int, pairs: object) -> dict[str, int]:
    seen = ListOf(_Pair(), 1, MAX_QUEUE // 2).read(pairs, "pairs")[: 1 + TSU.pairs.previews]
    if GRID.heights(field)[TSU.entry_column] >= GRID.height:
        raise Problem("the stack leaves no room for the first piece").at("field")
    bot = ChainsBot()
    moves = finish(bot.rank(Situation(TSU, field, seen), bot.level(TOP_LEVEL)))
    return (moves[0] if moves else Move(TSU.entry_column, 0))._asdict()
