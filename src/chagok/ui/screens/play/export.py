"""A position as a fumen, a link or text, to copy or save."""

from functools import partial

from chagok.core.position import Position
from chagok.core.problem import sentence
from chagok.match.games import Rules, game_of
from chagok.match.positions import exports
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Part, Table, Text, Tone

COLUMNS, LINES, COLUMNS_TO_TOUCH = 70, 9, 36
_SITES = {
    "chagok": "Chagok",
    "fumen": "Fumen",
    "ishikawapuyo": "ishikawapuyo",
    "puyonexus": "Puyo Nexus",
}


class ExportScreen(MenuScreen):
    def __init__(self, app: App, rules: Rules, position: Position) -> None:
        super().__init__(app)
        self._game, self._forms = rules.game, exports(position, rules)
        self._why_no_links = game_of(rules).why_no_links(rules)
        # Our own link names a built-in rule set, which must have the same pieces and groups.
        is_named = not self._why_no_links or rules == game_of(rules).rule_sets.get(rules.name)
        if (browser := app.host.browser) and is_named:
            from chagok.match.position_link import write_position_link

            link = write_position_link(browser.address, rules, position)
            self._forms = {"chagok": link} | self._forms

    def title(self) -> str:
        return self.app.say("Export")

    def heading(self) -> tuple[Part, ...]:
        """The start of what the selected entry would copy. It always has the same height."""
        forms = list(self._forms.values())
        columns = COLUMNS_TO_TOUCH if self.app.by_touch else COLUMNS
        lines = [
            line[at : at + columns]
            for line in forms[min(self.cursor.at, len(forms) - 1)].splitlines()
            for at in range(0, len(line), columns)
        ]
        shown = [*lines[: LINES - 1], "..."] if len(lines) > LINES else lines + [""] * LINES
        table = Table((), tuple((line,) for line in shown[:LINES]), "<")
        if self._why_no_links:
            return table, Text(sentence(self.app.say(self._why_no_links)), Tone.DIM)
        return (table,)

    def entries(self) -> list[Entry]:
        say = self.app.say
        copies = [
            Entry(
                say("Copy the {site} link", site=_SITES[form])
                if form in _SITES
                else say("Copy as text"),
                partial(self.app.copy, text),
            )
            for form, text in self._forms.items()
        ]
        if self.app.host.files:
            return [*copies, Entry(say("Save as a text file"), self._save)]
        return copies

    def _save(self) -> None:
        self.app.ask(
            lambda store: store.keep_position(self._game, self._forms["text"]), self._saved
        )

    def _saved(self, path: str) -> None:
        self.app.notify(self.app.say("Saved: {path}", path=path), Tone.GOOD)
