"""Events as bytes: the ticks since the event before, the seat, a code, and any values."""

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

# Codes from 0 are keys. Other kinds of event count down from 255.
HANDLING, ATTACK, EDIT, FREEZE = 255, 254, 253, 252
_CODES = {Handling: HANDLING, Attack: ATTACK, Freeze: FREEZE}
BUTTON_INPUTS = [ButtonInput(button, stroke) for button in Button for stroke in Stroke]


def write_number(out: bytearray, number: int) -> None:
    """Seven bits a byte, lowest first; the top bit says that more follow."""
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)


def read_number(data: Iterator[int], first: int | None = None) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = next(data, None) if shift or first is None else first
        if byte is None:
            break
        number |= (byte & 127) << shift
        if byte < 128:
            return number
    raise Problem("a number in it is malformed")


def write_inputs(events: Iterable[tuple[int, int, Input]], since: int, seats: int) -> bytes:
    """Each event comes with its tick and its seat."""
    out = bytearray()
    for tick, seat, event in events:
        write_number(out, (tick - since) * seats + seat)
        since = tick
        if isinstance(event, ButtonInput):
            out.append(event.button * 3 + event.stroke)
        elif isinstance(event, Edit):
            out.append(EDIT)
            out += "/".join([event.queue, event.hold, *event.rows]).encode() + b"\0"
        else:
            out.append(_CODES[type(event)])
            for value in event:
                write_number(out, int(value))
    return bytes(out)


def read_inputs(data: bytes, seats: int) -> Iterator[tuple[int, int, Input]]:
    """Each event, after the ticks to wait for it and its seat."""
    stream = iter(data)
    for first in stream:
        wait, seat = divmod(first if first < 128 else read_number(stream, first), seats)
        code = next(stream, len(BUTTON_INPUTS))
        yield (
            wait,
            seat,
            BUTTON_INPUTS[code] if code < len(BUTTON_INPUTS) else _take_other(stream, code, seats),
        )


def _take_other(stream: Iterator[int], code: int, seats: int) -> Input:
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
            return Edit(tuple(parts[2:]), *parts[:2])  # the match checks it against its rules
    raise Problem("it holds an event that no game can have")
