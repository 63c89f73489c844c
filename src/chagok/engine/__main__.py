"""The engine's process. It answers the lines of `chagok.bots.engine.messages` until they end."""

import os
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from typing import TextIO

from chagok.bots.engine import messages
from chagok.bots.engine.messages import Answer, Compare, Compiling, Prepare, Rank
from chagok.engine.compiled import reporting_progress
from chagok.engine.games import thinker_for
from chagok.engine.thinker import Thinker

NICENESS = 5  # so that the player's own keys never wait for it
# How long a thread that comes back from compiled code may wait for its turn at Python. The usual
# 5 ms is longer than most of its work.
THREAD_TURN_SECONDS = 0.0001


class Worker:
    def __init__(self, output: TextIO, pool: ThreadPoolExecutor) -> None:
        self._output, self._pool, self._writing = output, pool, threading.Lock()
        # A move is wanted at once, so all the cores work on it. A review asks about many moves at
        # a time, so each core takes one.
        self._players: dict[str, Thinker] = {}
        self._reviewers: dict[str, Thinker] = {}

    def answer(self, line: str) -> None:
        number, question = messages.read(line)
        if isinstance(question, Prepare):
            self._prepare(question.games)
            self._send(Answer(number, None))
        elif isinstance(question, Rank):
            self._send(Answer(number, self._players[question.situation.rules.game].rank(*question)))
        else:
            self._pool.submit(self._compare, number, question)

    def _prepare(self, games: tuple[str, ...]) -> None:
        self._players = {game: thinker_for(game, self._pool.map) for game in games}
        self._reviewers = {game: thinker_for(game) for game in games}
        with reporting_progress(lambda per_cent: self._send(Compiling(per_cent))):
            for thinker in self._reviewers.values():
                thinker.lines(thinker.example(), thinker.glance)

    def _compare(self, number: int, question: Compare) -> None:
        try:
            found = self._reviewers[question.situation.rules.game].compare(*question)
        except Exception:  # a pool would keep it quiet, and the game would wait for ever
            traceback.print_exc()
            os._exit(1)
        self._send(Answer(number, found))

    def _send(self, message: Answer | Compiling) -> None:
        with self._writing:
            print(messages.write(message), file=self._output, flush=True)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    # Numba prints if it is told to by its own settings, and that must not get among the answers.
    answers, sys.stdout = sys.stdout, sys.stderr
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        worker = Worker(answers, pool)
        for request in sys.stdin:
            worker.answer(request)
        pool.shutdown(cancel_futures=True)
