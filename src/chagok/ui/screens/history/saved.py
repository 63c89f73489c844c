"""Saved games, as lines of a list."""

from typing import NamedTuple

from chagok.core.ticks import clock
from chagok.ui.app import App
from chagok.ui.scene.page import Hint, Table
from chagok.ui.stored.store import Saved
from chagok.ui.views.words import day_and_time, describe


class _Line(NamedTuple):
    played: str
    game: str
    time: str = ""
    score: str = ""


def _line(app: App, saved: Saved) -> _Line:
    if not saved.setup:
        return _Line(day_and_time(saved.played), app.say("(cannot be read)"))
    time = clock(max(0, saved.ticks - saved.setup.countdown))
    score = f"{saved.score:,}" if len(saved.setup.seats) == 1 else ""
    return _Line(day_and_time(saved.played), describe(saved.setup, app.translate), time, score)


def summary(app: App, saved: Saved) -> str:
    line = _line(app, saved)
    return f"{line.game}  {line.time}"


def full_name(app: App, saved: Saved) -> list[str]:
    """Two lines, which are enough to tell a game from others of its kind."""
    line = _line(app, saved)
    score = f"  {app.say('Score')} {line.score}" if line.score else ""
    return [summary(app, saved), line.played + score]


def saved_table(app: App, games: list[Saved], selected: int, buttons: tuple[Hint, ...]) -> Table:
    head = app.say("Played"), app.say("Game"), app.say("Time"), app.say("Score")
    return Table(head, tuple(_line(app, saved) for saved in games), "<<>>", selected, buttons)
