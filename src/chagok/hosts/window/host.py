"""The loop that joins an app to a window."""

import contextlib
import gc
import signal
import sys
from math import inf
from time import perf_counter, sleep

import pygame

from chagok.core.ticks import SECOND
from chagok.gfx.mouse import Mouse
from chagok.hosts.storage_thread import StorageThread
from chagok.hosts.window import gamepads
from chagok.hosts.window.display import Display
from chagok.hosts.window.keyboard import key_labels, key_name, system_modifiers
from chagok.hosts.window.sdl import await_event
from chagok.hosts.window.speaker import open_sound
from chagok.hosts.window.typing import TextInput
from chagok.ui.app import App
from chagok.ui.input.keys import Chord, Key, Motion
from chagok.ui.stored.store import Store

FRAME = 1 / SECOND
LONGEST_WAIT = 0.25  # a signal is seen only between waits
# While a gamepad is plugged in, SDL's wait wakes a thousand times a second to read it. To save
# power, a screen that has been still for this long takes short sleeps instead.
STILL_AFTER = 1.0
STILL_POLL = 0.03
_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
_MOUSE_BUTTONS = {pygame.BUTTON_LEFT: "left", pygame.BUTTON_RIGHT: "right"}


class WindowHost:
    def __init__(self, app: App, store: Store) -> None:
        self.app = app
        self.display = Display()
        self._sound = open_sound()
        self._pads = gamepads.Gamepads(app)
        self._mouse = Mouse(app)
        self._woken = False  # by another thread, which has something for us
        self._storage = StorageThread(store, self._wake)
        self._keys_down: set[int] = set()
        self._text_input = TextInput(app)
        self._draw_now = True
        self._draw_next_frame = False
        self._drawn_at = self._last_event_at = perf_counter()
        self._signal = 0
        app.releases, app.wake = True, self._wake
        app.label_keys(key_labels())
        pygame.key.set_repeat(350, 45)  # milliseconds to the first repeat, and between the rest

    def run(self) -> int:
        """Play until the last screen closes, and give the exit status."""
        for number in _SIGNALS:
            signal.signal(number, self._note_signal)
        sys.setswitchinterval(0.0005)  # a busy thread must hand over to a key at once
        gc.freeze()  # garbage collection skips all that exists so far, so its pauses are short
        gc.set_threshold(10_000)  # and rare: a frame makes many objects, but leaves few behind
        try:
            while self.app.screens and not self._signal:
                spare = self.step()
                if spare and self._sound and not self._sound.ready:
                    self._sound.work()
                elif spare:
                    self._wait(spare)
        finally:
            self.close()
        if self._signal == signal.SIGINT:
            return 130  # what a shell expects after Ctrl+C
        return 1 if self._signal else 0

    def _note_signal(self, number: int, _frame: object) -> None:
        self._signal = number

    def close(self) -> None:
        try:
            self.app.quit()
        finally:
            self._storage.finish(self.app.requests)
            self.display.close()
            pygame.mixer.quit()

    def step(self) -> float:
        """Handle what has happened, do the work that is due, and draw. Give seconds to sleep."""
        app, now = self.app, perf_counter()
        events, due = pygame.event.get(), self._due()
        if events or now >= due or self._woken:
            app.advance(now)
            self._handle_all(events, now)
            if app.screens and not events:
                app.work()
            self._storage.submit(app.requests)
            # Bots' thinking alone does not call for more than a frame a tick.
            if app.screens and (self._draw_now or now >= self._drawn_at + FRAME):
                self._draw(now)
            elif app.screens:
                self._draw_next_frame = True
            due = self._due() if app.screens else now
        return max(0.0, due - perf_counter())

    def _wait(self, seconds: float) -> None:
        if (
            self._pads.places
            and seconds == inf
            and perf_counter() > self._last_event_at + STILL_AFTER
        ):
            sleep(STILL_POLL)
        else:
            await_event(min(seconds, LONGEST_WAIT))

    def _wake(self) -> None:
        """End the loop's wait. The storage thread and the network's thread call this."""
        self._woken = True
        with contextlib.suppress(pygame.error):  # the queue is full, so we are awake
            pygame.event.post(pygame.event.Event(pygame.USEREVENT))

    def _due(self) -> float:
        """When there will next be something to do, if no event comes first."""
        frame = (
            self._drawn_at + FRAME if self._draw_next_frame or self.display.painter.moving else None
        )
        times = self.app.deadline(), self._pads.repeat_at, frame
        return 0 if self._draw_now else min([inf, *(at for at in times if at is not None)])

    def _draw(self, now: float) -> None:
        app = self.app
        scene, cues = app.scene(), app.take_cues()
        self._draw_now, self._draw_next_frame, self._drawn_at = False, False, now
        picture = self.display.show(app, scene, cues)
        self._mouse.look_at(scene, picture)
        if self._sound:
            self._sound.play(scene, cues, app.settings.window)
        if app.clipboard:
            with contextlib.suppress(pygame.error):
                pygame.scrap.put_text(app.clipboard)
            app.clipboard = ""
        self._text_input.follow(
            picture.targets[0].box if app.typing else None, self.display.density
        )

    def _handle_all(self, events: list[pygame.event.Event], now: float) -> None:
        if self._woken:
            self._woken = False
            self._storage.deliver()
            self._draw_now = True
        for event in events:
            if self.app.screens:
                self._last_event_at = now
                self._draw_now |= self._handle(event)
        self._pads.repeat()

    def _handle(self, event: pygame.event.Event) -> bool:
        """Give True if the screen should be drawn at once, and not at the next frame."""
        app, kind = self.app, event.type
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            self._key(event)
        elif kind in (pygame.TEXTINPUT, pygame.TEXTEDITING) and app.typing:
            self._text_input.text(event)
        elif kind in gamepads.EVENTS:
            return self._pads.handle(event)
        elif kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            self._point(event)
            return kind != pygame.MOUSEMOTION
        elif kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED):
            self._keys_down.clear()
            app.screens[-1].look_away()
        elif kind in (pygame.KEYMAPCHANGED, pygame.WINDOWFOCUSGAINED):
            app.label_keys(key_labels())
        elif kind in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self.display.start_afresh()
        elif kind == pygame.DROPFILE:
            from chagok.ui.files import open_path

            open_path(app, event.file)
        elif kind in (pygame.QUIT, pygame.WINDOWCLOSE):
            app.close()
        else:
            return False
        return True

    def _key(self, event: pygame.event.Event) -> None:
        app, name, code = self.app, key_name(event.scancode), event.scancode
        if event.type == pygame.KEYUP:
            motion = Motion.UP
            self._keys_down.discard(code)
        else:
            motion = Motion.REPEAT if code in self._keys_down else Motion.DOWN
            self._keys_down.add(code)
        taken = app.typing and motion is not Motion.UP and self._text_input.takes(event)
        if not name or taken:
            return
        key = Key(name, motion)
        chord = Chord(key, system_modifiers(event.mod))
        if motion is Motion.UP or not app.shortcut_modifiers(chord):
            app.window_key(key)

    def _point(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._mouse.scroll(-event.y)
            return
        x, y = (n * self.display.density for n in event.pos)
        if event.type == pygame.MOUSEMOTION:
            self._mouse.move(x, y, _held_button(event))
        elif event.button in _MOUSE_BUTTONS:
            self._mouse.click(x, y, _MOUSE_BUTTONS[event.button])


def _held_button(motion: pygame.event.Event) -> str:
    left, _, right = motion.buttons
    if left:
        return "left"
    return "right" if right else ""
