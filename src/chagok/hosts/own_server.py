"""The server behind "Host for friends": `chagok serve`, run as a child process.

It is started with `--until-eof`, so it stops when its standard input closes. That happens even if
the game is killed, so no server is ever left behind.
"""

import socket
import subprocess
import sys
import tempfile

from chagok.core.problem import MachineProblem
from chagok.hosts.extras import require_server
from chagok.net.link import USUAL_PORT, Address, read_address


class ChildServer:
    """Starts and stops that process. It is the `OwnServer` of the hosting screen."""

    def __init__(self) -> None:
        require_server()
        self._process: subprocess.Popen[bytes] | None = None

    def start(self, local_network: bool) -> Address:
        """Start the server and wait until it is listening, or raise a `MachineProblem`."""
        host = "0.0.0.0" if local_network else "127.0.0.1"
        command = [sys.executable, "-P", "-m", "chagok", "serve", "--until-eof", "--host", host]
        with tempfile.TemporaryFile() as log:
            self._process = process = subprocess.Popen(
                [*command, "--port", str(_choose_port())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
            assert process.stdout
            url = process.stdout.readline().decode()  # printed once the server is ready
            if url:
                return read_address(url)
            self.stop()
            log.seek(0)
            last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise MachineProblem(
            "the server did not start: {reason}", reason=last_line.removeprefix("chagok: ")
        )

    def stop(self) -> None:
        """Stop the server by closing its input, and kill it if that takes too long."""
        if process := self._process:
            self._process = None
            try:
                process.communicate(timeout=5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.communicate()


def _choose_port() -> int:
    """The usual port, which friends need not type. If that is taken, 0 asks for any free one."""
    with socket.socket() as probe:
        probe.settimeout(0.2)
        is_taken = probe.connect_ex(("127.0.0.1", USUAL_PORT)) == 0
    return 0 if is_taken else USUAL_PORT
