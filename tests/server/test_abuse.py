"""Misbehaving clients of a real server. `benchmarks/abuse.py` measures how they delay others."""

import asyncio
import contextlib
import socket
import time

import asyncssh
import pytest
from websockets.exceptions import ConnectionClosed

from chagok.net.encoding import encode
from chagok.net.messages import AddBot, Hello
from chagok.server import listener, ssh_packets

from helpers.server import PATIENCE, answer, eventually, greet


def socket_from(server, address):
    """The server must trust us as a proxy."""
    return server.socket(additional_headers={"X-Forwarded-For": address})


def test_each_address_gets_a_share_of_the_workers(serve):
    server = serve("--trusted-proxy", "127.0.0.1", workers=4)
    with contextlib.ExitStack() as stack:

        def refusal_after_adding_bots(address):
            host = stack.enter_context(socket_from(server, address))
            assert greet(host, Hello("create")) == "welcome"
            for _ in range(3):
                host.send(encode(AddBot()))
            while (reason := answer(host)) == "room":
                pass
            return reason, server.metric("workers")

        assert [refusal_after_adding_bots(f"192.0.2.{n}") for n in (1, 1, 2, 3)] == [
            ("worker_share", 2),
            ("worker_share", 2),
            ("worker_share", 3),
            ("workers", 4),
        ]


def test_limits_on_requests_and_bots_are_for_each_address(serve):
    server = serve("--trusted-proxy", "127.0.0.1", requests=8, bots=0)
    assert [server.get("healthz")[0] for _ in range(9)] == [200] * 8 + [429]
    with socket_from(server, "192.0.2.1") as host:
        assert greet(host, Hello("create")) == "welcome"
        host.send(encode(AddBot()))
        assert "bots" in (answer(host) for _ in range(3))
        assert host.ping().wait(5)


def test_frames_that_are_no_message_are_limited_too(serve):
    server = serve()
    with server.socket() as pinger, pytest.raises(ConnectionClosed):
        assert greet(pinger) == "rooms"
        while True:
            pinger.ping()

    # Nor do the parts of a message that never ends reach a room's limit on messages.
    with server.socket() as endless, pytest.raises(ConnectionClosed):
        endless.socket.sendall(b"\x02\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 2000)
        endless.recv(timeout=PATIENCE)


def test_bytes_that_nobody_asked_for_are_read_slowly(serve):
    server = serve()
    with socket.create_connection(("127.0.0.1", server.port), timeout=1) as slow:
        before, began = server.metric("received_bytes_total"), time.monotonic()
        head = b"POST /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 3000000\r\n\r\n"
        with contextlib.suppress(TimeoutError):
            slow.sendall(head + bytes(3_000_000))
        eventually(lambda: server.metric("received_bytes_total") > before + listener.BYTES_AT_ONCE)
        time.sleep(0.3)
        read = server.metric("received_bytes_total") - before
        allowed = listener.BYTES_AT_ONCE + listener.BYTES_A_SECOND * (time.monotonic() - began)
        assert read < 1.1 * allowed


def test_ssh_packets_are_counted_before_and_after_login_and_a_club_gets_in(serve):
    server = serve("--ssh-port", 0)
    port, too_many = int(server.ssh_port), 'refusals_total{reason="too_many"}'
    ignored = b"\0\0\0\x0c\x06\x02" + bytes(10)
    with socket.create_connection(("127.0.0.1", port)) as early:
        early.sendall(b"SSH-2.0-x\r\n" + ignored * 2 * ssh_packets.PACKETS_AT_ONCE)
        eventually(lambda: server.metric(too_many) == 1)

    async def log_in_and_flood():
        options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        logins = [
            asyncssh.connect("127.0.0.1", port, username="guest", **options) for _ in range(30)
        ]
        flooder, opener, *others = await asyncio.gather(*logins)
        for _ in range(2 * ssh_packets.PACKETS_AT_ONCE):
            flooder.send_debug("")
        for _ in range(50):
            with contextlib.suppress(asyncssh.Error):
                await opener.open_connection("127.0.0.1", port)
        await asyncio.wait_for(asyncio.gather(flooder.wait_closed(), opener.wait_closed()), 20)
        assert not any(other.is_closed() for other in others)
        for other in others:
            other.abort()

    asyncio.run(log_in_and_flood())
    assert server.metric(too_many) == 3
