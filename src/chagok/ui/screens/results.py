"""How a game went."""

from chagok.core.game import End, elapsed
from chagok.core.ticks import clock
from chagok.match.ranking import Score, score_of
from chagok.ui.app import App
from chagok.ui.keys import Key, Motion
from chagok.ui.menu import Entry, MenuScreen
from chagok.ui.scene import Fact, Facts, Part, Text, Tone
from chagok.ui.screens.home import go_home
from chagok.ui.screens.play import PlayScreen
from chagok.ui.words import ENDINGS, describe, per_minute, per_second


def headline(score: Score) -> str:
    """The figure that a game is ranked by."""
    return clock(score.ticks, 2) if score.race else f"{score.score:,}"


class ResultsScreen(MenuScreen):
    def __init__(self, app: App, play: PlayScreen) -> None:
        super().__init__(app)
        self._play = play
        self._score = score_of(play.match)

    def title(self) -> str:
        return describe(self._play.match.setup, self.app.translate)

    def heading(self) -> tuple[Part, ...]:
        play = self._play
        view = play.view.views[0]
        banner = view.banner()
        ending = Text(self.app.say(ENDINGS[play.match.end or End.RETIRED]))
        facts = Facts((self._totals(), view.outcome()))
        return (*([banner] if banner else []), ending, facts, self._verdict())

    def show(self) -> None:
        self.app.notice = None  # the verdict repeats anything that went wrong

    def entries(self) -> list[Entry]:
        app = self.app
        return [
            Entry(app.say("Play again"), self._again),
            Entry(app.say("Main menu"), lambda: go_home(app)),
        ]

    def key(self, key: Key) -> None:
        if key.name in self.app.settings.keys.layout()["restart"]:
            if key.motion in (Motion.DOWN, Motion.TAP):
                self._again()
        elif key.name != "space":  # which somebody is still dropping with
            super().key(key)

    def _again(self) -> None:
        self.app.replace(self._play.again())

    def _totals(self) -> tuple[Fact, ...]:
        game, say = self._play.match.games[0], self.app.say
        ticks, counts = elapsed(game), game.statistics()
        return (
            Fact(say("Time"), clock(ticks, 2)),
            Fact(say("Score"), f"{game.score:,}"),
            *([Fact(say("Lines"), str(counts["lines"]))] if "lines" in counts else []),
            Fact(say(self._play.view.views[0].theme.level_word), str(counts["level"])),
            Fact(say("Pieces"), str(game.pieces)),
            Fact(say("Pieces/s"), per_second(game.pieces, ticks)),
            Fact(say("Attack/min"), per_minute(counts["attack"], ticks)),
            Fact(say("Seed"), str(game.deal.seed), Tone.DIM),
        )

    def _verdict(self) -> Text:
        play, say = self._play, self.app.say
        standing = play.standing
        if play.trouble:
            return Text(self.app.explain(play.trouble), Tone.BAD)
        if not self._score:
            if play.match.setup.scored:
                return Text(say("Only a finished race is ranked."), Tone.DIM)
            return Text(say("This game is not scored."), Tone.DIM)
        if not standing:
            return Text("")
        if not standing.best:
            return Text(say("New personal best: {best}", best=headline(self._score)), Tone.GOOD)
        best = headline(standing.best)
        if standing.rank == 1:
            text = say(
                "New personal best: {best} (was {old})", best=headline(self._score), old=best
            )
            return Text(text, Tone.GOOD)
        return Text(
            say(
                "Number {rank} of {games}. Personal best: {best}",
                rank=standing.rank,
                games=standing.games,
                best=best,
            )
        )
