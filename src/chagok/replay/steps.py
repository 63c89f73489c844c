"""An imported game's steps as bytes: a code, and then each field in turn.

A number is written as everywhere in a replay. Text and bytes come after their length.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from chagok.core.problem import Problem
from chagok.core.steps import Coming, HoldPiece, LockPiece, PieceAt, Step, Stop, TakeOver
from chagok.replay.numbers import read_number, write_number

STEPS: dict[int, type[Step]] = {
    230: Coming,
    231: PieceAt,
    232: HoldPiece,
    233: LockPiece,
    234: Stop,
    235: TakeOver,
}
MAX_LENGTH = 255
_CODES = {kind: code for code, kind in STEPS.items()}


def write_step(out: bytearray, step: Step) -> None:
    out.append(_CODES[type(step)])
    for value in step:
        if isinstance(value, int):
            write_number(out, value)
        else:
            write_number(out, len(value))
            out += value.encode() if isinstance(value, str) else value


def read_step(stream: Iterator[int], code: int) -> Step:
    """The well checks that the step makes sense."""
    if code not in STEPS:
        raise Problem("it holds an input that no game can have")
    values: list[Any] = []
    for kind in STEPS[code].__annotations__.values():
        number = read_number(stream)
        if kind is int:
            values.append(number)
            continue
        data = bytes(islice(stream, min(number, MAX_LENGTH)))
        if len(data) != number:
            raise Problem("it holds an input that no game can have")
        values.append(data if kind is bytes else data.decode("ascii", "replace"))
    return STEPS[code](*values)
