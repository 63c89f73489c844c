"""What is said about a round that has just been imported, on screen and by `chagok import`."""

from chagok.core.problem import Translate
from chagok.tetrio.importing import ImportedRound
from chagok.ui.views.words import winners_of


def outcome(imported: ImportedRound, say: Translate) -> str:
    """Who won, or for one player, the mode."""
    if len(imported.players) == 1:
        return imported.setup.mode.caption().render(say)
    return winners_of([_name(imported, seat, say) for seat in imported.winners], say)


def differences(imported: ImportedRound, say: Translate) -> list[str]:
    """A sentence for each player whose totals are not the file's."""
    sentence = say("{name}: pieces/lines/attack come to {found}, but the file says {recorded}.")
    return [
        sentence.format(
            name=_name(imported, seat, say),
            found="/".join(map(str, player.found)),
            recorded="/".join(map(str, player.recorded)),
        )
        for seat, player in enumerate(imported.players)
        if not player.agrees
    ]


def _name(imported: ImportedRound, seat: int, say: Translate) -> str:
    return imported.players[seat].name or say("Player {number}").format(number=seat + 1)
