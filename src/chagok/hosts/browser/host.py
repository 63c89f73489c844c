"""Joining an app to a web page.

The page owns the loop. For each thing that happens it calls `advance`, then the method for that
thing, then `finish_event`; and it asks for a `draw` at the display's next frame.
"""

import gc
import os
from math import inf
from time import monotonic

from chagok.audio.player import SoundPlayer
from chagok.core.problem import Problem
from chagok.gfx.fingers import Fingers
from chagok.gfx.images import Picture
from chagok.gfx.mouse import Mouse
from chagok.gfx.painter import Painter
from chagok.hosts.browser.drawing import PictureSender
from chagok.hosts.browser.keyboard import key_name
from chagok.hosts.browser.links import PageFeatures, follow_link, show_replay
from chagok.hosts.browser.narration import Narrator
from chagok.hosts.browser.pads import Gamepads
from chagok.hosts.browser.store import BrowserStore, not_kept
from chagok.hosts.browser.web_page import Bytes, WebPage
from chagok.hosts.browser.websocket import BrowserLink
from chagok.hosts.locales import translator
from chagok.net.encoding import encode
from chagok.net.link import Address
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.host import Host
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.touch import TOUCH
from chagok.ui.router import new_app
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.typing import TypingScreen
from chagok.ui.stored.settings import Settings


class BrowserHost:
    def __init__(self, page: WebPage) -> None:
        self._page, self._store = page, BrowserStore(page.records, page.download)
        self.app = app = self._make_app()
        self._pictures, self._sound = PictureSender(page.canvas), SoundPlayer(page.speaker)
        self._mouse, self._fingers, self._pads = Mouse(app), Fingers(app), Gamepads(app)
        self._screen = 1, 1, 1.0  # its width, height and density
        self._painter: Painter | None = None
        self.picture = Picture([], [])
        self._codes_down: set[str] = set()
        self._typing: TypingScreen | None = None
        self._fragment = ""  # of the address
        self._inside = False  # past the main menu, where the browser's Back is ours
        self._narrator = Narrator(self._describe)
        app.ask(lambda store: store.prepare())
        app.open(routes.Home())
        gc.freeze()

    def _make_app(self) -> App:
        page, settings, problem = self._page, Settings(), None
        host = Host(
            int.from_bytes(os.urandom(8)),
            lambda language: translator(self._language(language), own_font=True),
            graphics=True,
            connect=(lambda url: BrowserLink(page.connect(url))) if page.online else None,
            server=page.address if page.online else "",
            browser=PageFeatures(page, self._store),
        )
        try:
            settings = self._store.settings()
        except Problem as unreadable:
            problem = unreadable
        app = new_app(settings, host, monotonic())
        app.releases = True
        if page.touch:
            app.pad = TOUCH
        if problem:
            app.complain(problem)
        return app

    def _language(self, chosen: str) -> str:
        return self._page.language if chosen == "auto" else chosen

    # The loop

    def advance(self) -> None:
        self.app.advance(monotonic())

    def work(self) -> None:
        """The time that `finish_event` gave is up."""
        self._pads.repeat()
        self._narrator.work(self.app.now)
        self.app.work()
        if (due := self.app.deadline()) is None or due > self.app.now:
            self._sound.work()

    def finish_event(self) -> float:
        """Do what the screens have asked for. Gives the seconds until there is work."""
        app = self.app
        while app.requests or not app.screens:
            if not app.screens:  # a page has nowhere to quit to
                app.open(routes.Home())
            self._answer()
        # A browser allows these two only while it is handling a key or a tap.
        self._follow_typing()
        if app.clipboard:
            self._page.copy(app.clipboard)
            app.clipboard = ""
        self._keep_the_address()
        sounds = inf if self._sound.ready else 0
        times = app.deadline(), self._pads.repeat_at, self._narrator.due, sounds
        return max(0.0, min(at for at in times if at is not None) - monotonic())

    def _answer(self) -> None:
        work, then, failed = self.app.requests.pop(0)
        try:
            answer = work(self._store)
        except Problem as problem:
            failed(problem)
        else:
            then(answer)

    def draw(self) -> bool:
        """True if the next frame will differ too."""
        app, touch = self.app, self.app.by_touch
        scene, cues = app.scene(), app.take_cues()
        if not self._painter or self._painter.view.touch != touch:
            self._painter = Painter(self._pictures.measure, *self._screen, touch)
        painter, settings = self._painter, app.settings.window
        painter.reduced_motion = settings.reduced_motion or self._page.reducedMotion
        self.picture = picture = painter.paint(scene, app.now, cues)
        self._mouse.look_at(scene, picture)
        self._fingers.look_at(scene, picture)
        self._pictures.draw(picture.stamps + self._fingers.glow())
        self._sound.play(scene, cues, settings)
        if self._typing:
            self._page.textField.place(*picture.targets[0].box)
        self._narrator.see(scene, app.now)
        return painter.moving

    def _describe(self, text: str) -> None:
        self._page.describe(self._language(self.app.chosen("language")), text)

    # The tab

    def resize(self, width: int, height: int, density: float) -> None:
        self._screen, self._painter = (width, height, density), None

    def lose_focus(self) -> None:
        self._codes_down.clear()
        self.app.screens[-1].look_away()

    def hide(self) -> None:
        """There will be no frames for a while, and perhaps never again."""
        self.lose_focus()
        self.app.interrupt()
        self._sound.play(self.app.scene(), (), self.app.settings.window._replace(mute=True))

    def close(self) -> None:
        """For good, or to reload. A seat in a match waits, as for any lost connection."""
        self.hide()
        if (client := self.app.client) and client.seated and not client.fault:
            self._page.saveSeat(encode(client.step_out()).decode())
        self.app.quit()
        self._fragment, self._inside = "", False  # so the address stays, for a reload

    def open_link(self, fragment: str) -> None:
        """Go to the room or the position that follows the `#` of the address."""
        self._fragment, self._inside = fragment, False
        self.app.start_over(routes.Home())
        follow_link(self.app, self._page.address, fragment, self._page.takeSavedSeat())

    def back(self) -> bool:
        """The browser's own. False if there is nothing for it to close."""
        inside, self._inside = self._inside, False
        if inside:
            self.app.act("back")
        return inside

    def _keep_the_address(self) -> None:
        """It is a room's link while in the room, and a position's until its game is being kept."""
        app, top, inside = self.app, self.app.screens[-1], len(self.app.screens) > 1
        kept = isinstance(top, PlayScreen) and top.autosave.touched
        fragment = self._fragment if inside and not kept else ""
        if app.client and app.client.room and not app.client.room.searching:
            fragment = Address("", app.client.room.code).link.removeprefix("#")
        elif app.client and app.client.rooms is not None:
            fragment = ""
        if (fragment, inside) != (self._fragment, self._inside):
            self._fragment, self._inside = fragment, inside
            self._page.showLink(fragment, inside)

    def open_file(self, name: str, data: Bytes) -> None:
        show_replay(self.app, name, data.to_bytes())

    def report_failed_write(self, reason: str) -> None:
        self.app.complain(not_kept(reason))

    # Keys, pointers and pads

    def key(self, code: str, down: bool) -> bool:
        """False for a key that is the browser's."""
        motion = Motion.REPEAT if code in self._codes_down else Motion.DOWN
        if down:
            self._codes_down.add(code)
        else:
            self._codes_down.discard(code)
        if name := key_name(code):
            self.app.window_key(Key(name, motion if down else Motion.UP))
        return bool(name)

    def takes_ctrl(self) -> bool:
        """Whether Ctrl is a game's key just now, and so does not make a shortcut of the next."""
        bound = any("ctrl" in keys for keys in self.app.settings.keys.layout().values())
        return bound and self.app.screens[-1].takes_pads()

    def hover(self, x: float, y: float, held: str) -> bool:
        return self._mouse.move(x, y, held)

    def click(self, x: float, y: float, button: str) -> None:
        self._mouse.click(x, y, button)

    def scroll(self, steps: int) -> None:
        self._mouse.scroll(steps)

    def finger(self, what: str, number: int, x: float, y: float) -> None:
        fingers = self._fingers
        if what == "cancel":
            fingers.cancel(number)
        else:
            {"down": fingers.down, "move": fingers.move, "up": fingers.up}[what](number, x, y)

    def gamepads(self, state: str) -> None:
        self._pads.read(state)

    # Text

    def _follow_typing(self) -> None:
        top, was_typing = self.app.screens[-1], self._typing
        self._typing = top if isinstance(top, TypingScreen) else None
        if self._typing:
            self._page.textField.show(self._typing.text.replace("\n", " "))
        elif was_typing:
            self._page.textField.hide()

    def type_text(self, text: str, replaces_all: bool) -> None:
        """All of the field's text, or some to add to it."""
        if self._typing:
            if replaces_all:
                self._typing.act("clear")
            self._typing.type(text, composing=False)

    def leave_field(self, key: str) -> None:
        """Apart from `key`, since a phone's own keyboard is no reason to hide the buttons."""
        self.app.key(Key(key))
