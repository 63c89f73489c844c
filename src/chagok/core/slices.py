"""Long work, such as a bot's search, done in slices so that keys can be answered between them.

Such work is written as a generator that does a bare `yield` every millisecond or so. A screen
calls `next` on it whenever no key is waiting. The answer is the generator's return value.
"""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")

Sliced = Generator[None, None, T]


def do_a_slice(work: Sliced[None]) -> bool:
    """Do a little of it. True if it is finished."""
    try:
        next(work)
    except StopIteration:
        return True
    return False


def finish(work: Generator[object, None, T]) -> T:
    """Do all the slices now, and give the answer."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
