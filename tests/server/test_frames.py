"""Our WebSocket frames, beside those of the `websockets` library."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from chagok.server.frames import BINARY, CONTINUATION, PING, BadFrame, FrameReader, as_frame

MOST = 70_000
MESSAGES = st.binary(max_size=300) | st.sampled_from([125, 126, 2**16 - 1, 2**16]).map(bytes)


def from_client(kind, data, last=True, mask=True):
    frame = Frame(kind, data, last)
    frame.check = lambda: None
    return frame.serialize(mask=mask)


def read(data, piece=1024, most=MOST):
    taken = []
    reader = FrameReader(most, lambda *frame: taken.append(frame))
    for at in range(0, len(data), piece):
        reader.feed(data[at : at + piece])
    return taken


@given(MESSAGES)
def test_a_frame_is_written_as_the_library_writes_it(data):
    assert as_frame(BINARY, data) == Frame(Opcode.BINARY, data).serialize(mask=False)


@given(st.lists(MESSAGES, max_size=4), st.sampled_from([1, 3, 7, 1024]))
def test_messages_are_read_however_their_bytes_arrive(messages, piece):
    data = b"".join(from_client(Opcode.BINARY, message) for message in messages)
    piece = piece if len(data) < 2000 else 1000 + piece
    assert read(data, piece) == [(BINARY, message) for message in messages]


def test_fragments_are_joined_round_a_ping():
    data = from_client(Opcode.TEXT, b"one ", last=False) + from_client(Opcode.PING, b"?")
    data += from_client(Opcode.CONT, b"two")
    assert read(data) == [(CONTINUATION, b""), (PING, b"?"), (BINARY, b"one two")]


@pytest.mark.parametrize(
    "data",
    [
        from_client(Opcode.BINARY, b"a", mask=False),
        from_client(Opcode.CONT, b"a"),
        from_client(Opcode.BINARY, b"a", last=False) + from_client(Opcode.BINARY, b"b"),
        from_client(Opcode.PING, b"", last=False),
        from_client(Opcode.PING, bytes(126)),
        from_client(Opcode.BINARY, bytes(201))[:8],
        from_client(Opcode.BINARY, bytes(150), last=False) + from_client(Opcode.CONT, bytes(51)),
        b"\xc2\x80" + bytes(4),
        b"\x83\x80" + bytes(4),
    ],
    ids=range(9),
)
def test_what_breaks_the_protocol_or_the_limit(data):
    with pytest.raises(BadFrame):
        read(data, most=200)


@given(st.binary(max_size=60), st.integers(1, 9))
def test_any_bytes_give_frames_or_a_bad_frame(data, piece):
    with contextlib.suppress(BadFrame):
        assert sum(len(payload) for _, payload in read(data, piece)) <= len(data)
