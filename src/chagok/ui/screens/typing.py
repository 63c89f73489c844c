"""Typing or pasting one line. Text comes apart from keys, so that an input method works."""

from collections.abc import Callable

from chagok.core.problem import Problem
from chagok.ui.app import App, Screen
from chagok.ui.input.keys import Key, Motion
from chagok.ui.input.pads import TOUCH
from chagok.ui.scene.page import Field, Hint, Page, Text, Tone


class TypingScreen(Screen):
    def __init__(
        self, app: App, title: str, about: str, text: str, most: int, done: Callable[[str], None]
    ) -> None:
        """`done` may raise a Problem, which is shown with the text still there to mend.

        It is given any line breaks that were pasted, which show as spaces.
        """
        super().__init__(app)
        self._title, self._about, self._most, self._done = title, about, most, done
        self.text, self._composing = text, ""
        self._trouble = ""

    def show(self) -> None:
        self.app.typing = True

    def close(self) -> None:
        self.app.typing = False

    def type(self, text: str, composing: bool) -> None:
        text = text[: self._most + 1].replace("\r\n", "\n").replace("\r", "\n")
        text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
        self._composing, self._trouble = text * composing, ""
        if not composing:
            if len(self.text + text) > self._most:
                self._trouble = self.app.say("The most is {most} characters.", most=self._most)
            self.text = (self.text + text)[: self._most]

    def key(self, key: Key) -> None:
        if key.motion is Motion.UP or self._composing:  # the input method has the keys
            return
        if key.name in ("backspace", "delete"):
            self.text, self._trouble = self.text[:-1] * (key.name == "backspace"), ""
        elif key.name == "escape" and key.struck:
            self.app.pop()
        elif key.name == "enter" and key.struck:
            try:
                self._done(self.text.strip())
            except Problem as problem:
                self._trouble = self.app.explain(problem)
            else:
                self.app.pop()

    def scene(self) -> Page:
        say = self.app.say
        note = Text(self._trouble, Tone.BAD, 2) if self._trouble else Text(self._about, Tone.DIM, 2)
        clears = not self.app.host.browser or self.app.pad == TOUCH  # a page's input keeps its Del
        clear = [Hint("Del", say("clear"))] * clears
        hints = Hint("Enter", say("done")), *clear, Hint("Esc", say("cancel"))
        field = Field(self.text[-200:].replace("\n", " "), self._composing)
        return Page(self._title, (field, note), hints, self.app.notice)
