"""What a review must know about Blocks."""

from collections.abc import Sequence
from typing import cast

from chagok.blocks.game import Placed
from chagok.blocks.pieces import piece_set
from chagok.blocks.rules import BlocksRules
from chagok.blocks.scoring import Clear
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.game_bot import Data
from chagok.core.problem import N_, Phrase
from chagok.core.slices import Sliced
from chagok.core.ticks import SECOND
from chagok.learn.puzzle_file import read_blocks_move, write_blocks_move
from chagok.modes.mode import Mode
from chagok.modes.retry import BlocksRetry, Retry
from chagok.progress.finesse import FewestKeys
from chagok.review.blocks.openers import opener_turns
from chagok.review.blocks.reasons import Outcome, reason_for
from chagok.review.costs import POINTS, ROWS, SECONDS, Measure
from chagok.review.game_review import Frame, GameReview
from chagok.review.reasons import Reason
from chagok.review.turn import Turn

# In a race, a row that a hole has spoiled is a loss of about this much. It takes a row's worth of
# pieces to clear another in its place.
LOSS_A_ROW = 4
_CLEARS = N_("single"), N_("double"), N_("triple"), N_("quad")


class BlocksReview(GameReview):
    bot = BlocksBot()
    mistake = 3.0
    graph_title = N_("Height of the stack")

    def __init__(self, rules: BlocksRules) -> None:
        self._rules, self._fewest = rules, FewestKeys(rules)

    def wasted_keys(self, situation: Situation, placement: object, pressed: int) -> int:
        fewest = self._fewest.to_reach(cast(Placed, placement)) if situation.racing else None
        return 0 if fewest is None else max(0, pressed - fewest)

    def with_hindsight(self, turns: Sequence[Turn]) -> list[Turn]:
        in_openers = opener_turns(turns)
        return [turn._replace(in_opener=turn.number in in_openers) for turn in turns]

    def measure(self, mode: Mode, turns: Sequence[Turn]) -> Measure:
        if not mode.attacks_matter:
            return self._in_seconds(turns)
        if mode.scored and not mode.takes_attacks:
            return Measure(POINTS, self._points_a_row)
        return Measure(ROWS)

    def _in_seconds(self, turns: Sequence[Turn]) -> Measure:
        """At the player's own pace."""
        cells = [len(piece.cells) for piece in piece_set(self._rules).entries.values()]
        pieces_a_loss = self._rules.well.width / (sum(cells) / len(cells)) / LOSS_A_ROW
        seconds_a_piece = sum(turn.took for turn in turns) / SECOND / max(1, len(turns))
        keys = sum(turn.keys for turn in turns)  # a game from elsewhere may have none
        pieces_a_key = min(1.0, len(turns) / keys) if keys else 0.0
        seconds = pieces_a_loss * seconds_a_piece
        return Measure(SECONDS, lambda turn: seconds, pieces_a_key / pieces_a_loss)

    def _points_a_row(self, turn: Turn) -> float:
        """A quad sends four rows, so a row is worth a quarter of its points."""
        scoring = self._rules.scoring
        times = 1 if scoring.times_level == "no" else turn.level - self._rules.levels.first + 1
        return scoring.plain[4] * times / 4

    def graph_value(self, turn: Turn) -> int:
        return len(turn.position.rows)

    def reason(self, turn: Turn, better: Sequence[Move]) -> Sliced[Reason | None]:
        return reason_for(turn, better)

    def frames(self, situation: Situation, move: Move) -> list[Frame]:
        outcome = Outcome(situation, move)
        note = _name_of(outcome.clear, outcome.letter)
        landing = Frame(situation.board.rows, move.piece.lettered_cells, note=note)
        return [landing, Frame(outcome.board.rows, note=note)]

    def after(self, situation: Situation, move: Move) -> Situation:
        if not situation.queue:  # a perfect clear may end with the held piece
            situation = situation._replace(queue=situation.hold, hold="")
        return situation.after(move)

    def in_sight(self, situation: Situation) -> Phrase:
        queue = " ".join(situation.queue)
        if situation.hold:
            return Phrase("Pieces: {queue}. Held: {piece}.", queue=queue, piece=situation.hold)
        return Phrase("Pieces: {queue}.", queue=queue)

    def retry(self, turn: Turn) -> Retry:
        situation: Situation = turn.situation
        return BlocksRetry(
            incoming=situation.incoming,
            racing=int(situation.racing),
            combo=situation.streaks.combo + 1,
            back_to_back=situation.streaks.back_to_back + 1,
            pieces=turn.pieces,
        )

    def write_move(self, move: Move) -> Data:
        return write_blocks_move(move)

    def read_move(self, table: object) -> Move:
        return read_blocks_move(table)


def _name_of(clear: Clear, letter: str) -> Phrase | None:
    if not clear.lines:
        return None
    if clear.perfect:
        return Phrase("empty well")
    if clear.lines > len(_CLEARS):
        return Phrase("{count} lines", count=clear.lines)
    return Phrase("{piece}-spin", piece=letter) if clear.spin else Phrase(_CLEARS[clear.lines - 1])
