"""Choosing a drill, and how hard it is."""

from functools import partial

from chagok.learn.drills import DRILL_FIGURES, DRILLS, Drill, DrillProgress
from chagok.match.games import GAMES
from chagok.ui.app import App
from chagok.ui.menus.cards import OPTIONS_KEYS, CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.scene.page import Card, CardShape, Hint, Part, Text, Tone
from chagok.ui.scene.pictures import Board, Hue
from chagok.ui.screens.learn.drill_run import drill_screen, drill_title
from chagok.ui.screens.start.pictures import game_picture

_PICTURES = {
    "blocks/finesse": (Hue.BLUE, ".TTT.. ..T... ...... ...... ...ttt OO..t."),
    "blocks/perfect-clears": (Hue.YELLOW, "...... ...... LLLjjj LOOooj JOOooI JJJIII"),
    "blocks/dig": (Hue.ORANGE, "...... LLL... LXXXXX XXX.XX X.XXXX XXXX.X"),
    "blocks/four-wide": (Hue.TEAL, "X....X X....X X.zz.X X..zzX XXX..X XX.XXX"),
    "blocks/timer": (Hue.RED, "...... SS..J. XXXX.X XXXX.X X.XXXX X.XXXX"),
    "blocks/backfire": (Hue.PURPLE, ".....I JJOO.I JSOOTI SSTTTI XX.XXX XX.XXX"),
    "chains/extend": (Hue.BLUE, "...... ...... .GBy.. .RGBy. .RGBy. .RGBY."),
    "chains/timer": (Hue.RED, "O.OO.O ...... ...... OO.O.O GORROB GGYOBB"),
    "chains/backfire": (Hue.PURPLE, "OOOOOO ...... .GB... .RGB.. RRGB.. .RGB.."),
}


class DrillsScreen(CardScreen):
    keys = OPTIONS_KEYS
    needs_start = True

    def __init__(self, app: App, game: str) -> None:
        super().__init__(app)
        self._game, self._drills = game, DRILLS[game]
        self._progress = DrillProgress()

    def show(self) -> None:
        self.app.ask(lambda store: store.learning(DRILL_FIGURES), self._take)

    def _take(self, progress: DrillProgress) -> None:
        """The levels that were chosen here hold even if they could not be saved."""
        self._progress = progress._replace(levels={**progress.levels, **self._progress.levels})

    def title(self) -> str:
        return self.app.say("{game} drills", game=self.app.say(GAMES[self._game].title))

    def rows(self) -> list[ChoiceRow]:
        choices = [Choice(self._card(drill), partial(self._start, drill)) for drill in self._drills]
        return in_rows_of(2 if len(choices) % 2 == 0 else 1, CardShape.WIDE, choices)

    def _card(self, drill: Drill) -> Card:
        hue, drawing = _PICTURES[drill.name]
        picture = Board.drawn(drawing, game_picture(self._game).round)
        title = drill_title(self.app, drill, self._progress.level_of(drill))
        return Card(title, picture, self.app.say(drill.about), hue=hue)

    def footing(self) -> tuple[Part, ...]:
        say, drill = self.app.say, self._drills[self.at]
        best = self._progress.best(drill.key(self._progress.level_of(drill)))
        words = say("Best {best}", best=say(drill.figure, count=best)) if best else ""
        return (Text(words, Tone.ACCENT),)

    def buttons(self) -> tuple[Hint, ...]:
        start = self.hint(self.app.say("start"), "select")
        if len(self._drills[self.at].levels) == 1:
            return (start,)
        return self.hint(self.app.say("difficulty"), "options"), start

    def act(self, action: str) -> None:
        if action != "options":
            super().act(action)
            return
        drill, progress = self._drills[self.at], self._progress
        harder = (drill.levels.index(progress.level_of(drill)) + 1) % len(drill.levels)

        def choose(now: DrillProgress) -> DrillProgress:
            return now._replace(levels={**now.levels, drill.name: drill.levels[harder]})

        self._progress = choose(progress)
        self.app.ask(lambda store: store.change_learning(DRILL_FIGURES, choose))

    def _start(self, drill: Drill) -> None:
        self.app.push(drill_screen(self.app, drill, self._progress.level_of(drill)))
