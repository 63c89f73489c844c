"""A child process's end of the pipe to its server."""

import contextlib
import os
import threading
from collections.abc import Callable

from chagok.core.problem import MachineProblem
from chagok.hosts.worker.packets import HEADER, Packet, PacketKind
from chagok.net.link import QueuedLink

_STDIN, _STDOUT = 0, 1


class ServerPipe:
    """Writes packets to standard output, and reads them from standard input on a thread.

    A packet for a link is put on that link, and then `wake` is called. Any other is given to
    `on_packet`. Both are called on the reading thread.
    """

    def __init__(self, on_packet: Callable[[Packet], None], wake: Callable[[], None]) -> None:
        self._on_packet = on_packet
        self._wake = wake
        self._links: dict[int, PipeLink] = {}
        self._links_opened = 0
        threading.Thread(target=self._read_packets, name="pipe", daemon=True).start()

    def send(self, packet: Packet) -> None:
        """Write a packet to the server."""
        unsent = packet.to_bytes()
        with contextlib.suppress(OSError):  # the server has gone, which the reader will notice
            while unsent:
                written = os.write(_STDOUT, unsent)
                unsent = unsent[written:]

    def connect(self, url: str) -> "PipeLink":
        """Open a link. The URL is ignored, because a child can reach only its own server."""
        self._links_opened += 1
        number = self._links_opened
        link = PipeLink(self, number, self._wake)
        self._links[number] = link
        self.send(Packet(PacketKind.OPEN, number))
        return link

    def _read_packets(self) -> None:
        with open(_STDIN, "rb", closefd=False) as source:
            while True:
                header = source.read(HEADER.size)
                if len(header) < HEADER.size:
                    break  # the server has gone
                kind, number, size = HEADER.unpack(header)
                self._deliver(Packet(PacketKind(kind), number, source.read(size)))
        self._on_packet(Packet(PacketKind.QUIT))

    def _deliver(self, packet: Packet) -> None:
        if packet.kind is PacketKind.MESSAGE:
            if link := self._links.get(packet.number):
                link.put(packet.data)
        elif packet.kind is PacketKind.CLOSE:
            if link := self._links.pop(packet.number, None):
                link.fail(MachineProblem("the server closed the connection"))
        else:
            self._on_packet(packet)


class PipeLink(QueuedLink):
    """A `Link` whose messages travel as packets on the pipe."""

    def __init__(self, pipe: ServerPipe, number: int, wake: Callable[[], None]) -> None:
        super().__init__(wake)
        self._pipe = pipe
        self._number = number

    def send(self, message: bytes) -> None:
        self._pipe.send(Packet(PacketKind.MESSAGE, self._number, message))

    def close(self) -> None:
        self._pipe.send(Packet(PacketKind.CLOSE, self._number))
