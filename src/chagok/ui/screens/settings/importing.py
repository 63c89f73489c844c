"""Taking over a TETR.IO config: paste it, see what would change, and agree."""

from chagok.core.problem import Translate
from chagok.core.text import MAX_TEXT_BYTES
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.input.bindings import ACTIONS, caps
from chagok.ui.menus.menu import Entry, MenuScreen, link
from chagok.ui.scene.page import Hint
from chagok.ui.screens.settings.handling import DIALS
from chagok.ui.stored.settings import Settings
from chagok.ui.stored.tetrio import import_config


def differences(before: Settings, after: Settings, say: Translate) -> list[tuple[str, str, str]]:
    """What an import changes: each setting's label, what it was and what it becomes."""

    def shown(settings: Settings) -> dict[str, str]:
        handling = settings.handling
        values = {say(d.label): d.in_full(getattr(handling, d.name), say) for d in DIALS}
        values[say("Early turn and hold")] = say("on") if handling.buffer else say("off")
        for action, keys in settings.keys.layout().items():
            values[say("Keys: {action}").format(action=say(ACTIONS[action]))] = caps(keys) or "-"
        return values

    old, new = shown(before), shown(after)
    return [(label, old[label], new[label]) for label in old if old[label] != new[label]]


def import_entry(app: App) -> Entry:
    label, say = app.say("Import from TETR.IO"), app.say
    about = say("Take over your handling and keys from the config.ttc that it exports.")
    if app.host.browser:
        return Entry(label + "...", app.host.browser.choose_file, about=about)
    how = say("Open config.ttc in a text editor, copy all of it, and paste it here.")

    typing = routes.Typing(label, how, MAX_TEXT_BYTES, routes.ImportConfig)
    return link(app, label + "...", typing, about)


class ImportScreen(MenuScreen):
    """The changes are lines of the menu, so that a long list of them scrolls."""

    def __init__(self, app: App, text: str) -> None:
        super().__init__(app)
        self._imported = import_config(text, app.settings)

    def title(self) -> str:
        return self.app.say("Import from TETR.IO")

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        notes = " ".join(note.render(app.translate) for note in self._imported.notes[:3])
        changes = differences(app.settings, self._imported.settings, app.translate)
        if not changes:
            return [Entry(say("Back"), app.pop, about=say("Your settings already match it."))]
        lines = [Entry(label, value=f"{old} → {new}", about=notes) for label, old, new in changes]
        return [Entry(say("Make these changes"), self._agree, about=notes), *lines]

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        *others, _ = super().hints(entry)
        return *others, self.hint(self.app.say("cancel"), "back")

    def _agree(self) -> None:
        self.app.pop()
        self.app.notify(self.app.say("Imported."))
        self.app.change(self._imported.settings)
