"""How a game or a match went."""

from chagok.chains.puzzles import PUZZLES
from chagok.core.game import End
from chagok.core.ticks import clock
from chagok.match.match import Match
from chagok.match.ranking import Score, score_of
from chagok.match.setup import puzzle_setup
from chagok.ui.app import App
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Banner, Fact, Facts, Part, Table, Text, Tone
from chagok.ui.screens.history.review import ReviewScreen, can_review
from chagok.ui.screens.history.watch import open_replay
from chagok.ui.screens.home import go_home
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.views.words import ENDINGS, TEAMS, describe, per_minute, per_second, winners_of

QUIET_SECONDS = 0.5


def results_for(play: PlayScreen) -> "Results":
    return MatchResults(play) if play.match.versus else SoloResults(play)


class Results(MenuScreen):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play.app)
        self._play, self._match, self._autosave = play, play.match, play.autosave

    def show(self) -> None:
        self.app.notice = None  # anything that went wrong is on the page

    def title(self) -> str:
        return describe(self._match.setup, self.app.translate)

    def entries(self) -> list[Entry]:
        app, replay = self.app, self._autosave.replay
        again = app.say("Rematch") if self._match.versus else app.say("Play again")
        entries = [Entry(again, self._again), Entry(app.say("Main menu"), lambda: go_home(app))]
        if replay:
            entries.append(Entry(app.say("Watch the replay"), lambda: open_replay(app, replay)))
        if replay and can_review(self._match.setup):
            entries.append(Entry(app.say("Review"), lambda: open_replay(app, replay, ReviewScreen)))
        return entries

    def key(self, key: Key) -> None:
        if key.name in self.app.settings.keys.layout()["restart"]:
            if key.struck:
                self._again()
        elif key.name != "space":  # which somebody is still dropping with
            super().key(key)

    def _again(self) -> None:
        if fresh := self._play.try_again():
            self.app.replace(fresh)

    def _trouble(self) -> Text | None:
        trouble = self._autosave.trouble
        return Text(self.app.explain(trouble), Tone.BAD) if trouble else None


class MatchResults(Results):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        self._deaf_until = self.app.now + QUIET_SECONDS * (len(self._match.setup.people) > 1)

    def key(self, key: Key) -> None:
        # Enter is a player's drop key too, so it counts only once they have stopped.
        if key.name == "enter" and self.app.now < self._deaf_until:
            self._deaf_until = self.app.now + QUIET_SECONDS
        else:
            super().key(key)

    def heading(self) -> tuple[Part, ...]:
        match, people = self._match, self._match.setup.people
        names = [self._play.view.name(seat) for seat in range(len(match.games))]
        forfeits = self._play.rivals.forfeits.values() if self._play.rivals else ()
        reasons = [Text(self.app.explain(forfeit), Tone.BAD) for forfeit in forfeits]
        note = self._trouble() or next(iter(reasons), None)
        return match_heading(self.app, match, names, people[0] if len(people) == 1 else None, note)


def match_heading(
    app: App, match: Match, names: list[str], own: int | None, note: Text | None
) -> tuple[Part, ...]:
    """The winner, how it ended unless there is a note, and everybody's figures."""
    say, winners, totals = app.say, match.winners or [], match.all_totals()
    verdict = winners_of([names[seat] for seat in winners], say)
    if len(winners) > 1:
        verdict = say("Team {team} wins!", team=TEAMS[match.setup.seats[winners[0]].team])
    verdict = say("You win!") if winners == [own] else verdict
    rows = [
        ("", *names),
        (say("Rounds won"), *map(str, match.wins)),
        (say("Attack"), *(str(each["attack"]) for each in totals)),
        (say("Attack/min"), *(per_minute(each["attack"], each["ticks"]) for each in totals)),
        (say("Pieces/s"), *(per_second(each["pieces"], each["ticks"]) for each in totals)),
        (say("Score"), *(f"{each['score']:,}" for each in totals)),
        (say("Time"), *(clock(each["ticks"]) for each in totals)),
    ]
    if len(names) > 2:  # a line for each, since their names would not fit side by side
        rows = list(zip(*rows[:5], rows[6], strict=True))
    return (
        Banner(verdict, Tone.GOOD if winners else Tone.ACCENT),
        note or _ending(app, match),
        Table(rows[0], tuple(rows[1:]), "<" + ">" * (len(rows[0]) - 1)),
    )


def _ending(app: App, match: Match) -> Text:
    return Text(app.say(ENDINGS[match.end or End.RETIRED]))


class SoloResults(Results):
    def __init__(self, play: PlayScreen) -> None:
        super().__init__(play)
        self._view = play.view.views[0]
        self._score = score_of(play.match)
        self._deal = play.match.games[0].deal

    def heading(self) -> tuple[Part, ...]:
        totals, banner = self._match.totals(0), self._view.banner()
        facts = Facts((self._totals(totals), self._view.outcome(totals)))
        verdict = self._trouble() or self._verdict()
        return (*([banner] if banner else []), _ending(self.app, self._match), facts, verdict)

    def entries(self) -> list[Entry]:
        app, deal = self.app, self._deal
        if deal.mode.puzzle and self._match.end is End.GOAL and deal.level < len(PUZZLES):
            following = puzzle_setup(deal.level + 1)
            onward = Entry(
                app.say("Next puzzle"), lambda: app.replace(PlayScreen.begin(app, following))
            )
            return [onward, *super().entries()]
        return super().entries()

    def _totals(self, totals: dict[str, int]) -> tuple[Fact, ...]:
        say, ticks = self.app.say, totals["ticks"]
        facts = [Fact(say("Time"), clock(ticks, 2)), Fact(say("Score"), f"{totals['score']:,}")]
        if self._deal.mode.puzzle:
            return tuple(facts)
        return (
            *facts,
            *([Fact(say("Lines"), str(totals["lines"]))] if "lines" in totals else []),
            Fact(say(self._view.theme.level_word), str(totals["level"])),
            Fact(say("Pieces"), str(totals["pieces"])),
            Fact(say("Pieces/s"), per_second(totals["pieces"], ticks)),
            Fact(say("Attack/min"), per_minute(totals["attack"], ticks)),
            Fact(say("Seed"), str(self._deal.seed), Tone.DIM),
        )

    def _verdict(self) -> Text:
        say, standing = self.app.say, self._autosave.standing
        if not self._match.setup.scored:
            return Text(say("This game is not scored."), Tone.DIM)
        if not self._score and self._deal.mode.puzzle:
            return Text(self._view.advice(), Tone.DIM)
        if not self._score:
            return Text(say("Only a finished race is ranked."), Tone.DIM)
        if not standing:
            return Text("")
        mine = headline(self._score)
        if not standing.best:
            return Text(say("New personal best: {best}", best=mine), Tone.GOOD)
        best = headline(standing.best)
        if standing.rank == 1:
            return Text(
                say("New personal best: {best} (was {old})", best=mine, old=best), Tone.GOOD
            )
        place = {"rank": standing.rank, "games": standing.games}
        return Text(say("Number {rank} of {games}. Personal best: {best}", best=best, **place))


def headline(score: Score) -> str:
    """The figure that a game is ranked by."""
    return clock(score.ticks, 2) if score.race else f"{score.score:,}"
