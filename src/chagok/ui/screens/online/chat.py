"""A room's chat: its latest lines, and one that is being typed."""

import textwrap
from unicodedata import east_asian_width

from chagok.core.problem import Problem
from chagok.net.chat import LINES_A_SECOND, LINES_AT_ONCE
from chagok.net.client import Client
from chagok.net.limits import RateLimit
from chagok.net.messages import MAX_SAID, Said, Say
from chagok.net.reasons import Refusal
from chagok.ui import online_routes, routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, link
from chagok.ui.scene.page import Page, Part, Table, Text, Tone
from chagok.ui.screens.online.connected import lost_line
from chagok.ui.screens.typing import TypingScreen

ROWS, ROWS_BY_TOUCH = 12, 7  # a phone's keyboard needs room
COLUMNS, COLUMNS_BY_TOUCH = 60, 40
INDENT = "    "  # so that the rest of a long line cannot pass for somebody else's
_PAD = "\0"  # which no line of chat can hold


def chat_entry(app: App, client: Client) -> Entry:
    lines = client.chat.lines
    about = _as_line(lines[-1]) if lines else app.say("Write to everybody in the room.")
    unread = app.say("{count} new", count=client.unread) if client.unread else ""
    return link(app, app.say("Chat..."), online_routes.Chat(client), about)._replace(value=unread)


def _as_line(said: Said) -> str:
    return f"{said.name}: {said.text}"


class ChatScreen(TypingScreen):
    """It stays open after a line is sent, and closes when a match starts."""

    def __init__(self, app: App, client: Client) -> None:
        super().__init__(app, routes.Typing(app.say("Chat"), "", MAX_SAID, self._send))
        self._client, self._live = client, client.live
        # The server has this limit too. Here, a line that is over it can be kept for later.
        self._limit = RateLimit(LINES_A_SECOND, LINES_AT_ONCE - 1, app.now)
        app.notice = None

    def advance(self) -> None:
        app, client = self.app, self._client
        client.unread = 0
        if client.fault or client.live is not self._live:
            app.pop()

    def submit(self) -> None:
        if self.text.strip():
            self._send(self.text)
            self.text = ""

    def _send(self, text: str) -> None:
        if self._client.away_since is not None:
            raise Problem("Not sent, because the connection is lost.")
        if not self._limit.allow(self.app.now):
            raise Refusal("chatter")
        self._client.ask(Say(text.replace("\n", " ").strip()))

    def scene(self) -> Page:
        page, say = super().scene(), self.app.say
        send, back = self.hint(say("send"), "select"), self.hint(say("back"), "back")
        return page._replace(
            parts=(self._latest_lines(), *page.parts),
            hints=(send, *page.hints[1:-1], back),
            notice=lost_line(self.app, self._client) or page.notice,
        )

    def _latest_lines(self) -> Part:
        app, lines = self.app, self._client.chat.lines
        if not lines:
            return Text(app.say("Nobody has written anything yet."), Tone.DIM)
        most, columns = (ROWS_BY_TOUCH, COLUMNS_BY_TOUCH) if app.by_touch else (ROWS, COLUMNS)
        rows = [row for said in lines[-most:] for row in _wrapped(_as_line(said), columns)]
        return Table((), tuple((row,) for row in rows[-most:]), "<")


def _wrapped(line: str, columns: int) -> list[str]:
    """`textwrap` counts characters, but a wide one, such as in Hangul, takes two columns."""
    padded = "".join(each + _PAD if east_asian_width(each) in "WF" else each for each in line)
    rows = textwrap.wrap(padded, columns, subsequent_indent=INDENT)
    return [row.replace(_PAD, "") for row in rows]
