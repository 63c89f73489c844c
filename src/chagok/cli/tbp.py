"""`chagok bot blocks --tbp`."""

import io
import sys
from typing import cast

from chagok.bots.tbp.server import Server
from chagok.cli.common import complain
from chagok.cli.jsonl import read_lines, within_limit
from chagok.core.problem import Problem, Translate


def serve(level: int, say: Translate) -> int:
    """The protocol has no answer for a bad message, so that goes to stderr and the rest go on."""
    server, status = Server(level), 0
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
