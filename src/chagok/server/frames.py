"""WebSocket frames, as RFC 6455 has them. aiohttp does the handshake, and we do these.

This runs twice for every move, so it decides how many players a core can hold. aiohttp hands each
frame to a task through a queue, and needs another task to send one. In `benchmarks/scale.py` that
took about as long as checking the move.

    | last? kind | masked? size | more of the size, if need be | mask | data |
       1 byte        1 byte              0, 2 or 8 bytes          4 bytes, from a client only
"""

import struct
from collections.abc import Callable

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
_LAST = _MASKED = 0x80
_KINDS = CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG
_SIZE_IN_2_BYTES, _SIZE_IN_8_BYTES = 126, 127


class BadFrame(Exception):
    """The client has broken the protocol, or has sent a message that is far too large."""


def as_frame(kind: int, data: bytes) -> bytes:
    """A whole message, or a control frame, from a server."""
    size = len(data)
    if size < _SIZE_IN_2_BYTES:
        return bytes((_LAST | kind, size)) + data
    if size < 2**16:
        return struct.pack(">BBH", _LAST | kind, _SIZE_IN_2_BYTES, size) + data
    return struct.pack(">BBQ", _LAST | kind, _SIZE_IN_8_BYTES, size) + data


class FrameReader:
    """Turns a client's bytes into calls of `take`, with a kind and its data.

    A message that comes in fragments is given whole, as `BINARY`. Each fragment but the last is
    given as a `CONTINUATION` with no data, so that it can be counted.
    """

    def __init__(self, most_bytes: int, take: Callable[[int, bytes], None]) -> None:
        self._most_bytes = most_bytes
        self._take = take
        self._unread = b""
        self._fragments: bytes | None = None

    def feed(self, data: bytes) -> None:
        """Raises `BadFrame`, after which nothing more can be read."""
        if self._unread:
            data = self._unread + data
        at, length = 0, len(data)
        while at + 2 <= length:
            first, size, mask_at = data[at], data[at + 1] - _MASKED, at + 2
            if size >= _SIZE_IN_2_BYTES:
                mask_at += 2 if size == _SIZE_IN_2_BYTES else 8
                if mask_at > length:
                    break
                size = int.from_bytes(data[at + 2 : mask_at])
            if not 0 <= size <= self._most_bytes:  # it is negative if there is no mask
                raise BadFrame
            start = mask_at + 4
            if start + size > length:
                break
            at = start + size
            # As two large numbers, all the bytes are unmasked in one step.
            mask = int.from_bytes((data[mask_at:start] * (size // 4 + 1))[:size])
            payload = (int.from_bytes(data[start:at]) ^ mask).to_bytes(size)
            if first == _LAST | BINARY and self._fragments is None:  # as nearly all are
                self._take(BINARY, payload)
            else:
                self._take_unusual(first, payload)
        self._unread = data[at:]

    def _take_unusual(self, first: int, payload: bytes) -> None:
        is_last, kind = bool(first & _LAST), first & ~_LAST
        if kind not in _KINDS:  # which covers the bits that only an extension may set
            raise BadFrame
        if kind >= CLOSE:
            if not is_last or len(payload) >= _SIZE_IN_2_BYTES:
                raise BadFrame
            self._take(kind, payload)
            return
        if (kind == CONTINUATION) != (self._fragments is not None):
            raise BadFrame
        message = (self._fragments or b"") + payload
        if len(message) > self._most_bytes:
            raise BadFrame
        self._fragments = None if is_last else message
        if is_last:
            self._take(BINARY, message)
        else:
            self._take(CONTINUATION, b"")
