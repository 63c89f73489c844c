"""The day's challenge in each game."""

from functools import partial
from typing import NamedTuple

from chagok.core.problem import N_
from chagok.match.ranking import Score
from chagok.progress.daily import DAILY_MODES, daily_setup, daily_table, day_from, day_number
from chagok.progress.summary import Summary
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.catch_up import CatchUp
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Headline, Part, Text, Tone
from chagok.ui.scene.pictures import Hue
from chagok.ui.screens.start.pictures import GAME_HUES, mode_picture
from chagok.ui.stored.store import Store
from chagok.ui.views.figures import count_of_days, headline_of
from chagok.ui.views.words import describe

# The day that `day_number` calls 1 was a Monday.
WEEKDAYS = N_("Sun"), N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat")


class Today(NamedTuple):
    day: str
    summary: Summary | None = None  # until the store has answered
    bests: tuple[Score, ...] = ()


class DailyScreen(CardScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._today = Today(app.host.today())
        self._catch_up = CatchUp(app, self._load)

    def show(self) -> None:
        self._load()

    def _load(self) -> None:
        day = self.app.host.today()

        def read(store: Store) -> Today:
            bests = [store.best(daily_table(game, day)) for game in DAILY_MODES]
            return Today(day, store.summary(day), tuple(best for best in bests if best))

        self.app.ask(read, partial(setattr, self, "_today"))

    def work(self) -> None:
        self._catch_up.work()

    def deadline(self) -> float | None:
        return self._catch_up.deadline()

    def title(self) -> str:
        return self.app.say("Daily challenge")

    def heading(self) -> tuple[Part, ...]:
        say, summary = self.app.say, self._today.summary
        if not summary or not summary.streak:
            note = say("Finish either challenge to start a streak.")
            return (Headline(say("Today"), self._today.day, note),)
        if not summary.dailies_done:
            note = say("Finish either challenge today to keep it going.")
        else:
            longest = count_of_days(summary.longest_streak, self.app.translate)
            note = say("Done for today. Your longest streak is {days}.", days=longest)
        return (Headline(say("Days in a row"), str(summary.streak), note),)

    def rows(self) -> list[ChoiceRow]:
        choices = [Choice(self._card(game), partial(self._play, game)) for game in DAILY_MODES]
        return [ChoiceRow(CardShape.LARGE, choices)]

    def _card(self, game: str) -> Card:
        app, (day, summary, bests) = self.app, self._today
        setup = daily_setup(game, day)
        best = next((score for score in bests if score.table.game == game), None)
        picture, _ = mode_picture(game, setup.mode.name)
        return Card(
            describe(setup, app.translate),
            picture,
            setup.mode.description().render(app.translate),
            headline_of(best) if best else "",
            GAME_HUES[game],
            ticked=bool(summary and game in summary.dailies_done),
        )

    def _play(self, game: str) -> None:
        # The date is read again, since this screen may have been open since yesterday.
        self.app.open(routes.Play(daily_setup(game, self.app.host.today())))

    def footing(self) -> tuple[Part, ...]:
        say, (day, summary, _) = self.app.say, self._today
        done = summary.days_done if summary else frozenset()
        week = []
        for number in range(day_number(day) - len(WEEKDAYS) + 1, day_number(day) + 1):
            name = say(WEEKDAYS[number % len(WEEKDAYS)])
            ticked = day_from(number) in done
            week.append(Card(name, hue=Hue.GREEN if ticked else Hue.GREY, ticked=ticked))
        return (
            Cards((CardRow(CardShape.BUTTON, tuple(week)),)),
            Text(say("Everyone gets the same pieces, and tomorrow brings new ones."), Tone.DIM),
        )
