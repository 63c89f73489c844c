"""The practice room: a game with a coach, hints, an editor and a fumen's pages."""

from typing import TYPE_CHECKING

from chagok.core.events import EventReader
from chagok.core.inputs import Button, ButtonInput, Edit
from chagok.core.position import Position, PositionPage
from chagok.core.problem import Problem
from chagok.core.text import MAX_TEXT_BYTES
from chagok.match.games import game_of
from chagok.match.positions import read_position_pages
from chagok.match.practice import edit_to, with_room
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.keymap import KeyMap
from chagok.ui.linked_puzzle import puzzle_in
from chagok.ui.menus.menu import Entry, chooser, link, nearest, switch
from chagok.ui.scene.game import PlayerArea, StillParts
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.screens.play.bot_hint import BotHint
from chagok.ui.screens.play.controls import SeatInput
from chagok.ui.screens.play.page_outline import NEXT, OFF, PageOutline
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.play.tools import ToolsScreen
from chagok.ui.stored.pages import PastedPages, read_pages, write_pages
from chagok.ui.stored.store import Store
from chagok.ui.views.games import GAME_UIS
from chagok.ui.views.words import ROOM_MADE

if TYPE_CHECKING:
    from chagok.ui.screens.play.solver import Solver


class PracticeScreen(PlayScreen):
    keys = KeyMap(once={"previous_page": "[", "next_page": "]", "outline": "\\"})

    def __init__(self, app: App, route: routes.Play) -> None:
        super().__init__(app, route)
        self._game, self._rules = self.match.games[0], self.match.setup.seats[0].rules
        self._events = EventReader(self._game.events)
        self._coach = GAME_UIS[self._rules.game].coach(app, self._game)
        self._bot_hint = BotHint(app, self.match)
        self._has_solver = GAME_UIS[self._rules.game].has_solver
        self._solver: Solver | None = None  # while it is on
        self._outline = PageOutline(self._game)
        self._own_view = self.view.views[0]
        self._own_view.marks_bags = True
        self._drawn_by_hand = False
        self._pieces_at_start = self._game.pieces
        self._pages, self._page, self._pasted = route.pages, route.page, route.pasted
        self._note_page()
        if self._pages and self._pages[self._page].position != self._game.setup.start:
            self._turn_page(0)  # on a restart, the page that had been reached
        if route.saved_as:
            app.ask(self._load_pages, self._take_pages, self._pages_lost)
        if route.gravity:
            self._switch_gravity()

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
        self._follow()

    def _follow(self) -> None:
        """Have the outlines keep up with the game."""
        self._outline.follow()
        if self._solver and self._game.in_hand:
            self._solver.follow(self._position())
            if self._solver.finished:
                self._solver = None

    def command(self, action: str) -> None:
        if action == "hint":
            self._ask_the_bot()
        elif action == "solve" and self._has_solver:
            self._switch_solver()
        elif action == "long_queue":
            self._set_long_queue(not self._own_view.long_queue)
        elif action == "outline" and self._has_drawings:
            self._ask_for_outline(NEXT if self._outline.choice == OFF else OFF)
        elif action == "edit":
            self._open_editor()
        elif action in ("previous_page", "next_page") and self._pages:
            self._turn_page(1 if action == "next_page" else -1)
        else:
            super().command(action)

    def _actions(self, seat: int) -> set[str]:
        actions = super()._actions(seat)
        return actions if self._has_solver else actions - {"solve"}

    # The queue

    def show(self) -> None:
        self._own_view.long_queue = self.app.settings.play.long_queue
        super().show()

    def _set_long_queue(self, on: bool) -> None:
        self.app.change(self.app.settings.with_play(long_queue=on))
        self._own_view.long_queue = on
        self._follow()
        self.view.refresh()

    def _position(self) -> Position:
        """With as many of the next pieces as the player is shown."""
        position = self._game.position()
        if not self._own_view.long_queue:
            return position
        letters = game_of(self._rules).letters_a_piece
        previews = len(position.queue) // letters - self._game.in_hand
        return self._game.position(ahead=self._own_view.long_queue_length - previews)

    # Hints and perfect clears

    def _take_worker(self) -> bool:
        self.needs_worker = self.app.take_worker()
        return self.needs_worker

    def _ask_the_bot(self) -> None:
        if self._game.in_hand and self._take_worker():
            self._solver = None  # their outlines could not be told apart
            self._bot_hint.ask()
            self.view.refresh()

    def _switch_solver(self) -> None:
        from chagok.ui.screens.play.solver import Solver, can_solve

        if self._solver:
            self._solver = self.app.notice = None
        elif not can_solve(self._game):
            self.app.notify(self.app.say("The solver knows only the usual seven pieces."))
        elif self._take_worker():
            self._bot_hint.forget()
            self._solver = Solver(self.app, self._game)
            self._follow()
        self.view.refresh()

    def work(self) -> None:
        thinker = self._solver or self._bot_hint
        if thinker.thinking and not self.menu:
            thinker.work()
            if not thinker.thinking:
                self.view.refresh()

    def deadline(self) -> float | None:
        thinker = self._solver or self._bot_hint
        return self.app.now if thinker.thinking and not self.menu else super().deadline()

    # Changing the position

    def _open_editor(self, part: str = "well") -> None:
        self.let_go()
        self.app.open(routes.Editor(self._rules, self._position(), self._drawn, part))

    def _drawn(self, edit: Edit | None) -> None:
        if edit:
            self._drawn_by_hand = self.autosave.touched = True
            self._edit(edit)
        self.close_menu()

    def _edit(self, edit: Edit) -> None:
        self.recording.apply(0, edit)
        self._choose_outline(self._outline.choice)  # it starts again from this well
        self._tell_the_coach()

    def _worth_asking(self) -> bool:
        return self._drawn_by_hand or super()._worth_asking()

    def _restart(self) -> None:
        """Restarting deletes the saved game, so the new one must keep the fumen in its place."""
        super()._restart()
        fresh = self.app.screens[-1]
        if not isinstance(fresh, PracticeScreen):
            return
        fresh._choose_outline(self._outline.choice)
        if self._pasted and self.autosave.begun:
            fresh.autosave.touched = True
            fresh.autosave.save()

    def _import(self, text: str) -> routes.Route:
        self._pages, self._page, self._pasted = read_position_pages(text, self._rules), 0, text
        self._turn_page(0)
        self.autosave.touched = True
        self.autosave.save()
        return puzzle_in(self.app, text)

    def _export(self) -> None:
        self.app.open(routes.Export(self._rules, self._position()))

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
        page = min(alike, key=lambda n: abs(n - self._page), default=self._page)
        if page != self._page:
            self._page = page
            self._choose_outline(self._outline.choice)
        self._note_page()

    def _turn_page(self, step: int) -> None:
        self._open_page(self._page + step)
        self.close_menu()

    def _open_page(self, page: int) -> None:
        self._page = nearest(page, len(self._pages))
        self._note_page()
        position = self._pages[self._page].position
        # A page with no queue leaves the player the pieces that they have.
        queue = position.queue or self._game.position(ahead=1).queue
        rows = with_room(position._replace(queue=queue), self._rules).rows
        self.app.notice = None
        if rows != position.rows:
            self.app.notify(self.app.say(ROOM_MADE))
        self._edit(edit_to(position._replace(rows=rows)))

    @property
    def _has_drawings(self) -> bool:
        return any(page.drawn for page in self._pages)

    def _choose_outline(self, choice: int) -> None:
        self._outline.choose(choice if self._has_drawings else OFF, self._pages, self._page)
        self.view.refresh()

    def _ask_for_outline(self, choice: int) -> None:
        """The solver or a hint would hide it, and then nothing would seem to have happened."""
        if choice != OFF:
            self._solver = None
            self._bot_hint.forget()
        self._choose_outline(choice)

    def _build_this_page(self) -> None:
        self._edit(Edit((), "", self._game.position().hold))
        self._ask_for_outline(self._page + 1)
        self._leave_tools()

    # The pause menu

    def _pause_entries(self) -> list[Entry]:
        say = self.app.say
        resume, *others = super()._pause_entries()
        about = say("Paste a fumen or a link, or type rows with / between.")
        typing = routes.Typing(say("Import"), about, MAX_TEXT_BYTES, self._import)
        return [
            resume,
            Entry(say("Tools"), self._open_tools),
            Entry(say("Edit the well"), self._open_editor),
            Entry(say("Set the queue"), lambda: self._open_editor("queue")),
            link(self.app, say("Import"), typing),
            Entry(say("Export"), self._export),
            *others,
        ]

    def _open_tools(self) -> None:
        self.app.push(ToolsScreen(self.app, self._tool_entries))

    def _tool_entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        entries = [Entry(say("Resume"), self._leave_tools)]
        if self._has_solver:
            label = say("Stop solving") if self._solver else say("Find a perfect clear")
            about = say("Outline a way to empty the well with the pieces that you can see.")
            entries.append(Entry(label, self._solve_and_resume, about=about))
        is_long, about = self._own_view.long_queue, say("Show more of the next pieces.")
        entries.append(switch(app, say("Long queue"), is_long, self._set_long_queue, about))
        falls, about = not self._game.floating, say("Whether pieces fall by themselves.")
        entries.append(switch(app, say("Gravity"), falls, lambda _: self._switch_gravity(), about))
        return entries + self._page_entries()

    def _page_entries(self) -> list[Entry]:
        say, count, entries = self.app.say, len(self._pages), []
        if count > 1:
            about = say("Play from this page of the fumen.")
            entries.append(
                chooser(
                    say("Page"),
                    range(1, count + 1),
                    self._page + 1,
                    lambda number: self._open_page(number - 1),
                    about,
                )
            )
        if not self._has_drawings:
            return entries
        words, choices = {OFF: say("off"), NEXT: say("in turn")}, range(OFF, count + 1)
        about = say("Outline the fumen's pages in turn, or only one of them.")
        outline = chooser(
            say("Outline"),
            choices,
            self._outline.choice,
            self._ask_for_outline,
            about,
            lambda choice: words.get(choice, str(choice)),
        )
        about = say("Empty the well, and outline this page.")
        return [
            *entries,
            outline,
            Entry(say("Build this page"), self._build_this_page, about=about),
        ]

    def _leave_tools(self) -> None:
        self.app.pop()
        self.close_menu()

    def _solve_and_resume(self) -> None:
        self._leave_tools()
        self._switch_solver()

    def _switch_gravity(self) -> None:
        self.recording.apply(0, ButtonInput(Button.GRAVITY))

    # The scene

    def make_still_parts(self) -> StillParts:
        still, say = super().make_still_parts(), self.app.say
        player = self._coach.annotate(still.players[0])
        gravity = Fact(say("Gravity"), say("off") if self._game.floating else say("on"))
        player = player._replace(facts=(*player.facts, gravity))
        if self.menu:
            player = player._replace(well=player.well._replace(outlines=()))
        else:
            player = self._with_outlines(player)
        if len(self._pages) > 1:
            page = Fact(say("Page"), f"{self._page + 1}/{len(self._pages)}")
            player = player._replace(facts=(*player.facts, page))
            turning = self.hint(say("pages"), "previous_page", "next_page")
            hints = still.hints
            if self.app.by_touch:  # a phone has no room for both, and the pause menu has the editor
                hints = tuple(hint for hint in hints if hint.actions != ("edit",))
            still = still._replace(hints=(turning, *hints))
        if self._has_drawings and not self.app.pad:
            still = still._replace(hints=(*still.hints, self.hint(say("outline"), "outline")))
        if self._pages and not self.menu:
            shown = self._page if self._outline.page is None else self._outline.page
            still = still._replace(comment=self._pages[shown].comment)
        return still._replace(players=(player,), hints_take_clicks=True)

    def _with_outlines(self, player: PlayerArea) -> PlayerArea:
        """Only one thing is outlined at a time."""
        if self._solver:
            return self._solver.annotate(player)
        if self._bot_hint.showing:
            return self._bot_hint.annotate(player)
        if self._outline.page is None:
            return player
        say, cells = self.app.say, self._outline.cells()
        if cells:
            words = Text(say("Outline of page {page}", page=self._outline.page + 1), Tone.ACCENT)
        else:
            words = Text(say("Page {page} is built", page=self._outline.page + 1), Tone.GOOD)
        well = player.well._replace(outlines=cells)
        return player._replace(well=well, callouts=(words, *player.callouts))
