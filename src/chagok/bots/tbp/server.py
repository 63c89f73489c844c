"""Our bot, for any frontend."""

from collections.abc import Callable

from chagok import __version__
from chagok.blocks.paths import Paths
from chagok.blocks.rotation import Spin
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.tbp.messages import (
    PIECE,
    read_message,
    read_move,
    read_start,
    write_message,
    write_move,
)
from chagok.core.position import MAX_QUEUE
from chagok.core.problem import Problem
from chagok.core.slices import finish

SUGGESTIONS = 8  # a frontend whose rules differ a little takes the first that it allows


class Server:
    def __init__(self, level: int, rank: Callable[[Situation], list[Move]] | None = None) -> None:
        """`rank` orders the moves, if the level's own search is not to."""
        self._level = level
        self._rank = rank or self._rank_by_level
        self._situation: Situation | None = None
        self.done = False

    def greeting(self) -> str:
        version = f"{__version__}, level {self._level}"
        return write_message("info", name="Chagok", version=version, author="Chagok", features=[])

    def answer(self, line: str) -> str | None:
        """A message of a type that we do not know is ignored, as the protocol asks."""
        message = read_message(line)
        match message.get("type"):
            case "rules":
                return write_message("ready")
            case "start":
                self._situation = None  # and it stays so if this one is bad
                self._situation = read_start(message)
            case "stop":
                self._situation = None
            case "suggest":
                return write_message("suggestion", moves=list(map(write_move, self._suggest())))
            case "play":
                self._play(read_move(message.get("move")))
            case "new_piece" if self._situation:
                queue = self._situation.queue + PIECE.read(message.get("piece"), "piece")
                if len(queue) > MAX_QUEUE:
                    raise Problem("the queue is longer than {limit} pieces", limit=MAX_QUEUE)
                self._situation = self._situation._replace(queue=queue)
            case "quit":
                self.done = True
        return None

    def _suggest(self) -> list[Move]:
        situation, moves = self._situation, []
        if not situation or not situation.queue:
            return []
        paths = Paths(situation.rules, situation.board)
        for move in self._rank(situation)[:SUGGESTIONS]:
            # Of two states with the same cells, name the one that keys really reach.
            entry = paths.entry(move.piece.shape.letter)
            if entry and (path := finish(paths.find((entry, Spin.NONE), move))):
                moves.append(move._replace(piece=path.piece))
        return moves

    def _rank_by_level(self, situation: Situation) -> list[Move]:
        bot = BlocksBot()
        return finish(bot.rank(situation, bot.level(self._level)))

    def _play(self, move: Move) -> None:
        if not self._situation:
            raise Problem("there is no game; send start first")
        if not self._situation.allows(move):
            raise Problem("that piece is not on offer, or does not fit there").at("move")
        self._situation = self._situation.after(move)
