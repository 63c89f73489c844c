"""Reads the lessons, openers and puzzles that come with the game."""

import os
from functools import cache

_COURSE = os.path.join(os.path.dirname(os.path.dirname(__file__)), "course")


@cache
def course_files(folder: str) -> dict[str, bytes]:
    """The files in one folder of the course, by name and in order."""
    files = {}
    for name in sorted(os.listdir(os.path.join(_COURSE, folder))):
        with open(os.path.join(_COURSE, folder, name), "rb") as file:
            files[name] = file.read()
    return files
