"""Asking before something is lost for good, or is done in place of what was asked for."""

from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Text, Tone


class ConfirmScreen(MenuScreen):
    """The harmless answer comes first, so that one Enter too many loses nothing.

    No single key means yes. In many terminals a held key looks like one pressed again and again,
    so it would ask and answer by itself.
    """

    def __init__(
        self, app: App, question: str, about: list[str], no: str, yes: Entry, note: str = ""
    ) -> None:
        """`about` names what would be lost. `note` says what else would happen, or would not."""
        super().__init__(app)
        self._question, self._about, self._note = question, about, note
        self._no, self._yes = no, yes

    def title(self) -> str:
        return self._question

    def heading(self) -> tuple[Part, ...]:
        lost = tuple(Text(line, Tone.BAD) for line in self._about)
        return (*lost, Text(self._note, Tone.DIM)) if self._note else lost

    def entries(self) -> list[Entry]:
        return [Entry(self._no, self.app.pop), self._yes._replace(pick=self._agree)]

    def _agree(self) -> None:
        self.app.pop()
        if self._yes.pick:
            self._yes.pick()
