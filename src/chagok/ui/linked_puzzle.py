"""Wherever a position can be opened, a link that has a task leads to that task."""

from chagok.core.problem import Problem
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.scene.page import Tone


def puzzle_in(app: App, text: str) -> routes.PlayLinkedPuzzle | None:
    """For a text that has been read as a position. The player is told of a task that is unfit."""
    from chagok.learn.linked_puzzle import read_linked_puzzle

    try:
        puzzle = read_linked_puzzle(text)
    except Problem as problem:
        app.notify(app.say("Only the field is open: {cause}", cause=app.explain(problem)), Tone.BAD)
        return None
    return routes.PlayLinkedPuzzle(puzzle) if puzzle else None
