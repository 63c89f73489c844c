"""The moves of a game that cost most, each beside the bot's."""

from chagok.bots.game_bot import Move
from chagok.bots.review import FATAL, Moment, Review
from chagok.core.slices import Sliced
from chagok.core.ticks import clock
from chagok.match.setup import Setup
from chagok.replay.timeline import Timeline
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import TOUCH
from chagok.ui.menus.menu import meaning
from chagok.ui.scene.game import GameScene, MovingPiece, PlayerArea, Scene, StillParts
from chagok.ui.scene.page import Fact, Hint, Page, Part, Progress, Text, Tone
from chagok.ui.screens.play.export import ExportScreen
from chagok.ui.screens.play.practice import practise_from
from chagok.ui.views.position import position_area
from chagok.ui.views.words import player_name

SLICES_AT_ONCE = 6


def can_review(setup: Setup) -> bool:
    """A puzzle has an aim of its own, which the bot does not know."""
    return not setup.mode_for(setup.seats[0]).puzzle


class ReviewScreen(Screen):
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
        self._thought: Sliced[None] | None = self._think()

    def _think(self) -> Sliced[None]:
        self._moments = yield from self._review.moments()

    def work(self) -> None:
        for _ in range(SLICES_AT_ONCE):
            if self._thought and next(self._thought, True):
                self._thought = None

    def deadline(self) -> float | None:
        return self.app.now if self._thought else None

    def key(self, key: Key) -> None:
        app, meant = self.app, meaning(key)
        if meant == "back":
            app.pop()
        elif key.name == "tab":
            if key.struck and len(self._setup.seats) > 1:
                self._begin((self._seat + 1) % len(self._setup.seats))
        elif not self._moments:
            return
        elif meant == "pick":
            app.push(practise_from(app, self._rules, self._moments[self._at].position))
        elif key.name == "s" and key.struck:
            self._swapped = not self._swapped
        elif key.name == "e" and key.struck:
            app.push(ExportScreen(app, self._rules, self._moments[self._at].position))
        elif meant in ("left", "up", "right", "down"):
            self._at = (self._at + (-1 if meant in ("left", "up") else 1)) % len(self._moments)

    def scene(self) -> Scene:
        say, name = self.app.say, player_name(self._setup, self._seat, self.app.say)
        others = [Hint("Tab", say("next player"))] * (len(self._setup.seats) > 1)
        leaving = Hint("Esc", say("back")), *others
        if not self._moments:
            return Page(f"{say('Review')}: {name}", self._status(), leaving, self.app.notice)
        moment = self._moments[self._at]
        cost = say("fatal") if moment.cost >= FATAL else f"{moment.cost:.1f}"
        what = (
            Fact(say("Mistake"), f"{self._at + 1}/{len(self._moments)}"),
            Fact(say("Cost"), cost, Tone.BAD),
        )
        when = (
            Fact(say("Move"), str(moment.number)),
            Fact(say("Time"), clock(max(0, moment.tick - self._setup.countdown))),
        )
        played, ours = self._player(moment, moment.played, name, what)
        better, theirs = self._player(moment, moment.better, say("The bot's move"), when)
        played = played._replace(callouts=(Text(say(self._review.bot.unit_name), Tone.DIM),))
        wells = [(played, ours), (better, theirs)]
        (first, in_first), (second, in_second) = wells[::-1] if self._swapped else wells
        second = second._replace(queue=None)  # which leaves room for wider wells
        hints = Hint("Enter", say("try again")), Hint("← →", say("other moves")), *leaving
        tools = Hint("E", say("export")), *[Hint("S", second.caption)] * (self.app.pad == TOUCH)
        still = StillParts((first, second), (*hints, *tools), self.app.notice)
        return GameScene(still, (in_first, in_second))

    def _status(self) -> tuple[Part, ...]:
        say, review = self.app.say, self._review
        if not self._thought and not review.turns:
            return (Text(say("No move was made.")),)
        if not self._thought:
            return (
                Text(say("None of the {count} moves cost much.", count=review.turns), Tone.GOOD),
            )
        return Text(say("The bot is going through the game...")), Progress("", review.per_cent, 100)

    def _player(
        self, moment: Moment, move: Move, caption: str, facts: tuple[Fact, ...]
    ) -> tuple[PlayerArea, MovingPiece | None]:
        bot, say = self._review.bot, self.app.say
        player, moving_piece = position_area(self.app, self._rules, moment.position, caption)
        effects = [Fact(say(label), str(n)) for label, n in bot.effects(moment.situation, move)]
        cells = bot.cells(moment.situation, move)
        if moving_piece and {cell[:2] for cell in cells} & {
            cell[:2] for cell in moving_piece.piece
        }:
            moving_piece = None  # it would hide the move
        well = player.well._replace(outlines=cells)
        return player._replace(well=well, facts=(*effects, *facts)), moving_piece
