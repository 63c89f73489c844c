"""Text for a line that is being typed: from the keyboard, an input method or the clipboard."""

import pygame

from chagok.gfx.images import Box
from chagok.hosts.window import two_set
from chagok.hosts.window.keyboard import key_name
from chagok.ui.app import App

# These are scancodes. On many Korean keyboards the right Alt serves as the Hangul key.
HANGUL_KEY, RIGHT_ALT = 144, 230


class TextInput:
    def __init__(self, app: App) -> None:
        self._app = app
        self._active = True  # as SDL starts
        self._composes_hangul = two_set.needed(pygame.display.get_driver())
        self._korean = False
        self._switched_by_space = False  # Shift+Space switches language, and must type no space
        self._keys = ""  # of the Hangul that we are composing ourselves

    def follow(self, field: Box | None, density: float) -> None:
        """Outside a text field the input method is off, and so cannot take a key."""
        if self._active == bool(field):
            return
        self._active, self._keys = bool(field), ""
        if field:
            pygame.key.start_text_input()
            pygame.key.set_text_input_rect([n / density for n in field])
        else:
            pygame.key.stop_text_input()

    def text(self, event: pygame.event.Event) -> None:
        text, switched_by_space = event.text, self._switched_by_space
        self._switched_by_space = False
        if self._korean and text.isascii() and text.isalpha():
            self._compose(self._keys + text)
        elif not (switched_by_space and text == " "):
            self._commit()
            self._type(text, composing=event.type == pygame.TEXTEDITING)

    def takes(self, event: pygame.event.Event) -> bool:
        """Handle a key that pastes or composes. Give True if so, and the screen must not see it."""
        name = key_name(event.scancode)
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and (
            name == "v" or event.key == pygame.K_v
        ):
            self._commit()
            self._paste()
        elif self._composes_hangul and (
            event.scancode in (HANGUL_KEY, RIGHT_ALT)
            or (name == "space" and event.mod & pygame.KMOD_SHIFT)
        ):
            self._commit()
            self._korean = not self._korean
            self._switched_by_space = name == "space"
        elif self._keys and name == "backspace":
            self._compose(self._keys[:-1])
        else:
            if name in ("enter", "escape", "delete"):
                self._commit()
            return False
        return True

    def _compose(self, keys: str) -> None:
        self._keys = keys
        self._type(two_set.compose(keys), composing=True)

    def _commit(self) -> None:
        if self._keys:
            self._type(two_set.compose(self._keys))
            self._keys = ""

    def _paste(self) -> None:
        try:
            self._type(pygame.scrap.get_text())
        except (pygame.error, UnicodeError):
            self._app.notify(self._app.say("The clipboard holds no text that can be read."))

    def _type(self, text: str, composing: bool = False) -> None:
        self._app.screens[-1].type(text, composing)
