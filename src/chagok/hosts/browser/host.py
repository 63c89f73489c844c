"""Joining an app to a web page.

The page owns the loop (see `site/static/loop.js`). For each thing that happens it calls `advance`,
then the method for that thing, and then `finish_event`. At the display's next frame it calls
`draw`.
"""

import gc
import os
from math import inf
from time import monotonic
from typing import NamedTuple

from chagok.audio.player import SoundPlayer
from chagok.core.problem import Problem
from chagok.gfx.fingers import Fingers
from chagok.gfx.images import Picture
from chagok.gfx.mouse import Mouse
from chagok.gfx.painter import Painter
from chagok.hosts.browser.device import BrowserDevice
from chagok.hosts.browser.drawing import PictureSender
from chagok.hosts.browser.gamepads import Gamepads
from chagok.hosts.browser.keyboard import is_browsers_with_ctrl, key_labels, key_name
from chagok.hosts.browser.links import PageFeatures, follow_link
from chagok.hosts.browser.narration import Narrator
from chagok.hosts.browser.storage_queue import StorageQueue
from chagok.hosts.browser.store import BrowserStore
from chagok.hosts.browser.web_page import Bytes, WebPage
from chagok.hosts.browser.websocket import BrowserLink
from chagok.hosts.course import course_files
from chagok.hosts.locales import translator
from chagok.hosts.today import today
from chagok.net.encoding import encode
from chagok.net.link import Address
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.files import show_file
from chagok.ui.host import Host
from chagok.ui.input.keys import Chord, Key, Motion
from chagok.ui.input.touch import TOUCH
from chagok.ui.router import new_app
from chagok.ui.screens.play.play import PlayScreen
from chagok.ui.screens.typing import TypingScreen
from chagok.ui.stored.settings import Settings


class ScreenSize(NamedTuple):
    width: int  # in real pixels
    height: int
    density: float  # real pixels for each of the page's own


class BrowserHost:
    """The page calls the public methods. `site/static/types.d.ts` lists them for it."""

    def __init__(self, page: WebPage) -> None:
        self._page = page
        self._store = BrowserStore(page.records, page.download)
        self._storage_queue = StorageQueue(self._store, page.records)
        self.app = app = self._make_app()
        self._pictures = PictureSender(page.canvas)
        self._sound = SoundPlayer(page.speaker)
        self._mouse = Mouse(app)
        self._fingers = Fingers(app)
        self._gamepads = Gamepads(app)
        self._size = ScreenSize(1, 1, 1.0)
        self._painter: Painter | None = None
        self.picture = Picture([], [])
        self._codes_down: set[str] = set()
        self._typing: TypingScreen | None = None
        self._fragment = ""  # what follows the `#` of the address
        self._past_main_menu = False  # if so, the browser's Back button closes a screen
        self._narrator = Narrator(self._describe)
        app.ask(lambda store: store.prepare())
        app.open(routes.Home())
        gc.freeze()  # garbage collection skips all that exists so far, so its pauses are short

    def _make_app(self) -> App:
        page = self._page
        host = Host(
            int.from_bytes(os.urandom(8)),
            lambda language: translator(self._language(language), own_font=True),
            graphics=True,
            connect=(lambda url: BrowserLink(page.connect(url))) if page.online else None,
            server=page.address if page.online else "",
            device=BrowserDevice(page.records),
            browser=PageFeatures(page, self._store),
            today=today,
            course=course_files,
        )
        settings, problem = Settings(), None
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
        """Bring the app up to the present."""
        self.app.advance(monotonic())

    def work(self) -> None:
        """Do whatever is due, now that the time which `finish_event` gave is up."""
        self._gamepads.repeat()
        self._narrator.work(self.app.now)
        self.app.work()
        if (due := self.app.deadline()) is None or due > self.app.now:
            self._sound.work()  # there is time to spare

    def finish_event(self) -> float:
        """Do what the screens have asked for. Give the seconds until `work` is due."""
        app = self.app
        while app.requests or not app.screens:
            if not app.screens:  # a page has nowhere to quit to
                app.open(routes.Home())
            self._storage_queue.submit(app.requests.pop(0))
        # A browser allows these two only while it is handling a key or a tap.
        self._update_text_field()
        if app.clipboard:
            self._page.copy(app.clipboard)
            app.clipboard = ""
        self._update_address()
        sounds_due = inf if self._sound.ready else 0
        times = app.deadline(), self._gamepads.repeat_at, self._narrator.due, sounds_due
        return max(0.0, min(at for at in times if at is not None) - monotonic())

    def draw(self) -> bool:
        """Draw a frame. Give True if something is moving, so that another is needed."""
        app, touch = self.app, self.app.by_touch
        scene, cues = app.scene(), app.take_cues()
        if not self._painter or self._painter.view.touch != touch:
            self._painter = Painter(self._pictures.measure, *self._size, touch)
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
        self._size = ScreenSize(width, height, density)
        self._painter = None

    def lose_focus(self) -> None:
        self._codes_down.clear()
        self.app.screens[-1].look_away()

    def hide(self) -> None:
        """Pause and fall silent. The tab is out of sight, and may be closed with no warning."""
        self.lose_focus()
        self.app.interrupt()
        self._sound.play(self.app.scene(), (), self.app.settings.window._replace(mute=True))

    def close(self) -> None:
        """The tab is closing or reloading. A place in a room waits, as for a lost connection."""
        self.hide()
        if (client := self.app.client) and client.has_place:
            self._page.saveSeat(encode(client.step_out()).decode())
        self.app.quit()
        # Now `_update_address` will find nothing to change, so a reload opens the same link.
        self._fragment, self._past_main_menu = "", False

    def open_link(self, fragment: str) -> None:
        """Go to the room or the position that follows the `#` of the address."""
        self._fragment, self._past_main_menu = fragment, False
        self.app.start_over(routes.Home())
        follow_link(self.app, self._page.address, fragment, self._page.takeSavedSeat())

    def back(self) -> bool:
        """Handle the browser's Back button. Give False if there is no screen for it to close."""
        past_main_menu, self._past_main_menu = self._past_main_menu, False
        if past_main_menu:
            self.app.act("back")
        return past_main_menu

    def _update_address(self) -> None:
        """Keep the address bar such that a reload comes back to the right place.

        In a room it shows the room's link. A position's link stays only until the game is first
        saved, because from then on a reload should offer that game, and not start it again.
        """
        app, top = self.app, self.app.screens[-1]
        past_main_menu = len(app.screens) > 1
        saved = isinstance(top, PlayScreen) and top.autosave.touched
        fragment = self._fragment if past_main_menu and not saved else ""
        if app.client and app.client.address.event:
            fragment = Address("", event=app.client.address.event).link.removeprefix("#")
        elif app.client and app.client.room and not app.client.room.searching:
            fragment = Address("", app.client.room.code).link.removeprefix("#")
        elif app.client and not app.client.room and app.client.was_admitted:
            fragment = ""
        if (fragment, past_main_menu) != (self._fragment, self._past_main_menu):
            self._fragment, self._past_main_menu = fragment, past_main_menu
            self._page.showLink(fragment, past_main_menu)

    def open_file(self, name: str, data: Bytes) -> None:
        show_file(self.app, name, data.to_bytes())

    def write_ended(self, failure: str) -> None:
        """IndexedDB has answered. `failure` is empty if it has kept what it was given."""
        self._storage_queue.write_ended(failure)

    # Keys, pointers and pads

    def key_down(self, code: str, modifiers: str) -> bool:
        """Handle a key. Give False if it is not ours, so that the browser may use it.

        `modifiers` names those that are held, with spaces between.
        """
        key = Key(key_name(code), Motion.REPEAT if code in self._codes_down else Motion.DOWN)
        shortcut = self.app.shortcut_modifiers(Chord(key, tuple(modifiers.split())))
        if not is_browsers_with_ctrl(code):
            shortcut.discard("ctrl")
        if shortcut or not key.name:
            return False
        self._codes_down.add(code)
        self.app.window_key(key)
        return True

    def key_up(self, code: str) -> None:
        self._codes_down.discard(code)
        if name := key_name(code):
            self.app.window_key(Key(name, Motion.UP))

    def keyboard_layout(self, layout: str) -> None:
        self.app.label_keys(key_labels(layout))

    def hover(self, x: float, y: float, held: str) -> bool:
        """Handle a move of the mouse. Give True if it is over something that can be clicked."""
        return self._mouse.move(x, y, held)

    def click(self, x: float, y: float, button: str) -> None:
        self._mouse.click(x, y, button)

    def scroll(self, steps: int) -> None:
        self._mouse.scroll(steps)

    def finger(self, phase: str, number: int, x: float, y: float) -> None:
        match phase:
            case "down":
                self._fingers.down(number, x, y)
            case "move":
                self._fingers.move(number, x, y)
            case "up":
                self._fingers.up(number, x, y)
            case "cancel":
                self._fingers.cancel(number)

    def gamepads(self, state: str) -> None:
        self._gamepads.read(state)

    # Text

    def _update_text_field(self) -> None:
        top, was_typing = self.app.screens[-1], self._typing
        self._typing = top if isinstance(top, TypingScreen) else None
        if self._typing:
            self._page.textField.show(self._typing.text.replace("\n", " "))
        elif was_typing:
            self._page.textField.hide()

    def type_text(self, text: str, replaces_all: bool) -> None:
        """Take text from the field: either all that it holds, or some more to add."""
        if self._typing:
            if replaces_all:
                self._typing.act("clear")
            self._typing.type(text, composing=False)

    def leave_field(self, key: str) -> None:
        """Handle Enter or Escape in the text field.

        `key_down` would take them as a sign of a real keyboard, and hide a phone's buttons.
        """
        self.app.key(Key(key))
