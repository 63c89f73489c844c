"""What passes between a server and a child process, over the child's standard input and output.

That one pipe carries several things at once: the child's links to rooms and, for an SSH visitor,
their keys and their screen.

                   server process                          child process
               +--------------------+                  +-------------------+
    ssh <----->| SSH session <------|-- TERMINAL ------|-> RemoteConsole   |
               |                    |                  |        |          |
               |                    |   OPEN, MESSAGE, |     the game      |
               |                    |   CLOSE          |        |          |
               | rooms <------------|------------------|-> PipeLink        |
               +--------------------+                  +-------------------+

So the bytes are cut into packets, and each begins with a header that says what it is:

    | kind: 1 byte | number: 4 bytes | size: 4 bytes | data: `size` bytes |
"""

import struct
from enum import IntEnum
from typing import NamedTuple

HEADER = struct.Struct(">BII")
_SIZE_BASE = 1 << 16


class PacketKind(IntEnum):
    """What a packet means, and so what its number and data are."""

    # The number of these three says which link they are about.
    OPEN = 0  # the child opens a link
    MESSAGE = 1  # the data is one message, going either way
    CLOSE = 2  # either end closes a link

    TERMINAL = 3  # the data is keys for the child, or screen output from it
    RESIZE = 4  # the number is the terminal's new size, from `size_to_number`
    BEHIND = 5  # the number is 1 when the terminal cannot take more output, and 0 when it can again
    RECONNECTED = 6  # the visitor is back on a new terminal, so the screen must be drawn afresh
    # The child sends 1 to ask for a worker slot, or 0 to give it up. The server answers with 1 if
    # the child now has one, and otherwise 0.
    WORKER_SLOT = 7
    QUIT = 8  # the child must save its game and exit
    WARNING = 9  # the data is a `Refused` message, to show to the visitor


class Packet(NamedTuple):
    """One thing that the server says to a child, or a child to the server."""

    kind: PacketKind
    number: int = 0
    data: bytes = b""

    def to_bytes(self) -> bytes:
        """The header, and then the data."""
        return HEADER.pack(self.kind, self.number, len(self.data)) + self.data


def size_to_number(columns: int, rows: int) -> int:
    """A terminal's size, as the number of a `RESIZE` packet."""
    return columns * _SIZE_BASE + rows


def number_to_size(number: int) -> tuple[int, int]:
    """The columns and rows that a `RESIZE` packet gives."""
    return divmod(number, _SIZE_BASE)
