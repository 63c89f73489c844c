"""`chagok bot blocks --tbp`: our bot, serving another game on standard input and output."""

import io
import sys
from typing import cast

from chagok.bots.tbp.messages import RULES
from chagok.bots.tbp.server import Server
from chagok.cli.common import complain
from chagok.cli.engine import engine_for
from chagok.cli.jsonl import read_lines, within_limit
from chagok.core.problem import Problem, Translate
from chagok.core.slices import finish
from chagok.core.ticks import NEVER
from chagok.match.setup import ENGINE_LEVEL


def serve(level: int, say: Translate) -> int:
    """Answer messages until told to quit, and give the exit status.

    The protocol has no answer for a bad message, so that is reported on standard error.
    """
    with engine_for([RULES] if level == ENGINE_LEVEL else [], say) as engine:
        if not engine:
            return _answer(Server(level), say)
        return _answer(Server(level, lambda situation: finish(engine.rank(situation, NEVER))), say)


def _answer(server: Server, say: Translate) -> int:
    status = 0
    print(server.greeting(), flush=True)
    for number, line in enumerate(read_lines(cast(io.BufferedIOBase, sys.stdin.buffer)), 1):
        try:
            text = within_limit(line)
            if text.strip() and (answer := server.answer(text)):
                print(answer, flush=True)
        except Problem as problem:
            complain(Problem("line {line}: {cause}", line=number, cause=problem.phrase), say)
            status = 2
        if server.done:
            break
    return status
