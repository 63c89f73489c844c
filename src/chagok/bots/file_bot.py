"""A bot in somebody's Python file, which thinks in a process of its own.

We send that process a line of JSON for each question, and it sends one back:

    {"number": 1}                   ->  {"number": 1}, once the file has been loaded
    {"number": 2, "turn": {...}}    ->  {"number": 2, "move": 17}, a place in the turn's moves

If the bot fails, the answer is {"fault": ..., "words": ..., "file": ..., "line": ...} instead.
The other end is `hosts/bot_runner.py`.
"""

import json
from collections.abc import Callable, Generator

from chagok.bots.game_bot import Data, Situation
from chagok.bots.games import bot_for
from chagok.bots.player import BotForfeit, Thinking
from chagok.bots.program import LOAD_SECONDS, MOVE_SECONDS, Program
from chagok.bots.turn import turn_of
from chagok.core.problem import N_, Phrase, Problem
from chagok.core.ticks import SECOND

SLEEP_SECONDS = 0.0005  # how long a `sleep` that is given to a `FileBot` should last
# The process times the bot itself, so that it can name the line. We wait longer than it does.
_EXTRA_SECONDS = 5
_FAULTS = {
    "raised": "{value}",
    "slow": N_("still running after {value} seconds"),
    "no_choose": N_("it has no function choose(turn)"),
    "no_move": N_('a bot must return one of turn["moves"], not {value}'),
}


class FileBot:
    name = ""  # it does not name itself: its seat is named after its file

    def __init__(self, program: Program, sleep: Callable[[], None] | None = None) -> None:
        """With `sleep`, that is how to wait, and thinking takes no game time."""
        self.thinking = False
        self.fault: Problem | None = None
        self._program, self._sleep = program, sleep
        self._asked = self._answered = 0  # the numbers of the latest question and answer
        self._move: object = None
        self._ask({})

    @property
    def is_loading(self) -> bool:
        self._listen()
        return not (self._answered or self.fault)

    def load(self) -> Generator[int, None, None]:
        """Wait until the file has been loaded, or has failed."""
        return self._wait_for(1, LOAD_SECONDS)

    def think(self, situation: Situation) -> Thinking:
        ours = bot_for(situation.rules.game)
        offers = ours.offers(situation)
        if not offers:
            return []
        self.thinking = True
        try:
            yield from self.load()
            self._ask({"turn": turn_of(ours, situation, offers)})
            yield from self._wait_for(self._asked, MOVE_SECONDS)
        finally:
            self.thinking = False
        if isinstance(self._move, int) and 0 <= self._move < len(offers) and not self.fault:
            return [offers[self._move].move]
        self.fault = self.fault or Problem("it suggested no move")
        self.close()
        raise BotForfeit("{cause}", cause=self.fault.phrase)

    def close(self) -> None:
        self._program.close()

    def _ask(self, question: Data) -> None:
        self._asked += 1
        self._program.send(json.dumps({"number": self._asked} | question))

    def _wait_for(self, number: int, seconds: int) -> Generator[int, None, None]:
        waited = 0.0
        self._listen()
        while self._answered < number and not self.fault:
            if waited > seconds + _EXTRA_SECONDS:
                self.fault = Problem(_FAULTS["slow"], value=seconds)
            elif self._sleep:
                self._sleep()
                waited += SLEEP_SECONDS
            else:
                yield 1
                waited += 1 / SECOND
            self._listen()

    def _listen(self) -> None:
        try:
            while not self.fault and (line := self._program.receive()) is not None:
                self._answered, self._move = _read_answer(line)
        except Problem as problem:
            self.fault = problem


def _read_answer(line: str) -> tuple[int, object]:
    """Its number and its move. A fault is raised as a Problem."""
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        answer = None
    match answer:
        case {"number": int(number)}:
            return number, answer.get("move")
        case {"fault": str(kind), "words": words, "file": file, "line": at} if kind in _FAULTS:
            place = Phrase("{file}, line {line}", file=file, line=at) if at else file
            raise Problem(_FAULTS[kind], value=words).at(place)
    raise Problem("it suggested no move")
