"""Starting the process in which level 11 thinks."""

import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chagok.bots.program import Program


def has_engine() -> bool:
    """Whether the extra is installed. Every launch asks, so nothing of it is imported."""
    return find_spec("numba") is not None


def start_engine() -> "Program":
    from chagok.hosts.program import ChildProgram

    # -P keeps files in the player's current folder from being taken for modules.
    return ChildProgram([sys.executable, "-P", "-m", "chagok.engine"])
