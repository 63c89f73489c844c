"""Matches that are over, and not yet in the database: one file each, in the server's folder.

A match is written here before its last verdict is sent, and is removed once it has been stored.
Several processes may share the folder. To store a match twice does no harm, so any may take a file.
"""

import base64
import json
import os
from typing import Any

from chagok.core.problem import Problem
from chagok.core.schema import check_version
from chagok.net.finished import FinishedMatch, FinishedSeat
from chagok.server.results.queries import Result

VERSION = 1
SUFFIX = ".json"


class Outbox:
    """Each method may raise an `OSError`."""

    def __init__(self, folder: str) -> None:
        self.folder = os.path.join(folder, "outbox")

    def add(self, result: Result) -> str:
        """Write a match, and return its file's name. Names sort by when their matches ended.

        This runs on the event loop, so it does not wait for the disk. What the system has been
        given outlives the process, though not a power cut in the next few seconds.
        """
        name = f"{result.ended_at}-{result.id}{SUFFIX}"
        path = os.path.join(self.folder, name)
        os.makedirs(os.path.dirname(self.folder), 0o700, exist_ok=True)
        os.makedirs(self.folder, 0o700, exist_ok=True)
        with open(path + ".new", "w", encoding="ascii") as file:
            file.write(json.dumps(_as_table(result)))
        os.replace(path + ".new", path)
        return name

    def names(self) -> list[str]:
        found = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        return sorted(name for name in found if name.endswith(SUFFIX))

    def read(self, name: str) -> Result:
        """Raises a `Problem` for a file that is damaged, or from a later release."""
        with open(os.path.join(self.folder, name), "rb") as file:
            data = file.read()
        try:
            return _from_table(json.loads(data))
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            raise Problem("cannot be read: {reason}", reason=repr(error)) from None

    def remove(self, name: str) -> None:
        os.remove(os.path.join(self.folder, name))


def _as_table(result: Result) -> dict[str, Any]:
    match = result.match._asdict() | {
        "seats": [seat._asdict() for seat in result.match.seats],
        "messages": [base64.b64encode(data).decode() for data in result.match.messages],
    }
    return {"version": VERSION, "id": result.id, "ended_at": result.ended_at, "match": match}


def _from_table(table: dict[str, Any]) -> Result:
    check_version(table["version"], VERSION)
    match = FinishedMatch(**table["match"])._replace(
        seats=tuple(FinishedSeat(**seat) for seat in table["match"]["seats"]),
        messages=tuple(base64.b64decode(text) for text in table["match"]["messages"]),
    )
    return Result(str(table["id"]), int(table["ended_at"]), match)
