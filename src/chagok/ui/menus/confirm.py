"""Asking before something is lost for good."""

from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Text, Tone


class ConfirmScreen(MenuScreen):
    """The harmless answer comes first, so that one Enter too many loses nothing."""

    def __init__(
        self, app: App, question: str, about: list[str], no: str, yes: Entry, shortcut: str = ""
    ) -> None:
        """`about` names what would be lost. `shortcut` is an action that also means yes."""
        super().__init__(app)
        self._question, self._about, self._shortcut = question, about, shortcut
        self._no, self._yes = no, yes

    def title(self) -> str:
        return self._question

    def heading(self) -> tuple[Part, ...]:
        return tuple(Text(line, Tone.BAD) for line in self._about)

    def entries(self) -> list[Entry]:
        return [Entry(self._no, self.app.pop), self._yes._replace(pick=self._agree)]

    def act(self, action: str) -> None:
        if action == self._shortcut:
            self._agree()
        else:
            super().act(action)

    def _agree(self) -> None:
        self.app.pop()
        if self._yes.pick:
            self._yes.pick()
