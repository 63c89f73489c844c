"""The modes of games that were played in TETR.IO. No menu offers them.

Each is one of our modes, with two more parameters: which round of its file the game was, and whose
part of it came out differently from the totals in that file. `blocks/imported.py` is their well.
"""

from chagok.core.problem import N_, Phrase
from chagok.core.schema import WholeNumber
from chagok.modes.endless import Endless
from chagok.modes.lines import Sprint
from chagok.modes.mode import Mode, Parameter
from chagok.modes.timed import Ultra
from chagok.modes.versus import Versus

_ORIGIN = (
    Parameter("round", WholeNumber(1, 9999), 1, (), "", ""),
    Parameter("differs", WholeNumber(0, 2**16 - 1), 0, (), "", ""),  # a bit for each seat
)


class Imported(Mode):
    imported = True
    in_history = False
    ours: type[Mode]

    def for_new_game(self) -> Mode:
        return self.ours(**self.values)

    def differs(self, seat: int) -> bool:
        return bool(self.values["differs"] >> seat & 1)

    def caption(self) -> Phrase:
        return self.for_new_game().caption()

    def label(self, rules: str) -> Phrase:
        if self.values["differs"]:  # a well has no room for both this and the rules
            return Phrase("(differs) {name}", name=self.caption())
        return super().label(rules)


class ImportedVersus(Imported, Versus):
    name = "tetrio_versus"
    ours = Versus
    parameters = _ORIGIN


class ImportedSprint(Imported, Sprint):
    name = "tetrio_sprint"
    ours = Sprint
    parameters = (*Sprint.parameters, *_ORIGIN)


class ImportedUltra(Imported, Ultra):
    name = "tetrio_ultra"
    ours = Ultra
    parameters = _ORIGIN


class ImportedSolo(Imported, Endless):
    """Any other game of one player. Garbage may come in it."""

    name = "tetrio_solo"
    ours = Endless
    parameters = _ORIGIN
    takes_attacks = True

    def caption(self) -> Phrase:
        return Phrase(N_("Alone"))


def imported_modes(seats: int) -> dict[str, Mode]:
    modes = [ImportedVersus()] if seats > 1 else [ImportedSprint(), ImportedUltra(), ImportedSolo()]
    return {mode.name: mode for mode in modes}
