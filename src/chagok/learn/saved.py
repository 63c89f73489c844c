"""A player's progress in learning. Lessons, puzzles and drills each keep a small JSON file."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Generic, NamedTuple, TypeVar

from chagok.core import schema
from chagok.core.problem import Problem
from chagok.core.schema import Flag, MapOf, WholeNumber
from chagok.core.text import parse_json

R = TypeVar("R", bound=NamedTuple)
MAX_BYTES = 1024 * 1024


class ProgressFile(Generic[R]):
    """One of those files. A store reads and writes its bytes; see `Store.learning`."""

    def __init__(self, name: str, empty: R, version: int = 1) -> None:
        """`empty` is the record of a player who has done nothing yet; see `core/schema.py`."""
        self.name, self.empty, self._version = name, empty, version

    def read(self, data: bytes) -> R:
        if len(data) > MAX_BYTES:
            raise Problem("larger than the limit of {limit} kB", limit=MAX_BYTES // 1024)
        table = parse_json(data)
        if isinstance(table, dict):
            schema.take_version(table, self._version)
        return schema.read(table, self.empty)

    def write(self, record: R) -> bytes:
        return json.dumps({"version": self._version} | schema.write(record)).encode()


_NONE: Mapping[str, int] = MappingProxyType({})


class LessonProgress(NamedTuple):
    """A lesson is known by its game and the name of its file, such as `blocks/quads`."""

    offered: Annotated[bool, Flag()] = False  # the first lesson has been taken up, or skipped
    finished: Annotated[Mapping[str, int], MapOf(WholeNumber(1, 10**6), 1000)] = _NONE  # times
    reached: Annotated[Mapping[str, int], MapOf(WholeNumber(0, 1000), 1000)] = _NONE  # exercises

    def after(self, lesson: str, done: int, of: int) -> "LessonProgress":
        """With so many of a lesson's exercises done. A finished lesson starts again next time."""
        finished = dict(self.finished)
        if done == of:
            finished[lesson] = finished.get(lesson, 0) + 1
        return LessonProgress(True, finished, {**self.reached, lesson: done % of})


LESSONS = ProgressFile("lessons", LessonProgress())
