"""Turning messages into bytes, and bytes back into checked messages.

`Moves` and `Ping` are sent many times a second, so they are packed tightly, as a code and some
numbers. Every other message is a JSON object with a `type`. The first byte tells them apart:

    01 00 01 ac 02 02 00 03 0b                   Moves(0, 1, 300, 2, 0, inputs=03 0b)
    {"type":"verdict","round":0,"winners":[1]}   Verdict(0, (1,))
"""

import json
from collections.abc import Iterator
from typing import Any

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.rules import FIRST_REVISION
from chagok.core.text import parse_json
from chagok.net import messages, queue_messages, run_messages
from chagok.net.messages import (
    MAX_NUMBER,
    MAX_ROUNDS,
    PROTOCOL,
    Message,
    Moves,
    OpenRecord,
    Ping,
    Refused,
)
from chagok.net.older_text import older_message, older_text
from chagok.net.reasons import Refusal
from chagok.replay.numbers import read_number, write_number

MOVES_CODE = 1
PING_CODE = 2
_MOST_SHIFT = 63  # a number has at most ten bytes, as in `read_number`
MAX_PING, MAX_PING_ANSWER = 1024, 11  # bytes; an answer is only the code and a stamp

# Each JSON `type`, and that message with all of its defaults.
TO_SERVER: dict[str, Message] = {
    "hello": messages.Hello(newest=FIRST_REVISION, rule_files=1),  # older releases send neither
    "choose": messages.Choose(),
    "rename": messages.Rename(),
    "arrange": messages.RoomOptions(),
    "add_bot": messages.AddBot(),
    "remove": messages.Remove(),
    "hand_over": messages.HandOver(),
    "handicap": messages.Handicap(),
    "say": messages.Say(),
    "mute": messages.Mute(),
    "here": messages.Here(),
    "leave": messages.Leave(),
    "open_event": queue_messages.OpenEvent(),
    "show_board": run_messages.ShowBoard(),
    "start_run": run_messages.StartRun(),
    "end_run": run_messages.EndRun(),
    "run_part": run_messages.RunPart(),
    "send_run": run_messages.SendRun(),
}
FROM_SERVER: dict[str, Message] = {
    "welcome": messages.Welcome(),
    "elsewhere": messages.Elsewhere(),
    "room": messages.RoomView(),
    "rooms": messages.Rooms(),
    "said": messages.Said(),
    "chat": messages.Chat(),
    "start": messages.Start(),
    "go": messages.Go(),
    "attack": messages.IssuedAttack(),
    "aim": messages.Aim(),
    "verdict": messages.Verdict(),
    "forfeit": messages.Forfeit(),
    "kept": messages.Kept(),
    "waiting": queue_messages.Waiting(),
    "paired": queue_messages.Paired(),
    "events": queue_messages.EventList(),
    "event": queue_messages.EventView(),
    "own_row": queue_messages.EventRow(),
    "event_opened": queue_messages.EventOpened(),
    "boards_open": run_messages.BoardsOpen(),
    "board": run_messages.BoardView(),
    "run_ticket": run_messages.RunTicket(),
    "run_receipt": run_messages.RunReceipt(),
    "run_result": run_messages.RunResult(),
    "refused": messages.Refused(),
}
_NAMING = messages.Hello, messages.Rename  # in which a client gives its name
_TYPE_NAMES = {type(defaults): name for name, defaults in (TO_SERVER | FROM_SERVER).items()}


def encode(message: Message) -> bytes:
    """The bytes to send for a message."""
    if type(message) is Moves:
        header = _pack(
            MOVES_CODE, message.round, message.seat, message.tick, message.offset, message.check
        )
        return header + message.inputs
    if type(message) is Ping:
        delays = [number for pair in message.delays for number in pair]
        return _pack(PING_CODE, message.stamp, *delays)
    table = {"type": _TYPE_NAMES[type(message)]} | schema.write(message)
    if isinstance(message, _NAMING) and older_text(message.name) != message.name:
        # A server of the first release would refuse this name, but it ignores an unknown key.
        table |= {"name": older_text(message.name), "full_name": message.name}
    return json.dumps(table, separators=(",", ":")).encode()


def encode_refusal(refusal: Refusal, final: bool = True) -> bytes:
    """The bytes of a `Refused` message. `final` says that the connection is being closed."""
    # It may quote the client's own text, before we know which release they have.
    return older_message(encode(Refused(refusal.reason, refusal.value, str(refusal), final)))


def _pack(*numbers: int) -> bytes:
    packed = bytearray()
    for number in numbers:
        write_number(packed, number)
    return bytes(packed)


def decode(data: bytes, known: dict[str, Message]) -> Message:
    """Read a message, or raise a `Problem`. `known` is `TO_SERVER` or `FROM_SERVER`.

    A JSON message whose type is not in `known` gives None.
    """
    code = data[0] if data else 0
    if code == MOVES_CODE:
        return _decode_moves(data)
    if code == PING_CODE:
        longest = MAX_PING_ANSWER if known is TO_SERVER else MAX_PING
        if len(data) > longest:  # it would be slow to decode
            raise Refusal("too_large", longest)
        return _decode_ping(iter(data[1:]))
    return _decode_json(data, known)


def _decode_moves(data: bytes) -> Moves:
    """A server does little else, so this reads its five numbers without calling `read_number`."""
    numbers, number, shift, at = [], 0, 0, 1
    for byte in data[1:]:
        at += 1
        if byte > 127:
            number |= (byte & 127) << shift
            shift += 7
            if shift > _MOST_SHIFT:
                break
            continue
        numbers.append(number | byte << shift)
        if len(numbers) == 5:
            round, seat, tick, offset, check = numbers
            if round > MAX_ROUNDS or tick > MAX_NUMBER:
                break
            return Moves(round, seat, tick, offset, check, data[at:])
        number = shift = 0
    raise Problem("a number in it is malformed")


def _decode_ping(stream: Iterator[int]) -> Ping:
    stamp = read_number(stream)
    numbers = [read_number(stream, first_byte) for first_byte in stream]
    members, delays = numbers[0::2], numbers[1::2]
    return Ping(stamp, tuple(zip(members, delays, strict=False)))


def _decode_json(data: bytes, known: dict[str, Message]) -> Message:
    table = parse_json(data)
    if not isinstance(table, dict) or not isinstance(table.get("type"), str):
        raise Problem("missing").at("type")
    if table["type"] == "hello":
        _check_version(table)
    if table["type"] not in known:
        return None
    if isinstance(known[table["type"]], _NAMING) and "full_name" in table:
        table["name"] = table["full_name"]
    return OpenRecord(known[table["type"]]).read(table, "")


def _check_version(hello: dict[str, Any]) -> None:
    """This comes before the other keys are read, since another version may use them differently."""
    if hello.get("protocol") != PROTOCOL or hello.get("revision") != FIRST_REVISION:
        raise Refusal("version", f"protocol {PROTOCOL}, rules {FIRST_REVISION}")
