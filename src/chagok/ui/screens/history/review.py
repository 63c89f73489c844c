"""The moves of a game that cost most, each beside the bot's."""

from chagok.bots.game_bot import Move
from chagok.bots.review import FATAL, Moment, Review
from chagok.core.slices import Sliced, do_a_slice
from chagok.core.ticks import clock
from chagok.replay.timeline import Timeline
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.scene.game import GameScene, MovingPiece, PlayerArea, Scene, StillParts
from chagok.ui.scene.page import Fact, Page, Part, Progress, Text, Tone
from chagok.ui.views.position import position_area
from chagok.ui.views.words import player_name

SLICES_AT_ONCE = 6


class ReviewScreen(Screen):
    keys = MENU_KEYS.plus({"next_player": "tab", "swap": "s", "export": "e"})
    needs_worker = True

    def __init__(self, app: App, timeline: Timeline, seat: int | None = None) -> None:
        super().__init__(app)
        self._timeline, self._setup = timeline, timeline.match.setup
        self._swapped = False  # on a phone, the second well is small
        self._begin(next(iter(self._setup.people), 0) if seat is None else seat)

    def _begin(self, seat: int) -> None:
        self._seat, self._rules = seat, self._setup.seats[seat].rules
        self._review = Review(self._timeline, seat)
        self._moments: list[Moment] = []
        self._at = 0
        self._thinking: Sliced[None] | None = self._think()

    def _think(self) -> Sliced[None]:
        self._moments = yield from self._review.moments()

    def work(self) -> None:
        for _ in range(SLICES_AT_ONCE):
            if self._thinking and do_a_slice(self._thinking):
                self._thinking = None

    def deadline(self) -> float | None:
        return self.app.now if self._thinking else None

    def act(self, action: str) -> None:
        app, seats = self.app, len(self._setup.seats)
        if action == "back":
            app.pop()
        elif action == "next_player" and seats > 1:
            self._begin((self._seat + 1) % seats)
        elif not self._moments:
            return
        elif action == "select":
            retry = routes.practice_from(
                self._rules, app.random(), self._moments[self._at].position
            )
            app.open(retry._replace(worth_continuing=False))
        elif action == "swap":
            self._swapped = not self._swapped
        elif action == "export":
            app.open(routes.Export(self._rules, self._moments[self._at].position))
        elif action in ("left", "up", "right", "down"):
            self._at = (self._at + (-1 if action in ("left", "up") else 1)) % len(self._moments)

    def scene(self) -> Scene:
        say, name = self.app.say, player_name(self._setup, self._seat, self.app.say)
        leaving = [self.hint(say("back"), "back")]
        if len(self._setup.seats) > 1:
            leaving.append(self.hint(say("next player"), "next_player"))
        if not self._moments:
            return Page(f"{say('Review')}: {name}", self._status(), tuple(leaving), self.app.notice)
        wells = self._both_moves(self._moments[self._at], name)
        if self._swapped:
            wells.reverse()
        (first, first_piece), (second, second_piece) = wells
        hints = [
            self.hint(say("try again"), "select"),
            self.hint(say("other moves"), "left", "right"),
            *leaving,
            self.hint(say("export"), "export"),
        ]
        if self.app.by_touch:
            hints.append(self.hint(second.caption, "swap"))
        second = second._replace(queue=None)  # which leaves room for wider wells
        still = StillParts((first, second), tuple(hints), self.app.notice)
        return GameScene(still, (first_piece, second_piece))

    def _both_moves(self, moment: Moment, name: str) -> list[tuple[PlayerArea, MovingPiece | None]]:
        """The player's move, and then the bot's."""
        say = self.app.say
        cost = say("fatal") if moment.cost >= FATAL else f"{moment.cost:.1f}"
        what = (
            Fact(say("Mistake"), f"{self._at + 1}/{len(self._moments)}"),
            Fact(say("Cost"), cost, Tone.BAD),
        )
        when = (
            Fact(say("Move"), str(moment.number)),
            Fact(say("Time"), clock(max(0, moment.tick - self._setup.countdown))),
        )
        played, piece = self._player(moment, moment.played, name, what)
        played = played._replace(callouts=(Text(say(self._review.bot.unit_name), Tone.DIM),))
        return [(played, piece), self._player(moment, moment.better, say("The bot's move"), when)]

    def _status(self) -> tuple[Part, ...]:
        say, review = self.app.say, self._review
        if not self._thinking and not review.turns:
            return (Text(say("No move was made.")),)
        if not self._thinking:
            return (
                Text(say("None of the {count} moves cost much.", count=review.turns), Tone.GOOD),
            )
        return Text(say("The bot is going through the game...")), Progress("", review.per_cent, 100)

    def _player(
        self, moment: Moment, move: Move, caption: str, facts: tuple[Fact, ...]
    ) -> tuple[PlayerArea, MovingPiece | None]:
        bot, say = self._review.bot, self.app.say
        player, moving_piece = position_area(self.app, self._rules, moment.position, caption)
        effects = bot.effects(moment.situation, move)
        figures = [Fact(say(label), str(n)) for label, n in effects.items()]
        cells = bot.cells(moment.situation, move)
        if moving_piece and {(x, y) for x, y, _ in cells} & {
            (x, y) for x, y, _ in moving_piece.cells
        }:
            moving_piece = None  # it would hide the move
        well = player.well._replace(outlines=cells)
        return player._replace(well=well, facts=(*figures, *facts)), moving_piece
