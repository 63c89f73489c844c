"""Inputs as bytes.

Each input is a number, which holds both the ticks since the input before and the seat, and then
a code. For a key, that is all: two bytes as a rule. Other kinds of input add their values.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from chagok.core import schema
from chagok.core.inputs import (
    MAX_ATTACK,
    Attack,
    Button,
    ButtonInput,
    Edit,
    Freeze,
    Handling,
    Input,
    Stroke,
)
from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE

# Codes from 0 are keys. Other kinds of input count down from 255.
HANDLING, ATTACK, EDIT, FREEZE = 255, 254, 253, 252
_CODES = {Handling: HANDLING, Attack: ATTACK, Freeze: FREEZE}
BUTTON_INPUTS = [ButtonInput(button, stroke) for button in Button for stroke in Stroke]  # by code


def write_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, the lowest first. The top bit of a byte says that more follow."""
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)


def read_number(data: Iterator[int], first: int | None = None) -> int:
    """The reverse of `write_number`. `first` is its first byte, if that has been taken already."""
    number = 0
    for shift in range(0, 70, 7):
        byte = next(data, None) if shift or first is None else first
        if byte is None:
            break
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise Problem("a number in it is malformed")


def write_inputs(inputs: Iterable[tuple[int, int, Input]], since: int, seats: int) -> bytes:
    """Each input comes after its tick and its seat. `since` is the tick to count from."""
    out = bytearray()
    for tick, seat, given in inputs:
        write_number(out, (tick - since) * seats + seat)
        since = tick
        if isinstance(given, ButtonInput):
            out.append(given.button * len(Stroke) + given.stroke)
        elif isinstance(given, Edit):
            out.append(EDIT)
            out += "/".join([given.queue, given.hold, *given.rows]).encode() + b"\0"
        else:
            out.append(_CODES[type(given)])
            for value in given:
                write_number(out, int(value))
    return bytes(out)


def read_inputs(data: bytes, seats: int) -> Iterator[tuple[int, int, Input]]:
    """For each input: the ticks to wait for it, its seat, and the input itself."""
    stream, key_codes = iter(data), len(BUTTON_INPUTS)
    for first in stream:
        wait, seat = divmod(first if first < 128 else read_number(stream, first), seats)
        code = next(stream, key_codes)
        if code < key_codes:
            yield wait, seat, BUTTON_INPUTS[code]
        else:
            yield wait, seat, _read_other(stream, code, seats)


def _read_other(stream: Iterator[int], code: int, seats: int) -> Input:
    if code == HANDLING:
        values: dict[str, int] = {name: read_number(stream) for name in Handling._fields}
        return schema.read(values | {"buffer": bool(values["buffer"])}, Handling(), "handling")
    if code == ATTACK:
        amount, final, sender = (read_number(stream) for _ in Attack._fields)
        if amount <= MAX_ATTACK and sender < seats:
            return Attack(amount, bool(final), sender)
    if code == FREEZE and (ticks := read_number(stream)) <= MINUTE:
        return Freeze(ticks)
    if code == EDIT:
        parts = bytes(takewhile(bool, stream)).decode("ascii", "replace").split("/")
        if len(parts) >= 2:
            queue, hold, *rows = parts
            return Edit(tuple(rows), queue, hold)  # the match checks it against its rules
    raise Problem("it holds an input that no game can have")
