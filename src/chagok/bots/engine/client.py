"""Asking the engine's process for a move, or about one. No call here waits unless it is told to."""

from collections.abc import Callable, Generator, Iterable
from itertools import count
from typing import TYPE_CHECKING, Any

from chagok.bots.adviser import Comparing
from chagok.bots.engine import messages
from chagok.bots.engine.messages import Answer, Compare, Compiling, Prepare, Rank, Request
from chagok.bots.game_bot import Move, Situation
from chagok.core.problem import MachineProblem, Problem
from chagok.core.ticks import SECOND
from chagok.match.setup import ENGINE_LEVEL

if TYPE_CHECKING:
    from chagok.bots.program import Program

SHARE_OF_TIME = 0.6  # that the search is given. The rest is for it to finish, and for the pipes
_PREPARE = 0  # the number of the first request


class Engine:
    """It is also an `Adviser`. One serves every seat of a match."""

    level = ENGINE_LEVEL

    def __init__(
        self, program: "Program", games: Iterable[str], sleep: Callable[[], None] | None = None
    ) -> None:
        """With `sleep`, that is how to wait. Thinking then has no limit, and takes no game time."""
        self.compiling: int | None = None  # per cent
        self._program, self._sleep = program, sleep
        self._numbers = count(_PREPARE + 1)
        self._awaited: set[int] = {_PREPARE}
        self._answers: dict[int, Any] = {}
        program.send(messages.write(Request(_PREPARE, Prepare(tuple(dict.fromkeys(games))))))

    def is_ready(self) -> bool:
        """Like the other methods, it raises a Problem if the process has failed."""
        self._listen()
        return _PREPARE in self._answers

    @property
    def is_thinking(self) -> bool:
        return len(self._awaited) > 1

    def rank(self, situation: Situation, ticks: int) -> Generator[int | None, None, list[Move]]:
        """The moves, the best first. It should answer within so many ticks."""
        seats_thinking = len(self._awaited)  # with this one, in place of the first request
        seconds = None if self._sleep else SHARE_OF_TIME * ticks / SECOND / seats_thinking
        return self._ask(Rank(situation, seconds))

    def compare(self, situation: Situation, played: Move, closely: bool) -> Comparing:
        return self._ask(Compare(situation, played, closely))

    def close(self) -> None:
        self._program.close()

    def _ask(self, question: Rank | Compare) -> Generator[int | None, None, Any]:
        """The question is sent at once, and not only when its answer is first waited for."""
        number = next(self._numbers)
        self._awaited.add(number)
        self._program.send(messages.write(Request(number, question)))
        return self._answer_to(number)

    def _answer_to(self, number: int) -> Generator[int | None, None, Any]:
        try:
            while True:
                self._listen()
                if number in self._answers:
                    return self._answers.pop(number)
                if self._sleep:
                    self._sleep()
                else:
                    yield 1
        finally:  # the asker may have stopped waiting
            self._awaited.remove(number)

    def _listen(self) -> None:
        try:
            while (line := self._program.receive()) is not None:
                match messages.read(line):
                    case Compiling(per_cent):
                        self.compiling = per_cent
                    case Answer(number, value) if number in self._awaited:
                        self._answers[number], self.compiling = value, None
        except Problem as problem:
            raise MachineProblem("the engine has stopped: {cause}", cause=problem.phrase) from None
