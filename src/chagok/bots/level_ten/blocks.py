"""Level 10's advice on Blocks."""

from chagok.blocks.perfect_clear import lowest_perfect_clear, placements_of
from chagok.bots.adviser import Comparison, Line
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.level_ten.adviser import Effort, LevelTenAdviser, no_fault
from chagok.core.slices import Sliced

# A perfect clear that is any larger is more than a player can be expected to see.
PERFECT_CLEAR_ROWS = PERFECT_CLEAR_PIECES = 4


class BlocksAdviser(LevelTenAdviser):
    bot = BlocksBot()
    quick, close_up = Effort(4, 5, 2), Effort(12, 5, 4)

    def after(self, situation: Situation, move: Move) -> Situation:
        return situation.after(move)

    def are_alike(self, situation: Situation, one: Move, other: Move) -> bool:
        return one.spin == other.spin and super().are_alike(situation, one, other)

    def compare(self, situation: Situation, played: Move, closely: bool) -> Sliced[Comparison]:
        if self.bot.beyond_judging(situation, played):
            return no_fault(played)
        found = yield from self._by_search(situation, played, closely)
        if situation.racing or not found.played:
            return found
        # Half of what it sends, since the same pieces would have sent something anyway.
        worth = found.played.worth + situation.rules.attacks.perfect / 2
        moves = yield from perfect_clear_in_sight(situation)
        if not 0 < len(moves) <= PERFECT_CLEAR_PIECES:
            return found
        after = situation.after(played)
        rest = yield from perfect_clear_in_sight(after)
        if rest or not after.board.bits:
            line = Line((played, *rest), worth)
            return Comparison(line, line)
        return Comparison(Line(moves, worth), found.played)


def perfect_clear_in_sight(situation: Situation) -> Sliced[tuple[Move, ...]]:
    """No moves, if there is none. An empty well is not looked at: it has nothing to clear."""
    if not situation.board.bits:
        return ()
    rules, queue, hold = situation.rules, situation.queue, situation.hold
    pieces = yield from lowest_perfect_clear(
        rules, situation.board, queue, hold, PERFECT_CLEAR_ROWS, situation.can_hold
    )
    moves = []
    for piece in pieces or ():
        if not situation.queue:  # the held piece is next, which takes a piece that is not in sight
            situation = situation._replace(queue=situation.hold, hold="")
        ways = placements_of(rules, situation.board, piece)
        moves.append(Move(ways[0].piece, ways[0].spin) if ways else Move(piece))
        situation = situation.after(moves[-1])
    return tuple(moves)
