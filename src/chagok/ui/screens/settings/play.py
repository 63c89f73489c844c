"""What is shown during a game, with a game beside the menu that shows it."""

from functools import partial

from chagok.core.game import Game
from chagok.core.position import Position
from chagok.core.problem import N_
from chagok.match.games import DEFAULT_GAME, GAMES
from chagok.match.match import Match
from chagok.match.setup import Seat, Setup
from chagok.modes.endless import Endless
from chagok.modes.lines import Sprint
from chagok.modes.mode import Figure, Mode, Stat
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import Cursor, Entry, chooser, nearest, switch, way_out
from chagok.ui.scene.game import GameScene, StillParts
from chagok.ui.scene.page import Page, Text, Tone
from chagok.ui.screens.settings.words import reduced_motion_entry, theme_entry
from chagok.ui.views.match import MatchView

_COUNTDOWNS = {"none": N_("none"), "short": N_("short"), "usual": N_("usual"), "long": N_("long")}
# By their names in the settings: each one's label, and what it is.
_FIGURES = {
    "time": (N_("Time"), N_("The time that you have played.")),
    "lines": (N_("Lines"), N_("The lines that you have cleared.")),
    "score": (N_("Score"), N_("Where the score is the large figure, it always shows.")),
    "level": (N_("Level"), N_("How fast the pieces fall.")),
    "rates": (N_("Speed"), N_("Pieces a second and attack a minute.")),
    "pace": (N_("Pace"), N_("Seconds behind your best race.")),
    "streaks": (N_("Streaks"), N_("Back to back, combo and the longest chain.")),
}


class EveryFigure(Sprint):
    """A sprint has all the figures but one."""

    def figures(self, game: Game, ticks: int) -> tuple[Stat | Figure, ...]:
        return *super().figures(game, ticks), Stat.SCORE


# For each game, a mode and a well that has every colour. The top row comes first.
_PREVIEWS: dict[str, tuple[Mode, str, str]] = {
    "blocks": (
        EveryFigure(),
        "L......... L......ZZ. LLS...OOZZ JJSS..OOT. JIIIIS.TTT XXXXXX.XXX",
        "T",
    ),
    "chains": (Endless(), "P..... PGBY.. RRGBY. PGBYYO RGBOPP", "RB"),
}


class PlaySettingsScreen(Screen):
    """It is no `MenuScreen`, since its scene is a game, with the menu as the dialog."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cursor = Cursor()
        self._preview(DEFAULT_GAME)

    def _preview(self, game: str) -> None:
        mode, drawing, queue = _PREVIEWS[game]
        rules, start = GAMES[game].default_rules, Position(tuple(drawing.split()[::-1]), queue)
        seat = Seat(rules, seed=1, level=rules.starting_levels[0], start=start)
        self._game, self._view = game, MatchView(self.app, Match(Setup(mode, (seat,))))

    def entries(self) -> list[Entry]:
        app, say, options = self.app, self.app.say, self.app.settings.play
        return [
            theme_entry(app),
            self._switch("ghost", say("Ghost"), say("Show where the piece will land.")),
            self._switch("grid", say("Grid"), say("Mark the empty cells, if the theme does.")),
            self._switch(
                "colour_blind", say("Colour-blind"), say("Colours that are easier to tell apart.")
            ),
            reduced_motion_entry(app),
            chooser(
                say("Countdown"),
                list(_COUNTDOWNS),
                options.countdown,
                partial(self._set, "countdown"),
                say("Before a game of your own. With none, a restart is instant."),
                lambda length: say(_COUNTDOWNS[length]),
            ),
            *map(self._figure, _FIGURES),
            chooser(
                say("Preview"),
                list(GAMES),
                self._game,
                self._preview,
                say("The options are the same for both games."),
                lambda game: say(GAMES[game].title),
            ),
        ]

    def _set(self, name: str, value: object) -> None:
        self.app.change(self.app.settings.with_play(**{name: value}))

    def _switch(self, name: str, label: str, about: str) -> Entry:
        on = getattr(self.app.settings.play, name)
        return switch(self.app, label, on, partial(self._set, name), about)

    def _figure(self, name: str) -> Entry:
        app, figures, (label, about) = self.app, self.app.settings.play.figures, _FIGURES[name]

        def choose(shown: bool) -> None:
            self._set("figures", figures._replace(**{name: shown}))

        def show(shown: bool) -> str:
            return app.say("shown") if shown else app.say("hidden")

        shown = getattr(figures, name)
        return chooser(app.say(label), (True, False), shown, choose, app.say(about), show)

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        else:
            self.cursor.act(action, self.entries())

    def point(self, row: int) -> bool:
        self.cursor.at = nearest(row, len(self.entries()))
        return True

    def scene(self) -> GameScene:
        say, entries = self.app.say, self.entries()
        menu = self.cursor.menu(entries)
        hints = (
            self.hint(say("choose"), "up", "down"),
            self.hint(say("change"), "left", "right"),
            *way_out(self),
        )
        about = Text(entries[menu.selected].about, Tone.DIM, lines=3)
        page = Page(say("In play"), (menu, about), hints, screen=self.number)
        (player,) = self._view.players()
        # Without the previews, the well and the menu fit side by side in 80 columns.
        player = player._replace(caption=say("Preview"), hold=None, queue=None)
        # A window leaves out a figure that has no value yet, but here each must be seen.
        facts = (fact._replace(value="0") if fact.value == "-" else fact for fact in player.facts)
        player = player._replace(facts=tuple(facts))
        still = StillParts((player,), (), self.app.notice, page)
        return self._view.scene(still, running=False)
