"""Opening one of the player's replays, which must first be loaded and checked."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.replay.timeline import Timeline
from chagok.ui import routes
from chagok.ui.app import App, Route
from chagok.ui.scene.page import Tone


def open_replay(app: App, name: str, route: Callable[..., Route] = routes.Watch) -> None:
    """Go to `route(timeline, name=name)` once it is ready, if the player is still waiting."""
    asker = app.screens[-1]

    def show(timeline: Timeline) -> None:
        if app.showing(asker):
            app.notice = None
            app.open(route(timeline, name=name))

    def failed(problem: Problem) -> None:
        app.release_worker()
        app.complain(problem)

    if app.take_worker():
        app.notify(app.say("Loading..."), Tone.DIM)
        app.ask(lambda store: Timeline(store.replay(name)), show, failed)
