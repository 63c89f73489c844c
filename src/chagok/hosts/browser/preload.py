"""Importing ahead of need: compiling a module in the middle of a game would drop frames."""

from importlib import import_module
from pkgutil import walk_packages

import chagok


def preload() -> None:
    """All of the package that the page was given."""
    for module in walk_packages(chagok.__path__, "chagok."):
        import_module(module.name)
