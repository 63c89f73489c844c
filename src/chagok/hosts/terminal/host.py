"""The loop that joins an app to a terminal. It sleeps until a key or the next change."""

import gc
import os
import sys
from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING

from chagok.hosts.locales import unicode_locale
from chagok.hosts.terminal.console import Console, ConsoleEvent, unusable
from chagok.ui.app import App
from chagok.ui.input.keys import Chord, Key, Motion, Typed
from chagok.ui.stored.store import Store
from chagok.vt import modes
from chagok.vt.colour import Look, depth_of
from chagok.vt.keyboard import Keyboard, Report, Signal
from chagok.vt.painter import Painter
from chagok.vt.surface import TooSmall

if TYPE_CHECKING:
    from chagok.hosts.storage_thread import StorageThread

# A frame longer than this is marked as one, so that the terminal never shows half of it.
# A shorter one arrives whole anyway.
SYNCHRONIZE_ABOVE = 256


def open_console() -> Console:
    """Give this system's console, or raise a problem if there is no terminal to play in."""
    if trouble := unusable():
        raise trouble
    if sys.platform == "win32":
        from chagok.hosts.terminal.windows import WindowsConsole

        console = WindowsConsole()
    else:
        from chagok.hosts.terminal.posix import PosixConsole

        console = PosixConsole()
    return console


class TerminalHost:
    """Runs an app in a terminal.

    The store is opened, and its thread is started, only after the first frame is on the screen.
    """

    def __init__(self, app: App, console: Console, open_store: Callable[[], Store]) -> None:
        self.app = app
        self.console = console
        self.keyboard = Keyboard()
        self._open_store = cache(open_store)  # one store, however often its thread restarts
        self._painter: Painter | None = None
        self._colours = app.settings.colours
        self._storage: StorageThread | None = None
        self._status = 0
        app.wake = console.wake

    @property
    def look(self) -> Look:
        """What the terminal can show, given the environment and the settings."""
        return Look(depth_of(os.environ, self.app.settings.colours), unicode_locale())

    def run(self) -> int:
        """Play until the last screen closes, and give the exit status."""
        try:
            self.console.enter()
            self.app.advance(perf_counter())
            self._draw()
            self._start_storage()
            self._loop()
        finally:
            self.console.leave(drain=self.keyboard.releases)
            self._shut_down()
        return self._status

    def _start_storage(self) -> None:
        # After the first frame, which needs none of this.
        from chagok.hosts.storage_thread import StorageThread

        self._storage = StorageThread(self._open_store(), self.console.wake)
        sys.setswitchinterval(0.0005)  # a busy thread must hand over to a key at once
        gc.freeze()  # what is loaded by now stays, so the garbage collector need not pause for it

    def _loop(self) -> None:
        """Wait, act and draw. Every key passes through here, so it is kept short."""
        app, console, keyboard = self.app, self.console, self.keyboard
        while app.screens:
            if app.requests and self._storage:
                self._storage.submit(app.requests)
            data = console.wait(self._time_to_sleep())
            now = perf_counter()
            app.advance(now)
            if data:
                self._handle_keys(keyboard.feed(data, now))
            elif keyboard.deadline and now >= keyboard.deadline:
                self._handle_keys(keyboard.expire())
            else:
                app.work()
            while console.events:
                self._handle_event(console.events.pop(0))
            if app.screens:
                self._draw()

    def _time_to_sleep(self) -> float | None:
        """Give the seconds until something is due, or None if only a key can change anything."""
        if self.console.events:
            return 0
        due = [when for when in (self.app.deadline(), self.keyboard.deadline) if when is not None]
        return max(0, min(due) - perf_counter()) if due else None

    def _handle_keys(self, reports: list[Report]) -> None:
        self.app.releases = self.keyboard.releases
        for report in reports:
            if isinstance(report, Key):
                self.app.key(report)
            elif isinstance(report, Chord):
                self._handle_chord(report)
            elif isinstance(report, Typed):
                if self.app.typing:
                    self.app.screens[-1].type(report.text, composing=False)
            elif report is Signal.FOCUS_LOST:
                self.app.let_go()
            elif report is Signal.INTERRUPT:
                self._handle_event(ConsoleEvent.INTERRUPTED)
            else:
                self._suspend(whole_job=True)

    def _handle_chord(self, chord: Chord) -> None:
        key = chord.key
        shortcut = self.app.shortcut_modifiers(chord)
        if key.motion is Motion.TAP:  # such a terminal cannot report a modifier as a key
            shortcut = set(chord.modifiers)
        if "alt" in shortcut or "meta" in shortcut:
            return
        # Windows reports AltGr as Ctrl and Alt together.
        with_ctrl = "ctrl" in shortcut and "alt" not in chord.modifiers
        if not (with_ctrl and key.name in ("c", "z")):
            self.app.key(key)
        elif key.motion is Motion.REPEAT:  # the key was down before Ctrl was
            return
        elif key.name == "c":
            self._handle_event(ConsoleEvent.INTERRUPTED)
        else:
            self._suspend(whole_job=True)

    def _handle_event(self, event: ConsoleEvent) -> None:
        if event is ConsoleEvent.WOKEN and self._storage:
            self._storage.deliver()
        elif event is ConsoleEvent.INTERRUPTED:
            self._status = 130
            self.app.quit()
        elif event is ConsoleEvent.TERMINATED:
            self._status = 1
            self.app.close()
        elif event is ConsoleEvent.STOPPED:
            self._suspend(whole_job=False)
        elif event is ConsoleEvent.CONTINUED:
            self.app.interrupt()
            self.console.enter()
            self._redraw_all()
        elif event is ConsoleEvent.RESIZED:
            self._redraw_all()

    def _suspend(self, whole_job: bool) -> None:
        self.app.interrupt()
        self.console.leave(drain=self.keyboard.releases)
        self._finish_requests()  # a stopped job may be killed without ever running again
        self.console.suspend(whole_job)
        self.console.enter()
        self.keyboard.set_typing(False)  # as `enter` leaves the terminal
        self._start_storage()
        self._redraw_all()

    def _redraw_all(self) -> None:
        """Forget what is on the screen, so that the next frame draws all of it."""
        self._painter = None
        self.app.resized()

    def _draw(self) -> None:
        """Send whatever has changed on the screen, in one write."""
        app, console = self.app, self.console
        if console.backlog:
            return  # the terminal is behind: skip frames, and draw the latest when it catches up
        start, painter = "", self._painter
        if painter is None or self._colours != app.settings.colours:
            self._colours = app.settings.colours
            start, painter = modes.CLEAR, Painter(self.look, *console.size())
            self._painter = painter
        try:
            frame = start + painter.paint(app.scene())
        except TooSmall as small:
            app.too_small(small.needed, painter.size)
            frame = start + painter.paint(app.scene())
        if len(frame) > SYNCHRONIZE_ABOVE and self.keyboard.synchronized:
            frame = modes.BEGIN_FRAME + frame + modes.END_FRAME
        if app.typing is not self.keyboard.typing:
            self.keyboard.set_typing(app.typing)
            if self.keyboard.releases:
                frame += modes.BEGIN_TYPING if app.typing else modes.END_TYPING
        if app.clipboard:
            frame += modes.copy(app.clipboard)
            app.clipboard = ""
        if frame:
            console.write(frame.encode())

    def _shut_down(self) -> None:
        """Save what is unsaved. Signals stay caught until then, so none can cut it short."""
        try:
            self.app.quit()
        finally:
            self._finish_requests()
            self.console.close()

    def _finish_requests(self) -> None:
        if storage := self._storage:
            self._storage = None
            storage.finish(self.app.requests)
