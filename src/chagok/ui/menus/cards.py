"""A screen of cards to pick from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import MENU_KEYS
from chagok.ui.menus.menu import SIDEWAYS, moved, nearest, way_out
from chagok.ui.scene.page import Card, CardRow, Cards, CardShape, Hint, Page, Part

OPTIONS_KEYS = MENU_KEYS.plus({"options": "o tab"})


class Choice(NamedTuple):
    card: Card
    pick: Callable[[], None]  # for Enter


class ChoiceRow(NamedTuple):
    shape: CardShape
    choices: Sequence[Choice]


def in_rows_of(across: int, shape: CardShape, choices: Sequence[Choice]) -> list[ChoiceRow]:
    starts = range(0, len(choices), across)
    return [ChoiceRow(shape, choices[start : start + across]) for start in starts]


class CardScreen(Screen):
    """A subclass gives `rows`, which are made afresh each time, and as a rule `title`."""

    needs_start = False  # see `Cards`

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = 0
        # How far across the page the cursor is, from 0 to 1. Up and Down keep it, so that going
        # through a row of fewer cards and back comes to the same card.
        self._across: float | None = None

    def title(self) -> str:
        return ""

    def heading(self) -> tuple[Part, ...]:
        """What goes above the cards."""
        return ()

    def rows(self) -> list[ChoiceRow]:
        raise NotImplementedError

    def footing(self) -> tuple[Part, ...]:
        """What goes below them."""
        return ()

    def buttons(self) -> tuple[Hint, ...]:
        """Hints that are drawn large. With none, there is a plain hint for Enter."""
        return ()

    def choices(self) -> list[Choice]:
        return [choice for row in self.rows() for choice in row.choices]

    def act(self, action: str) -> None:
        choices = self.choices()
        self.at = nearest(self.at, len(choices))  # there may be fewer than there were
        if action == "back":
            self.app.pop()
        elif action == "select":
            choices[self.at].pick()
        elif action in SIDEWAYS:
            self.point((self.at + SIDEWAYS[action]) % len(choices))
        elif action in ("up", "down"):
            self._change_row(action)
        else:
            self.point(moved(self.at, len(choices), action))

    def _change_row(self, action: str) -> None:
        lengths = [len(row.choices) for row in self.rows()]
        if len(lengths) == 1:  # a narrow screen may have them one above another
            self.point(moved(self.at, lengths[0], action))
            return
        row, column = 0, self.at
        while column >= lengths[row]:
            row, column = row + 1, column - lengths[row]
        if self._across is None:
            self._across = (column + 0.4) / lengths[row]  # a little left of the card's middle
        row = moved(row, len(lengths), action)
        self.at = sum(lengths[:row]) + int(self._across * lengths[row])

    def point(self, row: int) -> bool:
        self.at, self._across = nearest(row, len(self.choices())), None
        return True

    def scene(self) -> Page:
        say, rows = self.app.say, self.rows()
        cards = Cards(
            tuple(CardRow(row.shape, tuple(each.card for each in row.choices)) for row in rows),
            nearest(self.at, sum(len(row.choices) for row in rows)),
            self.needs_start,
        )
        arrows = ("left", "right", "up", "down") if len(rows) > 1 else ("left", "right")
        buttons = self.buttons()
        hints = (
            self.hint(say("choose"), *arrows),
            *(buttons or [self.hint(say("select"), "select")]),
            *way_out(self),
        )
        parts = (*self.heading(), cards, *self.footing())
        return Page(self.title(), parts, hints, self.app.notice, buttons)
