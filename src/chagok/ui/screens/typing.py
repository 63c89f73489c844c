"""Typing or pasting one line. Text comes apart from keys, so that an input method works."""

from chagok.core.characters import replace_unsafe
from chagok.core.problem import Problem
from chagok.ui import routes
from chagok.ui.app import App, Screen
from chagok.ui.input.keymap import KeyMap
from chagok.ui.scene.page import Page, Text, TextField, Tone

SHOWN = 200  # characters, from the end


class TypingScreen(Screen):
    """The route's `done` is given any line breaks that were pasted, which show as spaces."""

    keys = KeyMap(
        once={"select": "enter", "back": "escape"},
        repeating={"erase": "backspace", "clear": "delete"},
    )

    def __init__(self, app: App, route: routes.Typing) -> None:
        super().__init__(app)
        self._route = route
        self.text = route.text
        self._composing = ""  # what an input method has not yet committed
        self._error = ""

    def show(self) -> None:
        self.app.typing = True

    def close(self) -> None:
        self.app.typing = False

    def type(self, text: str, composing: bool) -> None:
        most = self._route.most
        text = text[: most + 1].replace("\r\n", "\n").replace("\r", "\n")
        text = "\n".join(replace_unsafe(line, " ") for line in text.split("\n"))
        self._error = ""
        self._composing = text if composing else ""
        if not composing:
            if len(self.text + text) > most:
                self._error = self.app.say("The most is {most} characters.", most=most)
            self.text = (self.text + text)[:most]

    def act(self, action: str) -> None:
        if self._composing:  # the input method has the keys
            return
        if action == "erase":
            self.text, self._error = self.text[:-1], ""
        elif action == "clear":
            self.text, self._error = "", ""
        elif action == "back":
            self.app.pop()
        elif action == "select":
            try:
                self.submit()
            except Problem as problem:
                self._error = self.app.explain(problem)

    def submit(self) -> None:
        if following := self._route.done(self.text.strip()):
            self.app.replace(following)
        else:
            self.app.pop()

    def scene(self) -> Page:
        app, say = self.app, self.app.say
        field = TextField(self.text[-SHOWN:].replace("\n", " "), self._composing)
        note = Text(self._error or self._route.about, Tone.BAD if self._error else Tone.DIM, 2)
        hints = [self.hint(say("done"), "select")]
        if app.by_touch or not app.host.browser:  # a page's own input keeps its Del key
            hints.append(self.hint(say("clear"), "clear"))
        hints.append(self.hint(say("cancel"), "back"))
        return Page(self._route.title, (field, note), tuple(hints), app.notice)
