"""The practice room: a game with a coach, hints, an editor and a fumen's pages."""

from collections.abc import Sequence
from typing import Any

from chagok.bots.game_bot import Move, bot_for
from chagok.bots.levels import TOP, level_of
from chagok.core.game import PRACTICE, Position
from chagok.core.inputs import Button, ButtonInput, Edit
from chagok.core.problem import Problem
from chagok.core.slices import Sliced, finish
from chagok.core.text import MAX_TEXT_BYTES
from chagok.match.games import Rules
from chagok.match.positions import PositionPage, read_position_pages
from chagok.match.practice import playable
from chagok.match.setup import Seat, solo_setup
from chagok.ui.app import App
from chagok.ui.input.keys import Key
from chagok.ui.menus.menu import Entry, nearest
from chagok.ui.scene.game import StillParts
from chagok.ui.scene.page import Cells, Fact, Hint, Text, Tone
from chagok.ui.screens.play.editor import EditorScreen
from chagok.ui.screens.play.export import ExportScreen
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.typing import TypingScreen
from chagok.ui.views.coaches import coach_for, key_caps

HINTS_KEPT = 3
_PAGE_KEYS = {"[": -1, "]": 1}


def practise_from(app: App, rules: Rules, position: Position) -> PlayScreen:
    """A quick try, which is not kept to be continued."""
    seat = Seat(rules, app.random(), rules.starting_levels[0], start=position)
    screen = PlayScreen.begin(app, solo_setup(PRACTICE.name, seat), same_seed=True)
    screen.worth_continuing = False
    return screen


class PracticeScreen(PlayScreen):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._game, self._seat = self.match.games[0], self.match.setup.seats[0]
        self._coach = coach_for(self.app, self._game)
        self._thought: Sliced[None] | None = None
        self._bot = bot_for(self._seat)
        self._hints: list[tuple[Move, Cells]] | None = None
        self._hint_for = -1, 0  # the turn that they are for
        self._drawn_by_hand = False
        self._pages: Sequence[PositionPage] = ()
        self._page = 0

    def offer_pages(self, pages: Sequence[PositionPage], page: int) -> None:
        """Offer a fumen's other pages. The game has started from this one."""
        self._pages, self._page = pages, page

    def fall(self) -> None:
        if self._game.floating:
            self.recording.apply(0, ButtonInput(Button.GRAVITY))

    def again(self) -> PlayScreen:
        fresh = super().again()
        assert isinstance(fresh, PracticeScreen)
        fresh.worth_continuing = self.worth_continuing
        if self._pages:
            fresh.offer_pages(self._pages, self._page)
            fresh._turn_page(0)
        if not self._game.floating:
            fresh.fall()
        return fresh

    def advance(self) -> None:
        super().advance()
        self._coach.watch()

    def key(self, key: Key) -> None:
        if self._pause or self.match.end:
            super().key(key)
        elif found := self._controls.input_for(key, self.app.now):
            self._coach.hear(found[1])
            self.recording.apply(*found)
            self.autosave.touched = True
            self._coach.watch()
            self.view.refresh()
            if found[1].button in (Button.UNDO, Button.REDO):
                self._find_page()
        elif command := self._controls.command_for(key):
            self._command(command)
        elif key.name in _PAGE_KEYS and key.struck and self._pages:
            self._turn_page(_PAGE_KEYS[key.name])

    def _command(self, command: str) -> None:
        if command == "hint" and self._game.in_hand and self.app.take_worker():
            self.needs_worker = True
            self._thought, self._hint_for, self._hints = self._think(), self._turn, None
        elif command == "edit":
            self._open_editor()
        else:
            super()._command(command)

    # Hints

    @property
    def _turn(self) -> tuple[int, int]:
        return self.match.moves, self._game.pieces

    def _think(self) -> Sliced[None]:
        situation = self._bot.see(self.match, 0)
        self.view.refresh()
        moves = yield from self._bot.rank(situation, level_of(self._seat.rules.game, TOP))
        self._hints = [(move, self._bot.cells(situation, move)) for move in moves[:HINTS_KEPT]]
        self.view.refresh()

    def _hint(self) -> tuple[Cells, str]:
        """The best move that can still be reached, and its keys from where the piece is now."""
        say = self.app.say
        for move, cells in self._hints or ():
            if (keys := finish(self._bot.keys(self._game, move))) is not None:
                return cells, key_caps(self.app, keys) or say("just drop")
        return (), say("Thinking...") if self._hints is None else say("No move will help.")

    def work(self) -> None:
        if self._thought and (self._hint_for != self._turn or next(self._thought, True)):
            self._thought = None

    def deadline(self) -> float | None:
        return self.app.now if self._thought else super().deadline()

    # Changing the position

    def _open_editor(self, field: str = "well") -> None:
        self.let_go()
        self.app.push(
            EditorScreen(self.app, self._seat.rules, self._game.position(), self._drawn, field)
        )

    def _drawn(self, edit: Edit | None) -> None:
        self._drawn_by_hand |= bool(edit)
        self._edited(edit)

    def _worth_asking(self) -> bool:
        return self._drawn_by_hand or super()._worth_asking()

    def _find_page(self) -> None:
        """Undo may have gone back to another."""
        rows = self._game.position().rows
        alike = [n for n, page in enumerate(self._pages) if page.position.rows == rows]
        self._page = min(alike, key=lambda n: abs(n - self._page), default=self._page)

    def _edited(self, edit: Edit | None) -> None:
        self._resume()
        if edit:
            self.recording.apply(0, edit)
            self.autosave.touched = True
            self._coach.watch()

    def _turn_page(self, step: int) -> None:
        self._page = nearest(self._page + step, len(self._pages))
        try:
            rows, queue, _, hold = playable(self._pages[self._page].position, self._seat.rules)
        except Problem as problem:
            self.app.notify(f"{self._page + 1}: {self.app.explain(problem)}", Tone.BAD)
        else:
            self.app.notice = None
            self._edited(Edit(rows, queue, hold))

    def _ask_for_position(self) -> None:
        def load(text: str) -> None:
            pages = read_position_pages(text, self._seat.rules)
            playable(pages[0].position, self._seat.rules)
            self.offer_pages(pages, 0)
            self._turn_page(0)

        title, about = (
            self.app.say("Import"),
            self.app.say("Paste a fumen or a link, or type rows with / between."),
        )
        self.app.push(TypingScreen(self.app, title, about, "", MAX_TEXT_BYTES, load))

    def _pause_entries(self) -> list[Entry]:
        app, entries = self.app, super()._pause_entries()

        def export() -> None:
            app.push(ExportScreen(app, self._seat.rules, self._game.position()))

        return [
            entries[0],
            Entry(app.say("Edit the well"), self._open_editor),
            Entry(app.say("Set the queue"), lambda: self._open_editor("queue")),
            Entry(app.say("Import"), self._ask_for_position),
            Entry(app.say("Export"), export),
            *entries[1:],
        ]

    # The scene

    def _still_parts(self, hidden: bool) -> StillParts:
        still, say = super()._still_parts(hidden), self.app.say
        player = self._coach.annotate(still.players[0])
        gravity = Fact(say("Gravity"), say("off") if self._game.floating else say("on"))
        player = player._replace(facts=(*player.facts, gravity))
        if hidden:
            player = player._replace(well=player.well._replace(outlines=()))
        elif self._hint_for == self._turn:
            cells, keys = self._hint()
            player = player._replace(
                well=player.well._replace(outlines=cells),
                callouts=(Text(say("Hint"), Tone.GOOD), Text(keys, Tone.ACCENT)),
            )
        if len(self._pages) > 1:
            page = Fact(say("Page"), f"{self._page + 1}/{len(self._pages)}")
            player = player._replace(facts=(*player.facts, page))
            still = still._replace(hints=(Hint("[ ]", say("pages")), *still.hints))
        if self._pages and (comment := self._pages[self._page].comment) and not hidden:
            still = still._replace(comment=comment)
        return still._replace(players=(player,))
