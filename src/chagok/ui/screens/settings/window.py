"""The settings that only a window has a use for: sound, motion and gamepads."""

from functools import partial
from typing import Any

from chagok.core.problem import N_
from chagok.ui import routes
from chagok.ui.input.pads import PADS
from chagok.ui.menus.menu import Entry, MenuScreen, nearest, switch
from chagok.ui.screens.settings.words import reduced_motion_entry

VOLUMES = range(0, 101, 10)


class WindowSettingsScreen(MenuScreen):
    def title(self) -> str:
        return self.app.say("Sound, window and pads")

    def entries(self) -> list[Entry]:
        say, touch = self.app.say, self.app.by_touch
        pads = [
            Entry(
                say("Gamepad {number}", number=number) + "...",
                partial(self._rebind, pad),
                about=say(
                    "Plug one in at any time. In a match for two, each player has their own."
                ),
            )
            for number, pad in enumerate(PADS, 1)
        ]
        return [
            self._volume("effects", say("Effects")),
            self._volume("music", say("Music")),
            self._switch("mute", N_("Mute"), "" if touch else N_("F10 does this anywhere.")),
            *self._full_screen(),
            reduced_motion_entry(self.app),
            *pads,
        ]

    def _full_screen(self) -> list[Entry]:
        """A page may fill the screen only when asked to, so there it is no setting."""
        if browser := self.app.host.browser:
            entry = Entry(self.app.say("Full screen"), browser.toggle_full_screen)
            return [entry] if browser.has_full_screen else []
        return [self._switch("full_screen", N_("Full screen"), N_("F11 does this anywhere."))]

    def _rebind(self, pad: str) -> None:
        self.app.open(routes.Keys(pad))

    def _set(self, name: str, value: Any) -> None:
        self.app.change(self.app.settings.with_window(**{name: value}))

    def _volume(self, name: str, label: str) -> Entry:
        now = getattr(self.app.settings.window, name)
        volumes = sorted({*VOLUMES, now})

        def adjust(step: int) -> None:  # it stops at each end: going round would be a shock
            self._set(name, volumes[nearest(volumes.index(now) + step, len(volumes))])

        return Entry(label, None, f"{now}%", adjust)

    def _switch(self, name: str, label: str, about: str) -> Entry:
        say, now = self.app.say, getattr(self.app.settings.window, name)
        return switch(self.app, say(label), now, partial(self._set, name), say(about))
