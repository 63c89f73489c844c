"""Fetching a replay from a server. The viewer or the review then takes this one's place."""

from functools import partial

from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.ui import record_routes, routes
from chagok.ui.app import App
from chagok.ui.scene.page import Page
from chagok.ui.screens.records.asking import AskingScreen


class FetchScreen(AskingScreen):
    needs_worker = True  # to check the replay

    def __init__(self, app: App, route: record_routes.ServerReplay) -> None:
        super().__init__(app, route.address, route.request)
        self._route = route

    def take(self, answer: bytes) -> None:
        failed = partial(setattr, self, "problem")
        self.app.ask(lambda _: Timeline(read_replay(answer)), self._show, failed)

    def _show(self, timeline: Timeline) -> None:
        app, route, setup = self.app, self._route, timeline.match.setup
        if not app.showing(self):
            return
        if route.review and setup.mode.can_review and not timeline.fault:
            seat = route.seat if (route.seat or 0) < len(setup.seats) else None
            app.replace(routes.Review(timeline, seat))
        else:
            app.replace(routes.Watch(timeline))

    def scene(self) -> Page:
        return self.waiting_page(self.app.say("Replay"))
