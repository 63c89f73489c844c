"""Inputs as bytes.

Each input is a number, which holds both the ticks since the input before and the seat, and then
a code. For a key, that is all: two bytes as a rule. Other kinds of input add their values.

Tenths of a tick have codes of their own, which are used only when there are tenths to tell. So
inputs in whole ticks can always be read by the first release, which knows no tenths.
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
    in_whole_ticks,
)
from chagok.core.ticks import MINUTE, TENTHS
from chagok.replay.numbers import read_number, write_number

# Codes from 0 are keys. Other kinds of input count down from 255.
HANDLING, ATTACK, EDIT, FREEZE, FINE_HANDLING = 255, 254, 253, 252, 251
TENTH = 240  # plus 1 to 9. The code of the key that came at that tenth follows
_CODES = {Attack: ATTACK, Freeze: FREEZE}
_IN_TENTHS = ("das", "arr", "das_cut")
BUTTON_INPUTS = [ButtonInput(button, stroke) for button in Button for stroke in Stroke]  # by code


def write_inputs(inputs: Iterable[tuple[int, int, Input]], since: int, seats: int) -> bytes:
    """Each input comes after its tick and its seat. `since` is the tick to count from."""
    out = bytearray()
    for tick, seat, given in inputs:
        write_number(out, (tick - since) * seats + seat)
        since = tick
        if isinstance(given, ButtonInput):
            if given.tenth:
                out.append(TENTH + given.tenth)
            out.append(given.button * len(Stroke) + given.stroke)
        elif isinstance(given, Handling):
            _write_handling(out, given)
        elif isinstance(given, Edit):
            out.append(EDIT)
            out += "/".join([given.queue, given.hold, *given.rows]).encode() + b"\0"
        elif isinstance(given, Attack | Freeze):
            out.append(_CODES[type(given)])
            for value in given:
                write_number(out, int(value))
        else:
            from chagok.replay.steps import write_step  # only an imported game has any

            write_step(out, given)
    return bytes(out)


def _write_handling(out: bytearray, handling: Handling) -> None:
    whole = handling == in_whole_ticks(handling)
    out.append(HANDLING if whole else FINE_HANDLING)
    for name, value in handling._asdict().items():
        write_number(out, value // TENTHS if whole and name in _IN_TENTHS else int(value))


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
    if TENTH < code < TENTH + TENTHS:
        key = next(stream, len(BUTTON_INPUTS))
        if key < len(BUTTON_INPUTS):
            button, stroke, _ = BUTTON_INPUTS[key]
            return ButtonInput(button, stroke, code - TENTH)
    if code == HANDLING:
        return _read_handling(stream, fine=False)
    if code == FINE_HANDLING:
        handling = _read_handling(stream, fine=True)
        if handling != in_whole_ticks(handling):  # or it should have had the other code
            return handling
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
    from chagok.replay.steps import read_step  # only an imported game has any

    return read_step(stream, code)


def _read_handling(stream: Iterator[int], fine: bool) -> Handling:
    values: dict[str, float] = {name: read_number(stream) for name in Handling._fields}
    if fine:
        values |= {name: values[name] / TENTHS for name in _IN_TENTHS}
    return schema.read(values | {"buffer": bool(values["buffer"])}, Handling(), "handling")
