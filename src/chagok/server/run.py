"""Starting a server, and stopping it.

SIGTERM makes a server *drain*: it takes nobody new, and exits when its matches are over. Ctrl-C,
or a second signal, stops it at once.
"""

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
from chagok.hosts.system_errors import words_for
from chagok.net.client_address import Network
from chagok.net.limits import Limits
from chagok.net.link import Address
from chagok.server.database.engine import database_url
from chagok.server.database.threads import Database
from chagok.server.page_routes import PageRoutes
from chagok.server.process import ServerProcess
from chagok.server.site_files import SiteFiles
from chagok.server.tasks import wait_until
from chagok.server.web import WebServer
from chagok.storage.files import read_bytes

log = logging.getLogger("chagok")
RESULT_SECONDS = 8.0  # for SSH players to read a result, before their screens go with the server
# The event loop lets other threads run at every read and write. This is how long it may then have
# to wait for one of the database's. Python's own 5 ms would hold up every match.
THREAD_TURN_SECONDS = 0.0002
_INPUT_CLOSED = 0  # stands in for a signal's number


class ServerOptions(NamedTuple):
    """The options of `chagok serve`, once they have been checked. docs/server.md explains them."""

    host: str
    port: int
    ssh_port: int | None
    redis: str | None  # a URL, as is `database`
    database: str | None
    proxies: tuple[Network, ...]  # whose X-Forwarded-For is believed
    certificate: str | None  # a path, as is `key`
    key: str | None
    site: str | None  # the address that players use, if it is not the one that we listen on
    own_url: str | None  # an address that reaches this very process
    folder: str  # for the database, the SSH host key and visitors' games
    limits: Limits
    runtime: str | None  # the path of a copy of Pyodide
    until_eof: bool  # stop when standard input closes


def serve(options: ServerOptions) -> int:
    """Run a server until it is told to stop, and return the exit status."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    _allow_many_files()
    sys.setswitchinterval(THREAD_TURN_SECONDS)
    return asyncio.run(_serve(options))


async def _serve(options: ServerOptions) -> int:
    tls = _tls_context(options)
    database = Database(database_url(options.database, options.folder))
    server = ServerProcess(options.limits, options.redis, database, options.folder)
    server.directory.own_socket = Address(options.own_url).socket if options.own_url else ""
    web = WebServer(server, options.proxies)
    SiteFiles(options.runtime, bool(options.own_url)).add_routes(web.app)
    pages = PageRoutes(server.reader)
    pages.add_routes(web.app)
    signals = _catch_signals(options.until_eof)
    async with contextlib.AsyncExitStack() as cleanup:  # which runs its callbacks last first
        cleanup.push_async_callback(web.close)
        cleanup.push_async_callback(server.close)
        await server.start()
        server.tasks.start(pages.warm_up(database))
        with _explain_listen_errors(options.host, options.port):
            port = await web.start(options.host, options.port, tls)
        scheme = "https" if tls else "http"
        site = options.site or f"{scheme}://{_public_host(options.host)}:{port}/"
        if options.ssh_port is not None:
            from chagok.server import ssh  # a large library, which most servers do not need

            with _explain_listen_errors(options.host, options.ssh_port):
                listener = await ssh.listen(
                    server, options.host, options.ssh_port, options.folder, site
                )
            cleanup.callback(listener.close)
        if options.redis and not options.database:
            log.info("with no --database, every process must have the same --data folder")
        log.info("process %s is listening on %s port %d", server.name, options.host, port)
        print(site, flush=True)
        await _run_until_stopped(server, signals)
    return 130 if signal.SIGINT in signals else 0


async def _run_until_stopped(server: ServerProcess, signals: list[int]) -> None:
    while not signals:
        await asyncio.sleep(0.1)
    server.begin_stopping()
    if signals == [signal.SIGTERM]:
        log.info("draining: no new rooms, and matches may finish")
        await _drain(server, interrupted=lambda: len(signals) > 1)
    log.info("stopping")


async def _drain(server: ServerProcess, interrupted: Callable[[], bool]) -> None:
    had_matches = any(room.playing for room in server.local.rooms.values())
    await wait_until(lambda: interrupted() or not server.busy, server.limits.drain)
    if had_matches:
        await wait_until(lambda: interrupted() or not server.children.visitor_count, RESULT_SECONDS)


def _catch_signals(until_eof: bool) -> list[int]:
    """Return a list, to which each signal that tells us to stop is added as it arrives."""
    signals: list[int] = []
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda number, _: signals.append(number))

    def wait_for_eof() -> None:
        while os.read(0, 1024):
            pass
        signals.append(_INPUT_CLOSED)

    if until_eof:
        threading.Thread(target=wait_for_eof, daemon=True).start()
    return signals


@contextlib.contextmanager
def _explain_listen_errors(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        # asyncio's text repeats the address, so the system's own words are used where it has any.
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, OSError) and (error.errno or 0) > 0:
            reason = words_for(error)
        problem = MachineProblem("cannot listen: {reason}", reason=reason)
        raise problem.at(f"{host}:{port}") from None


def _tls_context(options: ServerOptions) -> ssl.SSLContext | None:
    if options.certificate is None:
        return None
    for path in options.certificate, options.key or options.certificate:
        read_bytes(path, 0)  # unlike ssl, this says which file is missing
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(options.certificate, options.key, password="")
    except ssl.SSLError:
        problem = Problem("not a certificate and its key, in PEM with no passphrase")
        raise problem.at(options.certificate) from None
    return context


def _public_host(host: str) -> str:
    """The host to put in the server's URL. Nobody can connect to "0.0.0.0" or "::" themselves."""
    if host == "0.0.0.0":
        return _address_on_local_network()
    if host == "::":
        return "[::1]"
    return f"[{host}]" if ":" in host else host


def _address_on_local_network() -> str:
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # only looks up a route; nothing is sent
            return str(probe.getsockname()[0])
    except OSError:
        return "127.0.0.1"


def _allow_many_files() -> None:
    """Raise the limit on open files. Each connection is one, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else min(hard, 65536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
