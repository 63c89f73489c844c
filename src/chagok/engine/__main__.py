"""The engine's process. It answers the lines of `chagok.bots.engine.messages` until they end."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TextIO

from chagok.bots.engine import messages
from chagok.bots.engine.messages import Answer, Compare, Compiling, Prepare, Rank
from chagok.engine.compiled import reporting_progress
from chagok.engine.games import thinker_for
from chagok.engine.thinker import Map, Thinker

NICENESS = 5  # so that the player's own keys never wait for it


class Worker:
    def __init__(self, output: TextIO, spread: Map) -> None:
        self._output, self._spread = output, spread
        self._thinkers: dict[str, Thinker] = {}

    def answer(self, line: str) -> None:
        number, question = messages.read(line)
        self._send(Answer(number, self._think(question)))

    def _think(self, question: Prepare | Rank | Compare) -> Any:
        if isinstance(question, Prepare):
            return self._prepare(question.games)
        thinker = self._thinkers[question.situation.rules.game]
        return thinker.rank(*question) if isinstance(question, Rank) else thinker.compare(*question)

    def _prepare(self, games: tuple[str, ...]) -> None:
        self._thinkers = {game: thinker_for(game, self._spread) for game in games}
        with reporting_progress(lambda per_cent: self._send(Compiling(per_cent))):
            for thinker in self._thinkers.values():
                thinker.lines(thinker.example(), thinker.glance)

    def _send(self, message: Answer | Compiling) -> None:
        print(messages.write(message), file=self._output, flush=True)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Numba prints if it is told to by its own settings, and that must not get among the answers.
    answers, sys.stdout = sys.stdout, sys.stderr
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        worker = Worker(answers, pool.map)
        for request in sys.stdin:
            worker.answer(request)
