"""A real PostgreSQL on loopback, and a line to it that a test can cut."""

import contextlib
import glob
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading

import psycopg
import pytest

from helpers.server import eventually, free_port

PASSWORD = "pass-w0rd"


def _program(name):
    """Debian keeps these off the path."""
    found = shutil.which(name) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)
    return found or pytest.skip("no PostgreSQL")


class PostgreSQL:
    def __init__(self):
        initdb, postgres = _program("initdb"), _program("postgres")
        self.port = free_port()
        self._numbers = itertools.count(1)
        self._folder = tempfile.mkdtemp(prefix="chagok-postgresql-")
        options = {"cwd": self._folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.name == "posix" and os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "nobody")
            options["user"] = "nobody"
        making = "--no-sync --auth=trust --username=chagok --encoding=UTF8 --locale=C data"
        subprocess.run([initdb, *making.split()], check=True, **options)
        running = f"-D data -F -h 127.0.0.1 -p {self.port} --unix_socket_directories="
        self._process = subprocess.Popen([postgres, *running.split()], **options)
        eventually(self._answers)

    def url(self, name, port=None):
        return f"postgresql://chagok:{PASSWORD}@127.0.0.1:{port or self.port}/{name}"

    def _answers(self):
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True

    def new_database(self, encoding="UTF8"):
        """The name of an empty one."""
        name = f"test{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding!r} TEMPLATE template0")
        return name

    def close(self):
        self._process.send_signal(signal.SIGQUIT)  # at once, and with all its children
        self._process.wait()
        shutil.rmtree(self._folder)


class Line:
    """Passes connections on to a port. While `flowing` is clear, the other end seems to hang."""

    def __init__(self, to_port):
        self.flowing = threading.Event()
        self.is_cut = False
        self._to_port, self._ends = to_port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.flowing.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self._to_port))
                self._ends += near, far
                for ends in (near, far), (far, near):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, destination):
        with contextlib.suppress(OSError), source:
            while data := source.recv(65536):
                self.flowing.wait()
                destination.sendall(data)
            destination.shutdown(socket.SHUT_RDWR)

    def cut(self):
        """Break every connection, and take no more until `is_cut` is cleared."""
        self.is_cut = True
        for end in self._ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.cut()
        self.flowing.set()
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
