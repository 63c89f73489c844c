"""How the player has been getting on."""

from functools import partial

from chagok.core.problem import N_, Problem
from chagok.progress.daily import day_from, day_number
from chagok.progress.profile import Profile, profile_of
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.catch_up import CatchUp
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Facts, Part, Row, Text, Tone
from chagok.ui.scene.pictures import Axis, Board, Chart, Hue, Icon
from chagok.ui.screens.start.pictures import mode_picture
from chagok.ui.views.figures import headline_of
from chagok.ui.views.progress import GRAPHS, best_title, chart_of, latest_value, total_facts

BESTS_SHOWN = 3
BUTTONS_A_ROW = 5
# Looking for earlier games means listing them all, which must not hold up the first picture.
DRAWING_SECONDS = 0.5
SPANS = (N_("All days"), 0), (N_("Last 30 days"), 30), (N_("Last 7 days"), 7)
_STAIRS = Board.drawn("......oo ......oo ......JJ .....TJL ....TTJL ..SSZTLL .SSIIIIZ")


class ProfileScreen(CardScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._profile: Profile | None = None
        self._problem: Problem | None = None
        self._graph = self._span = 0  # by their places in `GRAPHS` and `SPANS`
        self._charts: dict[tuple[int, int], Chart | None] = {}
        self._latest: list[str] = []  # each graph's last value
        self._catch_up = CatchUp(app, self._load)
        self._catch_up_at = app.now
        self._is_caught_up = False  # when the profile was read

    def show(self) -> None:
        self._load()  # a score may have been deleted, or a challenge played

    def _load(self) -> None:
        today = self.app.host.today()
        self.app.ask(
            lambda store: profile_of(store.history, store.personal_bests(BESTS_SHOWN), today),
            self._loaded,
            partial(setattr, self, "_problem"),
        )

    def _loaded(self, profile: Profile) -> None:
        had_graphs = self._has_graphs
        self._profile, self._problem, self._charts = profile, None, {}
        self._is_caught_up = self._catch_up.finished
        self._latest = [latest_value(profile, graph) for graph in GRAPHS]
        if self._has_graphs and not had_graphs:  # start with one that has something to show
            self.point(next((number for number, value in enumerate(self._latest) if value), 0))
            self._catch_up_at = self.app.now + DRAWING_SECONDS

    def work(self) -> None:
        if self._profile and self.app.now >= self._catch_up_at:
            self._catch_up.work()

    def deadline(self) -> float | None:
        due = self._catch_up.deadline() if self._profile else None
        return None if due is None else max(due, self._catch_up_at)

    @property
    def _has_graphs(self) -> bool:
        return bool(self._profile and self._profile.totals.attempts)

    def title(self) -> str:
        return self.app.say("Profile")

    def heading(self) -> tuple[Part, ...]:
        say, profile = self.app.say, self._profile
        if self._problem:
            return (Text(self.app.explain(self._problem), Tone.BAD),)
        # Somebody who has upgraded is not told that they have never played.
        if not profile or not (self._has_graphs or self._is_caught_up):
            return (Text(say("Loading..."), Tone.DIM),)
        if not self._has_graphs:
            return self._welcome()
        totals = Facts((total_facts(profile, self.app.translate),))
        chart = self._chart(self._graph) or self._empty_chart()
        return *self._bests(profile), Row((totals, chart))

    def _bests(self, profile: Profile) -> tuple[Part, ...]:
        """The latest few. The score tables have the rest."""
        cards = []
        for score in profile.bests:
            picture, hue = mode_picture(score.table.game, score.mode.name)
            about = self.app.say("Best: {mode}", mode=best_title(score, self.app.translate))
            cards.append(Card(headline_of(score), picture, about, hue=hue))
        return (Cards((CardRow(CardShape.WIDE, tuple(cards)),)),) if cards else ()

    def _welcome(self) -> tuple[Part, ...]:
        say = self.app.say
        return (
            _STAIRS,
            Text(say("Your progress starts with your first game."), Tone.STRONG),
            Text(say("Time played, your bests and graphs of your speed will be here."), Tone.DIM),
        )

    def _chart(self, graph: int) -> Chart | None:
        assert self._profile
        if (graph, self._span) not in self._charts:
            _, days = SPANS[self._span]
            since = day_from(day_number(self.app.host.today()) - days + 1) if days else ""
            chart = chart_of(self._profile, GRAPHS[graph], since, self.app.translate)
            self._charts[graph, self._span] = chart
        return self._charts[graph, self._span]

    def _empty_chart(self) -> Chart:
        """It takes the same room as a full one, so that the buttons stay where they are."""
        say, blank = self.app.say, Axis(0, 1, "", "")
        advice = say(GRAPHS[self._graph].if_empty)
        if self._latest[self._graph]:
            advice = say("Nothing for this graph in these days.")
        return Chart(advice, (), blank, blank)

    def rows(self) -> list[ChoiceRow]:
        app, say = self.app, self.app.say
        scores = Card(say("Scores"), Icon("cup"), hue=Hue.YELLOW)
        others = [Choice(scores, partial(app.open, routes.Scores()))]
        drills = Card(say("Drills"), Icon("target"), hue=Hue.RED)
        others.append(Choice(drills, partial(app.open, routes.DrillFigures())))
        if not self._has_graphs:
            daily = Card(say("Daily challenge"), Icon("calendar"), hue=Hue.ORANGE)
            others.append(Choice(daily, partial(app.open, routes.Daily())))
            return [ChoiceRow(CardShape.BUTTON, others)]
        span, _ = SPANS[self._span]
        others.append(Choice(Card(say(span), Icon("calendar")), self._next_span))
        graphs = [
            Choice(Card(say(graph.name), note=latest, hue=graph.hue), self._choose_graph)
            for graph, latest in zip(GRAPHS, self._latest, strict=True)
        ]
        return in_rows_of(BUTTONS_A_ROW, CardShape.BUTTON, [*graphs, *others])

    def act(self, action: str) -> None:
        super().act(action)
        self._follow_cursor()

    def point(self, row: int) -> bool:
        super().point(row)
        self._follow_cursor()
        return True

    def _follow_cursor(self) -> None:
        """Only along the first row, so that the way to the other buttons changes no graph."""
        if self._has_graphs and self.at < BUTTONS_A_ROW:
            self._choose_graph()

    def _choose_graph(self) -> None:
        self._graph = self.at

    def _next_span(self) -> None:
        self._span = (self._span + 1) % len(SPANS)

    def footing(self) -> tuple[Part, ...]:
        per_cent = int(100 * self._catch_up.part_done)
        if self._catch_up.finished or not per_cent:
            return ()
        return (
            Text(self.app.say("Adding your earlier games: {count}%", count=per_cent), Tone.DIM),
        )
