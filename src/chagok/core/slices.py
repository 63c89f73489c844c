"""Long work as a generator that pauses every millisecond or so, for a host to answer keys."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Sliced = Generator[None, None, T]


def finish(work: Generator[object, None, T]) -> T:
    """Do it all now."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
