"""How a game or a match went, and what to do next. `ui/results/` lays out the figures."""

from collections.abc import Callable
from functools import partial

from chagok.core.game import End
from chagok.core.problem import Problem
from chagok.match.setup import ENGINE_LEVEL, task_setup
from chagok.progress.attempt import attempt_of, bots_beaten
from chagok.progress.summary import Summary
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.characters import character_of
from chagok.ui.engine_offer import why_no_engine
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow
from chagok.ui.results.solo import Findings, SoloResults
from chagok.ui.results.versus import MatchResults
from chagok.ui.scene.page import Card, CardShape, Part, Text, Tone
from chagok.ui.scene.pictures import Hue, Icon
from chagok.ui.screens.loading import open_replay
from chagok.ui.studying import Studying, keep_key_counts
from chagok.ui.views.figures import count_of_days

MOST_WITH_ICONS = 4  # buttons. More would not fit on one line


def results_screen(app: App, route: routes.Results) -> Screen:
    if route.autosave.match.versus:
        return MatchResultsScreen(app, route)
    return SoloResultsScreen(app, route)


def button(title: str, icon: str, pick: Callable[[], None], hue: Hue = Hue.GREY) -> Choice:
    return Choice(Card(title, Icon(icon), hue=hue), pick)


class ResultsScreen(CardScreen):
    """The page is there at once. The store's answers and the study of the replay fill it in."""

    def __init__(self, app: App, route: routes.Results) -> None:
        super().__init__(app)
        self._route, self._autosave, self._match = route, route.autosave, route.autosave.match
        self.keys = MENU_KEYS.plus({"again": " ".join(app.settings.keys.layout()["restart"])})
        self._studying = Studying(app)
        self._has_begun_study = False
        self._drawn_for: object = None
        self._heading: tuple[Part, ...] = ()

    def show(self) -> None:
        self.app.notice = None  # anything that went wrong is on the page

    # The figures

    @property
    def _can_begin_study(self) -> bool:
        return bool(self._autosave.replay) and not self._has_begun_study

    def _begin_study(self) -> None:
        name, people = self._autosave.replay, self._match.setup.people
        seat = people[0] if people else 0
        self._studying.load(
            name,
            seat,
            partial(keep_key_counts, self.app, name, seat) if attempt_of(self._match) else None,
        )

    def work(self) -> None:
        if self._can_begin_study:
            self._has_begun_study = True
            self._begin_study()
        self._studying.work()

    def deadline(self) -> float | None:
        return self.app.now if self._can_begin_study else self._studying.deadline()

    @property
    def _no_study(self) -> bool:
        return self._studying.failed or bool(self._autosave.problem)

    def _trouble(self) -> Text | None:
        """Why the game was not saved, or else why a bot gave up."""
        forfeit = next(iter(self._route.forfeits), None)
        problem = self._autosave.problem or self._autosave.uncounted or forfeit
        return Text(self.app.explain(problem), Tone.BAD) if problem else None

    def _remembered(self, known: object, make: Callable[[], tuple[Part, ...]]) -> tuple[Part, ...]:
        """A scene is asked for after every slice of the study, so it is made only on news."""
        known = known, self.app.by_touch
        if known != self._drawn_for:
            self._drawn_for, self._heading = known, make()
        return self._heading

    # The buttons

    def _onward(self) -> Choice | None:
        """The next thing to try, which comes before playing again."""
        return None

    def rows(self) -> list[ChoiceRow]:
        app, say, replay = self.app, self.app.say, self._autosave.replay
        again = say("Rematch") if self._match.versus else say("Play again")
        choices = [
            self._onward(),
            button(again, "again", self._again, Hue.BLUE),
            button(say("Leaderboard"), "cup", app.pop)
            if self._route.again.run
            else button(say("Main menu"), "home", partial(app.start_over, routes.Home())),
        ]
        if replay:
            choices.append(
                button(say("Watch the replay"), "film", partial(open_replay, app, replay))
            )
        if replay and self._match.setup.mode.can_review:
            review = partial(open_replay, app, replay, routes.Review)
            choices.append(button(say("Review"), "search", review))
        buttons = [choice for choice in choices if choice]
        if len(buttons) > MOST_WITH_ICONS:
            buttons = [Choice(card._replace(picture=None), pick) for card, pick in buttons]
        return [ChoiceRow(CardShape.BUTTON, buttons)]

    def act(self, action: str) -> None:
        if action == "again":
            self._again()
        else:
            super().act(action)

    def _again(self) -> None:
        if self._route.again.run:
            self._route.again.run.again()
            return
        try:
            self.app.replace(self._route.again)
        except Problem as problem:  # an outside bot's program has gone
            self.app.complain(problem)


class MatchResultsScreen(ResultsScreen):
    def __init__(self, app: App, route: routes.Results) -> None:
        super().__init__(app, route)
        people = self._match.setup.people
        self._results = MatchResults(
            app, self._match, route.names, people[0] if len(people) == 1 else None
        )
        self._beaten = bots_beaten(self._match)

    def heading(self) -> tuple[Part, ...]:
        known = self._studying.study, self._no_study, self._trouble()
        return self._remembered(known, partial(self._results.parts, *known))

    def _onward(self) -> Choice | None:
        """The same match, against the next bot up the ladder."""
        again, level = self._route.again, max(self._beaten, default=ENGINE_LEVEL) + 1
        theirs = [seat.rules for seat in again.setup.seats if seat.bot]
        if level > ENGINE_LEVEL or (level == ENGINE_LEVEL and why_no_engine(self.app, theirs)):
            return None
        levels = [level if seat.bot else 0 for seat in again.setup.seats]
        onward = again._replace(game=again.setup.with_bots(levels))
        title = self.app.say("Next: {name}", name=self.app.say(character_of(level).name))
        return button(title, "play", partial(self.app.replace, onward), Hue.GREEN)


class SoloResultsScreen(ResultsScreen):
    def __init__(self, app: App, route: routes.Results) -> None:
        super().__init__(app, route)
        self._results = SoloResults(app, self._match)
        self._studying_best = Studying(app)
        self._summary: Summary | None = None
        if self._results.challenge_day:
            today = app.host.today()
            # Requests are answered in order, so this has the game in it only if that was kept.
            app.ask(
                lambda store: store.summary(today),
                partial(setattr, self, "_summary"),
                lambda _: None,
            )

    def title(self) -> str:
        return self._results.title()

    def _begin_study(self) -> None:
        standing = self._autosave.standing
        if not self._results.is_studied:
            return
        super()._begin_study()
        if standing and standing.best and not self._results.is_race:
            self._studying_best.load(standing.best.replay, None)

    def work(self) -> None:
        if super().deadline() is not None:
            super().work()
        else:
            self._studying_best.work()

    def deadline(self) -> float | None:
        due = super().deadline()
        return self._studying_best.deadline() if due is None else due

    def heading(self) -> tuple[Part, ...]:
        run = self._route.again.run
        found = Findings(
            self._autosave.standing,
            self._studying.study,
            self._studying_best.study,
            self._no_study,
            self._trouble() or (run.news() if run else self._streak()),
        )
        return self._remembered(found, partial(self._results.parts, found))

    def _streak(self) -> Text | None:
        summary, game = self._summary, self._match.setup.seats[0].rules.game
        if not summary or game not in summary.dailies_done:
            return None
        days = count_of_days(summary.streak, self.app.translate)
        return Text(self.app.say("Today's challenge is done. Streak: {days}", days=days), Tone.GOOD)

    def _onward(self) -> Choice | None:
        setup = self._match.setup
        following = setup.mode.following()
        if not following or self._match.end is not End.GOAL:
            return None
        onward = routes.Play(task_setup(setup.seats[0].rules.game, following))
        return button(
            self.app.say("Next puzzle"), "play", partial(self.app.replace, onward), Hue.GREEN
        )
