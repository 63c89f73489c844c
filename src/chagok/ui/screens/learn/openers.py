"""The opener trainer: choosing an opener, and building it from one real bag after another."""

from functools import partial

from chagok.core.position import letter_of
from chagok.core.problem import N_
from chagok.learn.lesson import Picture
from chagok.learn.openers import RULES, Deal, Opener, deal, first_bag, read_openers
from chagok.learn.task import Assist
from chagok.ui.app import App, Screen
from chagok.ui.menus.cards import CardScreen, Choice, ChoiceRow, in_rows_of
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Card, CardShape, Fact, Part, Swatch, Text, Tone
from chagok.ui.scene.pictures import Hue
from chagok.ui.scene.themes import THEMES
from chagok.ui.screens.learn.picture import board_of
from chagok.ui.screens.learn.task import TaskScreen
from chagok.ui.views.blocks.view import swatch

_HUES = Hue.PURPLE, Hue.RED, Hue.TEAL


class OpenersScreen(CardScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._openers = read_openers(app.host.course("openers"))

    def title(self) -> str:
        return self.app.say("Opener trainer")

    def heading(self) -> tuple[Part, ...]:
        about = self.app.say("You get real first bags, and an outline that each one allows.")
        return (Text(about, Tone.DIM),)

    def rows(self) -> list[ChoiceRow]:
        translate, choices = self.app.translate, []
        for number, opener in enumerate(self._openers):
            title, about = opener.title.render(translate), opener.about.render(translate)
            board = board_of(Picture((), opener.builds[0].outlines), "blocks")
            card = Card(title, board, about, hue=_HUES[number % len(_HUES)])
            choices.append(Choice(card, partial(self._start, opener)))
        return in_rows_of(1, CardShape.LARGE, choices)

    def _start(self, opener: Opener) -> None:
        self.app.push(Training(self.app, opener).next_screen())


class Training:
    """What lasts from one bag to the next."""

    def __init__(self, app: App, opener: Opener) -> None:
        self.app, self.opener = app, opener
        self.assist = Assist.OUTLINES
        self.built = 0

    @property
    def title(self) -> str:
        return self.opener.title.render(self.app.translate)

    def next_screen(self) -> Screen:
        dealt = deal(self.opener, first_bag(self.app.random()))
        return BagScreen(self, dealt) if dealt.task else NoBuildScreen(self, dealt.bag)

    def next_bag(self) -> Entry:
        def go() -> None:
            screen = self.next_screen()
            self.app.pop()
            self.app.push(screen)

        return Entry(self.app.say("Next bag"), go)


class BagScreen(TaskScreen):
    def __init__(self, training: Training, dealt: Deal) -> None:
        assert dealt.task
        self._training, self._dealt = training, dealt
        self._counted = False
        super().__init__(training.app, dealt.task, training.assist)

    def caption(self) -> str:
        return self._training.title

    def facts(self) -> tuple[Fact, ...]:
        return (Fact(self.app.say("Bags built"), str(self._training.built)),)

    def words(self) -> str:
        say = self.app.say
        if self.assist is Assist.ALONE:
            return say(
                "The bag is {bag}. Build it from memory, either way round.", bag=self._dealt.bag
            )
        if self._dealt.mirrored:
            return say("The bag is {bag}, which needs the mirror image.", bag=self._dealt.bag)
        return say(
            "The bag is {bag}. Hold a piece that has nothing to rest on yet.", bag=self._dealt.bag
        )

    def on_solved(self) -> None:
        if not self._counted:
            self._training.built += 1
        self._counted = True

    def onward(self) -> list[Entry]:
        return [self._training.next_bag(), self._outlines_entry()]

    def ways_out(self) -> list[Entry]:
        return [*super().ways_out(), *self.onward()]

    def _outlines_entry(self) -> Entry:
        outlined = self.assist is Assist.OUTLINES

        def change() -> None:
            self.assist = self._training.assist = Assist.ALONE if outlined else Assist.OUTLINES
            self.begin()

        return Entry(self.app.say(N_("No outlines") if outlined else N_("With outlines")), change)


class NoBuildScreen(MenuScreen):
    def __init__(self, training: Training, bag: str) -> None:
        super().__init__(training.app)
        self._training, self._bag = training, bag

    def title(self) -> str:
        return self._training.title

    def heading(self) -> tuple[Part, ...]:
        say, all_seven = self.app.say, swatch(THEMES[RULES.theme])
        in_order = sorted(all_seven.pieces, key=lambda cells: self._bag.index(letter_of(cells)))
        return (
            Swatch(tuple(in_order), all_seven.theme),
            Text(
                say("The bag {bag} allows none of this opener's builds.", bag=self._bag),
                Tone.ACCENT,
            ),
            Text(
                say("Too many pieces come before those that they rest on. Stack flat instead."),
                Tone.DIM,
            ),
        )

    def entries(self) -> list[Entry]:
        return [self._training.next_bag()]
