"""The practice room: a game with a coach, hints, an editor and a fumen's pages."""

from typing import NamedTuple

from chagok.bots.game_bot import TOP_LEVEL, Move
from chagok.bots.games import bot_for
from chagok.core.events import EventReader
from chagok.core.inputs import Button, ButtonInput, Edit
from chagok.core.position import Cells, PositionPage
from chagok.core.problem import Problem
from chagok.core.slices import Sliced, do_a_slice, finish
from chagok.core.text import MAX_TEXT_BYTES
from chagok.match.positions import read_position_pages
from chagok.match.practice import edit_to, with_room
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.keymap import KeyMap
from chagok.ui.linked_puzzle import puzzle_in
from chagok.ui.menus.menu import Entry, link, nearest
from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.screens.play.controls import SeatInput
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.stored.pages import PastedPages, read_pages, write_pages
from chagok.ui.stored.store import Store
from chagok.ui.views.coach import key_caps
from chagok.ui.views.games import GAME_UIS
from chagok.ui.views.words import ROOM_MADE

SUGGESTIONS_KEPT = 3  # in case the piece has been moved past the best


class Suggestion(NamedTuple):
    move: Move
    cells: Cells


class PracticeScreen(PlayScreen):
    keys = KeyMap(once={"previous_page": "[", "next_page": "]"})

    def __init__(self, app: App, route: routes.Play) -> None:
        super().__init__(app, route)
        self._game, self._rules = self.match.games[0], self.match.setup.seats[0].rules
        self._events = EventReader(self._game.events)
        self._coach = GAME_UIS[self._rules.game].coach(app, self._game)
        self._bot = bot_for(self._rules.game)
        self._thinking: Sliced[None] | None = None
        self._suggestions: list[Suggestion] | None = None  # None while the bot thinks
        self._suggestions_for: object = None  # the turn
        self._drawn_by_hand = False
        self._pieces_at_start = self._game.pieces
        self._pages, self._page, self._pasted = route.pages, route.page, route.pasted
        self._note_page()
        if self._pages and self._pages[self._page].position != self._game.setup.start:
            self._turn_page(0)  # on a restart, the page that had been reached
        if route.saved_as:
            app.ask(self._load_pages, self._take_pages, self._pages_lost)
        if route.gravity:
            self.recording.apply(0, ButtonInput(Button.GRAVITY))

    def again(self) -> routes.Play:
        gravity = not self._game.floating
        again = super().again()._replace(gravity=gravity)
        return again._replace(pages=self._pages, page=self._page, pasted=self._pasted)

    def advance(self) -> None:
        super().advance()
        self._tell_the_coach()

    def give(self, pressed: SeatInput) -> None:
        self._coach.on_key(pressed.given)
        touched = self.autosave.touched
        super().give(pressed)
        # Moving the first piece about is only looking. There is work to keep once it has landed.
        self.autosave.touched = touched or self._game.pieces > self._pieces_at_start
        self._tell_the_coach()
        self.view.refresh()  # a hint's keys change with every move
        if pressed.given.button in (Button.UNDO, Button.REDO):
            self._find_page()

    def _tell_the_coach(self) -> None:
        for event in self._events.take():
            self._coach.on_event(event)

    def command(self, action: str) -> None:
        if action == "hint":
            self._ask_the_bot()
        elif action == "edit":
            self._open_editor()
        elif action in ("previous_page", "next_page") and self._pages:
            self._turn_page(1 if action == "next_page" else -1)
        else:
            super().command(action)

    # The bot's hints

    @property
    def _turn(self) -> object:
        """Something that differs from each turn to the next."""
        return self.match.moves, self._game.pieces

    def _ask_the_bot(self) -> None:
        if self._game.in_hand and self.app.take_worker():
            self.needs_worker = True
            self._suggestions, self._suggestions_for = None, self._turn
            self._thinking = self._think()

    def _think(self) -> Sliced[None]:
        bot = self._bot
        situation = bot.see(self.match, 0)
        self.view.refresh()
        moves = yield from bot.rank(situation, bot.level(TOP_LEVEL))
        best = moves[:SUGGESTIONS_KEPT]
        self._suggestions = [Suggestion(move, bot.cells(situation, move)) for move in best]
        self.view.refresh()

    def work(self) -> None:
        if self._thinking and (self._suggestions_for != self._turn or do_a_slice(self._thinking)):
            self._thinking = None

    def deadline(self) -> float | None:
        return self.app.now if self._thinking else super().deadline()

    def _with_suggestion(self, player: PlayerArea) -> PlayerArea:
        """Show the best move that can still be reached, and its keys from where the piece is."""
        say = self.app.say
        cells: Cells = ()
        words = say("Thinking...") if self._suggestions is None else say("No move will help.")
        for suggestion in self._suggestions or ():
            keys = finish(self._bot.keys(self._game, suggestion.move))
            if keys is not None:
                cells, words = suggestion.cells, key_caps(self.app, keys) or say("just drop")
                break
        return player._replace(
            well=player.well._replace(outlines=cells),
            callouts=(Text(say("Hint"), Tone.GOOD), Text(words, Tone.ACCENT)),
        )

    # Changing the position

    def _open_editor(self, part: str = "well") -> None:
        self.let_go()
        self.app.open(routes.Editor(self._rules, self._game.position(), self._drawn, part))

    def _drawn(self, edit: Edit | None) -> None:
        if edit:
            self._drawn_by_hand = self.autosave.touched = True
            self._edit(edit)
        self.close_menu()

    def _edit(self, edit: Edit) -> None:
        self.recording.apply(0, edit)
        self._tell_the_coach()

    def _worth_asking(self) -> bool:
        return self._drawn_by_hand or super()._worth_asking()

    def _restart(self) -> None:
        """Restarting deletes the saved game, so the new one must keep the fumen in its place."""
        super()._restart()
        fresh = self.app.screens[-1]
        if self._pasted and self.autosave.begun and isinstance(fresh, PracticeScreen):
            fresh.autosave.touched = True
            fresh.autosave.save()

    def _import(self, text: str) -> routes.Route:
        self._pages, self._page, self._pasted = read_position_pages(text, self._rules), 0, text
        self._turn_page(0)
        self.autosave.touched = True
        self.autosave.save()
        return puzzle_in(self.app, text)

    def _export(self) -> None:
        self.app.open(routes.Export(self._rules, self._game.position()))

    # A fumen's pages

    def _note_page(self) -> None:
        """Have the next save keep the pages, and which of them is open."""
        if self._pasted:
            self.autosave.pages = write_pages(PastedPages(self._pasted, self._page))

    def _load_pages(self, store: Store) -> tuple[PastedPages, tuple[PositionPage, ...]] | None:
        """The store's thread does this, since a long fumen takes a while to read."""
        data = store.pages(self._route.saved_as)
        if not data:
            return None
        pasted = read_pages(data)
        return pasted, read_position_pages(pasted.text, self._rules)

    def _take_pages(self, kept: tuple[PastedPages, tuple[PositionPage, ...]] | None) -> None:
        if kept and not self._pages:
            pasted, self._pages = kept
            self._pasted, self._page = pasted.text, nearest(pasted.page, len(self._pages))
            self.view.refresh()

    def _pages_lost(self, problem: Problem) -> None:
        self.app.complain(Problem("The other pages are missing: {cause}", cause=problem.phrase))

    def _find_page(self) -> None:
        """Undo may have gone back to another."""
        rows = self._game.position().rows
        alike = [n for n, page in enumerate(self._pages) if page.position.rows == rows]
        self._page = min(alike, key=lambda n: abs(n - self._page), default=self._page)
        self._note_page()

    def _turn_page(self, step: int) -> None:
        self._page = nearest(self._page + step, len(self._pages))
        self._note_page()
        position = self._pages[self._page].position
        # A page with no queue leaves the player the pieces that they have.
        queue = position.queue or self._game.position(ahead=1).queue
        rows = with_room(position._replace(queue=queue), self._rules).rows
        self.app.notice = None
        if rows != position.rows:
            self.app.notify(self.app.say(ROOM_MADE))
        self._edit(edit_to(position._replace(rows=rows)))
        self.close_menu()

    # The pause menu

    def _pause_entries(self) -> list[Entry]:
        say = self.app.say
        resume, *others = super()._pause_entries()
        about = say("Paste a fumen or a link, or type rows with / between.")
        typing = routes.Typing(say("Import"), about, MAX_TEXT_BYTES, self._import)
        return [
            resume,
            Entry(say("Edit the well"), self._open_editor),
            Entry(say("Set the queue"), lambda: self._open_editor("queue")),
            link(self.app, say("Import"), typing),
            Entry(say("Export"), self._export),
            *others,
        ]

    # The scene

    def make_still_parts(self) -> StillParts:
        still, say = super().make_still_parts(), self.app.say
        player = self._coach.annotate(still.players[0])
        gravity = Fact(say("Gravity"), say("off") if self._game.floating else say("on"))
        player = player._replace(facts=(*player.facts, gravity))
        if self.menu:
            player = player._replace(well=player.well._replace(outlines=()))
        elif self._suggestions_for == self._turn:
            player = self._with_suggestion(player)
        if len(self._pages) > 1:
            page = Fact(say("Page"), f"{self._page + 1}/{len(self._pages)}")
            player = player._replace(facts=(*player.facts, page))
            turning = self.hint(say("pages"), "previous_page", "next_page")
            still = still._replace(hints=(turning, *still.hints))
        if self._pages and not self.menu:
            still = still._replace(comment=self._pages[self._page].comment)
        return still._replace(players=(player,))
