"""What the screens that ask a server for its records have in common."""

from typing import Any

from chagok.core.problem import Problem, sentence
from chagok.net.link import Address
from chagok.net.messages import Hello
from chagok.net.record_client import RecordsCall
from chagok.net.record_messages import RecordsRequest
from chagok.ui.account import with_secret
from chagok.ui.app import App, Screen
from chagok.ui.menus.menu import moved, nearest, way_out
from chagok.ui.scene.page import Hint, Page, Text, Tone


class AskingScreen(Screen):
    """It has one request out at a time. A subclass gives `take`, which gets each answer."""

    def __init__(self, app: App, address: Address, request: RecordsRequest) -> None:
        super().__init__(app)
        self.address = address
        self.request = request  # the latest
        self.problem: Problem | None = None  # why that failed
        self._call: RecordsCall | None = None
        self._asked = request
        self.ask(request)

    def take(self, answer: Any) -> None:
        raise NotImplementedError

    @property
    def is_waiting(self) -> bool:
        return self._call is not None

    def ask(self, request: RecordsRequest) -> None:
        """While a request is out, the next waits. So a key that is held opens few connections."""
        app = self.app
        self.request, self.problem = request, None
        if not self._call:
            assert app.host.connect
            link, hello = app.host.connect(self.address.socket), Hello()
            self._asked = request
            self._call = RecordsCall(link, with_secret(app, self.address, hello), request, app.now)

    def advance(self) -> None:
        if not (call := self._call):
            return
        call.advance(self.app.now)
        if not call.done:
            return
        self._call = None
        if self._asked != self.request:
            self.ask(self.request)
        elif call.fault:
            self.problem = call.fault
        else:
            self.take(call.answer)

    def deadline(self) -> float | None:
        return self._call.deadline if self._call else None

    def close(self) -> None:
        if self._call:
            self._call.close()

    def act(self, action: str) -> None:
        if action == "back":
            self.app.pop()
        elif action == "select" and self.problem:
            self.ask(self.request)

    def waiting_page(self, title: str, *more_hints: Hint) -> Page:
        """What to show in place of an answer."""
        app, hints = self.app, (*more_hints, *way_out(self))
        status = Text(app.say("Asking the server..."), Tone.DIM)
        if self.problem:
            status = Text(sentence(app.explain(self.problem)), Tone.BAD)
            hints = (self.hint(app.say("try again"), "select"), *hints)
        return Page(title, (status,), hints, app.notice)


class PagedScreen(AskingScreen):
    """A list that the server gives a page at a time. To move off one end turns the page."""

    def __init__(self, app: App, address: Address, request: RecordsRequest) -> None:
        super().__init__(app, address, request)
        self.row = self.row_count = 0
        self.pages = 1
        self._row_to_be = 0  # once the answer has come

    def turn_to(self, request: RecordsRequest, row: int = 0) -> None:
        self._row_to_be = row
        self.ask(request)

    def page_has_come(self, row_count: int, pages: int) -> None:
        self.row_count, self.pages = row_count, pages
        self.row = row_count - 1 if self._row_to_be < 0 else nearest(self._row_to_be, row_count)

    def move(self, action: str) -> None:
        page = self.request.page
        is_free = not self.is_waiting
        forward = action == "down" and is_free and self.row == self.row_count - 1
        backward = action == "up" and is_free and self.row == 0
        if (forward or action == "page_down") and page < self.pages:
            self.turn_to(self.request._replace(page=page + 1))
        elif (backward or action == "page_up") and page > 1:
            self.turn_to(self.request._replace(page=page - 1), -1 if backward else 0)
        elif action == "first" and page > 1:
            self.turn_to(self.request._replace(page=1))
        elif action == "last" and page < self.pages:
            self.turn_to(self.request._replace(page=self.pages), -1)
        elif is_free and not (self.pages > 1 and (forward or backward)):
            self.row = moved(self.row, self.row_count, action)

    def point(self, row: int) -> bool:
        self.row = nearest(row, self.row_count)
        return not self.is_waiting

    def page_hints(self) -> tuple[Hint, ...]:
        if self.pages == 1:
            return ()
        label = self.app.say("page {page}/{pages}", page=self.request.page, pages=self.pages)
        return (self.hint(label, "page_up", "page_down"),)
