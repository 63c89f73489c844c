"""Binding keys."""

from functools import partial

from chagok.core.problem import N_
from chagok.ui.app import App
from chagok.ui.input.bindings import ACTIONS, MAX_KEYS, Bindings, caps
from chagok.ui.input.keys import Key
from chagok.ui.input.pads import PADS, button_of, is_escape
from chagok.ui.menus.confirm import ConfirmScreen
from chagok.ui.menus.menu import Entry, MenuScreen
from chagok.ui.scene.page import Hint, Shortcut, Tone

_RIVALS = {"player1": "player2", "player2": "player1"}


class KeysScreen(MenuScreen):
    def __init__(self, app: App, table: str) -> None:
        super().__init__(app)
        self._table = table
        self._listening = ""  # the action that the next key is for

    def takes_pads(self) -> bool:
        return bool(self._listening)

    def point(self, row: int) -> bool:
        return not self._listening and super().point(row)

    @property
    def _bindings(self) -> Bindings:
        bindings: Bindings = getattr(self.app.settings, self._table)
        return bindings

    def _caps(self, *keys: str) -> str:
        return caps(keys, None if self._table in PADS else self.app.key_labels)

    def _save(self, bindings: Bindings) -> None:
        changes = {self._table: bindings}
        if rival := _RIVALS.get(self._table):  # two players cannot share a key
            theirs: Bindings = getattr(self.app.settings, rival)
            taken = {key for keys in bindings.layout().values() for key in keys}
            for action, keys in theirs.layout().items():
                if lost := taken.intersection(keys):
                    theirs = theirs.rebound(action, tuple(key for key in keys if key not in lost))
                    self.app.notify(
                        self.app.say("The other player has lost {key}.", key=self._caps(*lost))
                    )
            changes[rival] = theirs
        self.app.change(self.app.settings.changed(**changes))

    def title(self) -> str:
        if self._table in PADS:
            return self.app.say("Gamepad {number}", number=PADS.index(self._table) + 1)
        return self.app.say("Key bindings")

    def entries(self) -> list[Entry]:
        say = self.app.say
        prompt = say("press a button...") if self._table in PADS else say("press a key...")
        clear = self.hint(say("clear"), "delete")
        entries = [
            Entry(
                say(ACTIONS[action]),
                partial(setattr, self, "_listening", action),
                prompt if action == self._listening else self._caps(*keys) or "-",
                buttons=(clear,),
            )
            for action, keys in self._bindings.layout().items()
        ]
        return [*entries, Entry(say("Reset to the preset"), self._ask_reset)]

    def _ask_reset(self) -> None:
        say, preset = self.app.say, Bindings(self._bindings.preset)
        now, usual = self._bindings.layout(), preset.layout()
        if changed := [say(ACTIONS[action]) for action in now if now[action] != usual[action]]:
            about = [self.title(), say("Changed: {parts}", parts=", ".join(changed))]
            reset = Entry(say("Reset to the preset"), lambda: self._save(preset))
            question, keep = say("Discard your changes?"), say("Keep editing")
            self.app.push(ConfirmScreen(self.app, question, about, keep, reset))

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        say = self.app.say
        if self._listening:
            cancel = Shortcut("back", "Start" if self.app.pad in PADS else "Esc")
            return (Hint(say("cancel"), (cancel,)),)
        if not entry.value:
            return super().hints(entry)
        choose, _, back = super().hints(entry)
        return choose, self.hint(say("add"), "select"), *entry.buttons, back

    def key(self, key: Key) -> None:
        if not self._listening:
            super().key(key)
        elif key.struck:
            action, self._listening = self._listening, ""
            # A key cannot stand for a button, nor a button for a key.
            if not is_escape(key) and bool(button_of(key)) == (self._table in PADS):
                self._add(action, button_of(key) or key.name)

    def act(self, action: str) -> None:
        bound = list(self._bindings.layout())
        if self._listening:
            self._listening = ""
        elif action == "delete" and self.cursor.at < len(bound):
            self._save(self._bindings.rebound(bound[self.cursor.at], ()))
        else:
            super().act(action)

    def _add(self, action: str, name: str) -> None:
        layout, say = self._bindings.layout(), self.app.say
        if name not in layout[action] and len(layout[action]) >= MAX_KEYS:
            full = N_("{action} has {count} keys, which is the most. Clear them to choose others.")
            self.app.notify(say(full, action=say(ACTIONS[action]), count=MAX_KEYS), Tone.BAD)
            return
        for other, keys in layout.items():
            if name in keys and other != action:
                self.app.notify(
                    say(
                        "{key} no longer does: {action}",
                        key=self._caps(name),
                        action=say(ACTIONS[other]),
                    )
                )
        if name == "ctrl" and not self.app.host.graphics:
            self.app.notify(say("In a game, Ctrl-C and Ctrl-Z now work only when it is paused."))
        # The newest key comes first, so that it is the one hinted in play.
        keys = tuple(dict.fromkeys((name, *layout[action])))
        self._save(self._bindings.rebound(action, keys))
