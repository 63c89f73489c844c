"""How a game or a match went."""

from chagok.core.game import End
from chagok.core.problem import Problem
from chagok.core.ticks import clock
from chagok.match.match import Match
from chagok.match.ranking import Score, score_of
from chagok.match.setup import task_setup
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Banner, Fact, Facts, Part, Table, Text, Tone
from chagok.ui.screens.loading import open_replay
from chagok.ui.views.match import MatchView
from chagok.ui.views.words import TEAMS, describe, ending_of, per_minute, per_second, winners_of


def results_screen(app: App, route: routes.Results) -> Screen:
    return (
        MatchResultsScreen(app, route)
        if route.autosave.match.versus
        else SoloResultsScreen(app, route)
    )


class ResultsScreen(MenuScreen):
    def __init__(self, app: App, route: routes.Results) -> None:
        super().__init__(app)
        self._route, self._autosave, self._match = route, route.autosave, route.autosave.match
        self.keys = MENU_KEYS.plus({"again": " ".join(app.settings.keys.layout()["restart"])})

    def show(self) -> None:
        self.app.notice = None  # anything that went wrong is on the page

    def title(self) -> str:
        return describe(self._match.setup, self.app.translate)

    def entries(self) -> list[Entry]:
        app, say, replay = self.app, self.app.say, self._autosave.replay
        entries = [
            Entry(say("Rematch") if self._match.versus else say("Play again"), self._again),
            Entry(say("Main menu"), lambda: app.start_over(routes.Home())),
        ]
        if replay:
            entries.append(Entry(say("Watch the replay"), lambda: open_replay(app, replay)))
        if replay and self._match.setup.mode.can_review:
            entries.append(Entry(say("Review"), lambda: open_replay(app, replay, routes.Review)))
        return entries

    def act(self, action: str) -> None:
        if action == "again":
            self._again()
        else:
            super().act(action)

    def _again(self) -> None:
        try:
            self.app.replace(self._route.again)
        except Problem as problem:  # an outside bot's program has gone
            self.app.complain(problem)

    def _not_saved(self) -> Text | None:
        problem = self._autosave.problem
        return Text(self.app.explain(problem), Tone.BAD) if problem else None


class MatchResultsScreen(ResultsScreen):
    def heading(self) -> tuple[Part, ...]:
        people, note = self._match.setup.people, self._not_saved()
        if not note and self._route.forfeits:
            note = Text(self.app.explain(self._route.forfeits[0]), Tone.BAD)
        own = people[0] if len(people) == 1 else None
        return match_heading(self.app, self._match, self._route.names, own, note)


def match_heading(
    app: App, match: Match, names: list[str], own: int | None, note: Text | None
) -> tuple[Part, ...]:
    """The winner, how it ended unless there is a note, and everybody's figures."""
    say, winners = app.say, match.winners or []
    if winners == [own]:
        verdict = say("You win!")
    elif len(winners) > 1:
        verdict = say("Team {team} wins!", team=TEAMS[match.setup.seats[winners[0]].team])
    else:
        verdict = winners_of([names[seat] for seat in winners], say)
    banner = Banner(verdict, Tone.GOOD if winners else Tone.ACCENT)
    return banner, note or _how_it_ended(app, match), _match_table(app, match, names)


def _match_table(app: App, match: Match, names: list[str]) -> Table:
    say, totals = app.say, match.all_totals()
    score = say("Score"), *(f"{each['score']:,}" for each in totals)
    lines = [
        ("", *names),
        (say("Rounds won"), *map(str, match.wins)),
        (say("Attack"), *(str(each["attack"]) for each in totals)),
        (say("Attack/min"), *(per_minute(each["attack"], each["ticks"]) for each in totals)),
        (say("Pieces/s"), *(per_second(each["pieces"], each["ticks"]) for each in totals)),
        score,
        (say("Time"), *(clock(each["ticks"]) for each in totals)),
    ]
    if len(names) > 2:  # their names would not fit side by side, so each gets a line
        lines.remove(score)
        lines = list(zip(*lines, strict=True))
    head, *rows = lines
    return Table(head, tuple(rows), "<" + ">" * (len(head) - 1))


def _how_it_ended(app: App, match: Match) -> Text:
    return Text(app.say(ending_of(match.setup.mode, match.end or End.RETIRED).sentence))


class SoloResultsScreen(ResultsScreen):
    def __init__(self, app: App, route: routes.Results) -> None:
        super().__init__(app, route)
        self._view = MatchView(app, self._match).views[0]
        self._score = score_of(self._match)
        self._mode, self._seat = self._match.setup.mode, self._match.setup.seats[0]

    def heading(self) -> tuple[Part, ...]:
        totals, banner = self._match.totals(0), self._view.banner()
        parts = (
            _how_it_ended(self.app, self._match),
            Facts((self._totals(totals), self._view.outcome(totals))),
            self._not_saved() or self._verdict(),
        )
        return (banner, *parts) if banner else parts

    def entries(self) -> list[Entry]:
        app, following = self.app, self._mode.following()
        if not following or self._match.end is not End.GOAL:
            return super().entries()
        onward = routes.Play(task_setup(self._seat.rules.game, following))
        return [Entry(app.say("Next puzzle"), lambda: app.replace(onward)), *super().entries()]

    def _totals(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        say, ticks = self.app.say, totals["ticks"]
        facts = [Fact(say("Time"), clock(ticks, 2)), Fact(say("Score"), f"{totals['score']:,}")]
        if self._mode.task_parameter:  # a task is too short for the rest to mean anything
            return tuple(facts)
        if "lines" in totals:
            facts.append(Fact(say("Lines"), str(totals["lines"])))
        return (
            *facts,
            Fact(say(self._view.theme.level_word), str(totals["level"])),
            Fact(say("Pieces"), str(totals["pieces"])),
            Fact(say("Pieces/s"), per_second(totals["pieces"], ticks)),
            Fact(say("Attack/min"), per_minute(totals["attack"], ticks)),
            Fact(say("Seed"), str(self._seat.seed), Tone.DIM),
        )

    def _verdict(self) -> Text:
        """Where the game came in its score table."""
        say, standing = self.app.say, self._autosave.standing
        if not self._match.setup.scored:
            return Text(say("This game is not scored."), Tone.DIM)
        if not self._score:
            return Text(say(self._mode.why_unranked()), Tone.DIM)
        if not standing:  # the store has yet to answer
            return Text("")
        mine = _headline(self._score)
        if self._match.setup.chosen_seed:
            best = _headline(standing.best) if standing.best and standing.rank > 1 else mine
            return Text(say("A chosen seed is ranked apart. Best on this one: {best}", best=best))
        if not standing.best:
            return Text(say("New personal best: {best}", best=mine), Tone.GOOD)
        best = _headline(standing.best)
        if standing.rank == 1:
            return Text(
                say("New personal best: {best} (was {old})", best=mine, old=best), Tone.GOOD
            )
        place = {"rank": standing.rank, "games": standing.games}
        return Text(say("Number {rank} of {games}. Personal best: {best}", best=best, **place))


def _headline(score: Score) -> str:
    """The figure that a game is ranked by."""
    return clock(score.ticks, 2) if score.mode.ranked_by_time else f"{score.score:,}"
