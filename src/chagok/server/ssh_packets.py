"""Counting an SSH client's packets, of every kind and from before it has logged in."""

import asyncio
from time import monotonic
from typing import Any

import asyncssh
from asyncssh.constants import MSG_CHANNEL_OPEN, MSG_KEXINIT, MSG_USERAUTH_REQUEST

from chagok.net.limits import MAX_BACKLOG, RateLimit
from chagok.net.reasons import Refusal
from chagok.server.listener import MeteredSocket
from chagok.server.monitoring import Monitor

# Each key is a packet or two, and so is each step of dragging a window's edge.
PACKETS_A_SECOND, PACKETS_AT_ONCE = 250, 3000
# A packet that begins a key exchange, a login or a channel counts as many. asyncssh does its
# work later, in a task, so the time for that is a guess.
DEAR_PACKETS = MSG_KEXINIT, MSG_USERAUTH_REQUEST, MSG_CHANNEL_OPEN
DEAR_PACKET_COST, DEAR_PACKET_SECONDS = 125, 0.004


class MeteredSshConnection(asyncssh.SSHServerConnection):
    """asyncssh has no setting for these limits, so two of its methods are replaced."""

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, socket: MeteredSocket, monitor: Monitor
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.socket = socket
        self.last_packet_at = monotonic()  # a well must freeze when keep-alives go unanswered
        self._monitor = monitor
        self._packet_limit = RateLimit(PACKETS_A_SECOND, PACKETS_AT_ONCE, monotonic())
        socket.transport.set_write_buffer_limits(high=MAX_BACKLOG)

    def pause_writing(self) -> None:
        """Cut off a client that asks for things, and never reads the answers."""
        self.abort()

    def _finish_recv_packet(self, pkttype: int, *args: Any, **options: Any) -> None:
        """asyncssh calls this after each packet, even one that it ignores."""
        self.last_packet_at = monotonic()
        is_dear = pkttype in DEAR_PACKETS
        if is_dear:
            self.socket.line.do(lambda: None, DEAR_PACKET_SECONDS)
        if self._packet_limit.allow(self.last_packet_at, DEAR_PACKET_COST if is_dear else 1):
            super()._finish_recv_packet(pkttype, *args, **options)
        elif not self.socket.transport.is_closing():
            refusal = Refusal("too_many", PACKETS_A_SECOND)
            self._monitor.record_refusal(refusal, self.socket.address)
            self.disconnect(asyncssh.DISC_BY_APPLICATION, str(refusal))
