"""Starting a server, and stopping it."""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import ssl
import sys
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from chagok.core.problem import MachineProblem, Problem
from chagok.net.client_address import Network
from chagok.net.limits import Limits
from chagok.server.node import Node, until
from chagok.server.page import Page
from chagok.server.web import Web
from chagok.storage.files import read_bytes

log = logging.getLogger("chagok")
RESULT_SECONDS = 8.0


class Plan(NamedTuple):
    host: str
    port: int
    ssh_port: int | None
    redis: str | None
    proxies: tuple[Network, ...]
    certificate: str | None
    key: str | None
    site: str | None  # the address that players use, if it is not the one that we listen on
    folder: str
    limits: Limits
    runtime: str | None  # a copy of Pyodide
    until_eof: bool


def serve(plan: Plan) -> int:
    """Gives the exit status."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    _allow_many_files()
    return asyncio.run(_serve(plan))


async def _serve(plan: Plan) -> int:
    node, signals = Node(plan.limits), list[int]()
    web, tls = Web(node, plan.proxies), _tls(plan)
    Page(plan.runtime).add_to(web.app)
    _catch(signals, plan.until_eof)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(web.close)
        stack.push_async_callback(node.close)
        await node.start(plan.redis)
        with _listening(plan.host, plan.port):
            port = await web.start(plan.host, plan.port, tls)
        site = plan.site or f"http{'s' * bool(tls)}://{_name_for(plan.host)}:{port}/"
        if plan.ssh_port is not None:
            from chagok.server import ssh

            with _listening(plan.host, plan.ssh_port):
                door = await ssh.listen(node, plan.host, plan.ssh_port, plan.folder, site)
            stack.callback(door.close)
        log.info("process %s is listening on %s port %d", node.name, plan.host, port)
        print(site, flush=True)

        while not signals:
            await asyncio.sleep(0.1)
        node.stopping = True
        if signals == [signal.SIGTERM]:
            log.info("draining: no new rooms, and matches may finish")
            await _drain(node, lambda: len(signals) > 1)
        log.info("stopping")
    return 130 if signal.SIGINT in signals else 0


async def _drain(node: Node, hurried: Callable[[], bool]) -> None:
    played = any(room.playing for room in node.room_manager.rooms.values())
    await until(lambda: hurried() or not node.busy, node.limits.drain)
    # An SSH player's screen goes with the server, so they get a moment to read the result.
    await until(lambda: hurried() or not (played and node.workers.visitors), RESULT_SECONDS)


def _catch(signals: list[int], until_eof: bool) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda number, _: signals.append(number))

    def await_eof() -> None:
        while os.read(0, 1024):
            pass
        signals.append(0)

    if until_eof:
        threading.Thread(target=await_eof, daemon=True).start()


@contextlib.contextmanager
def _listening(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        reason = os.strerror(number) if number > 0 else getattr(error, "strerror", None) or error
        raise MachineProblem("cannot listen: {reason}", reason=reason).at(
            f"{host}:{port}"
        ) from None


def _tls(plan: Plan) -> ssl.SSLContext | None:
    if plan.certificate is None:
        return None
    for path in plan.certificate, plan.key or plan.certificate:
        read_bytes(path, 0)  # which names a file that is missing
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(plan.certificate, plan.key, password="")
    except ssl.SSLError:
        problem = Problem("not a certificate and its key, in PEM with no passphrase")
        raise problem.at(plan.certificate) from None
    return context


def _name_for(host: str) -> str:
    """To listen everywhere is to be found at this machine's address on its network."""
    if host not in ("0.0.0.0", "::"):
        return f"[{host}]" if ":" in host else host
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        if host == "0.0.0.0":
            probe.connect(("192.0.2.1", 9))  # only looks up a route; nothing is sent
            return str(probe.getsockname()[0])
    return "127.0.0.1" if host == "0.0.0.0" else "[::1]"


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
