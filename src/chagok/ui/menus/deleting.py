"""Deleting a row of a list: the question, the work, and what to say if it fails."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.ui.app import App
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Tone
from chagok.ui.stored.store import Store


def ask_to_delete(
    app: App,
    question: str,
    about: list[str],
    note: str,
    delete: Callable[[Store], None],
    read_again: Callable[[], None],
) -> None:
    """The list is read again whatever happens, so that it shows only what the store has done."""

    def deleted(_: None) -> None:
        app.notify(app.say("Deleted."), Tone.GOOD)
        read_again()

    def failed(problem: Problem) -> None:
        app.complain(Problem("Not deleted. {cause}", cause=problem.phrase))
        read_again()

    app.notice = None  # or "Deleted." from the last time would seem to be about this one
    yes = Entry(app.say("Delete it"), lambda: app.ask(delete, deleted, failed))
    app.push(ConfirmScreen(app, question, about, app.say("Keep it"), yes, note))
