"""One game that is being played for a leaderboard. See `routes.LeaderboardRun`."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.match.match import Match
from chagok.match.ranking import score_of
from chagok.net.run_client import RunClient, refusal_in
from chagok.net.run_messages import RunResult
from chagok.ui.app import App
from chagok.ui.scene.page import Text, Tone


def result_line(app: App, result: RunResult) -> Text:
    if result.reason:
        cause = app.explain(refusal_in(result))
        if result.again:
            return Text(app.say("It will be sent again: {cause}", cause=cause), Tone.ACCENT)
        return Text(app.say("Not on the leaderboard: {cause}", cause=cause), Tone.BAD)
    places = app.say(
        "Your place: {month} this month, {all_time} of all time",
        month=result.month,
        all_time=result.all_time,
    )
    return Text(places, Tone.GOOD)


class PlayedRun:
    def __init__(self, app: App, client: RunClient, ticket: str, start: Callable[[], None]) -> None:
        self._app, self._client, self._ticket, self._start = app, client, ticket, start
        self._has_result = False
        self._problem: Problem | None = None

    def ended(self, match: Match, replay: bytes) -> None:
        self._has_result = score_of(match) is not None
        if self._has_result:
            try:
                self._client.end(self._ticket, replay)
            except Problem as problem:
                self._problem = problem

    def news(self) -> Text | None:
        app, client = self._app, self._client
        if self._problem:
            cause = app.explain(self._problem)
            return Text(app.say("Not on the leaderboard: {cause}", cause=cause), Tone.BAD)
        if not self._has_result:
            return None
        if result := client.results.get(self._ticket):
            return result_line(app, result)
        if client.is_connected:
            return Text(app.say("The server is checking the run..."), Tone.DIM)
        return Text(app.say("The connection is lost. The run will be sent again."), Tone.ACCENT)

    def again(self) -> None:
        self._app.pop()
        self._start()
