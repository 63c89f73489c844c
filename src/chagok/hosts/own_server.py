"""A server that a player starts from the menu. It is a child process, and ends with the game."""

import socket
import subprocess
import sys
import tempfile

from chagok.core.problem import MachineProblem
from chagok.hosts.extras import require_server
from chagok.net.link import USUAL_PORT, Address, read_address


class ChildServer:
    """See `chagok.ui.screens.online.hosting.OwnServer`."""

    def __init__(self) -> None:
        require_server()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, local_network: bool) -> Address:
        host = "0.0.0.0" if local_network else "127.0.0.1"
        command = [sys.executable, "-P", "-m", "chagok", "serve", "--until-eof", "--host", host]
        with tempfile.TemporaryFile() as log:
            self._process = process = subprocess.Popen(
                [*command, "--port", str(_port())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
            assert process.stdout
            if url := process.stdout.readline().decode():
                return read_address(url)
            self.stop()
            log.seek(0)
            last = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise MachineProblem(
            "the server did not start: {reason}", reason=last.removeprefix("chagok: ")
        )

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            try:
                process.communicate(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()


def _port() -> int:
    """The usual one, which friends need not type, unless it is taken."""
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return USUAL_PORT if probe.connect_ex(("127.0.0.1", USUAL_PORT)) else 0
