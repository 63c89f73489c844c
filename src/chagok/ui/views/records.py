"""Words about a server's records, for the game's screens and for the server's pages."""

from chagok.core.problem import N_, Translate
from chagok.match.games import GAMES
from chagok.ui.views.words import online_name

_KINDS = {
    "room": N_("Room"),
    "quick": N_("Quick match"),
    "ranked": N_("Ranked"),
    "event": N_("Club night"),
}


def kind_title(kind: str, mode: str, say: Translate) -> str:
    """What sort of match it was. A newer server may know other kinds."""
    if mode == "race":
        return say("Race")
    return say(_KINDS[kind]) if kind in _KINDS else kind


def seat_name(name: str | None, bot: int, say: Translate) -> str:
    return online_name(name, bot, say) if name else say("Deleted account")


def ladder_title(game: str, bots: bool, say: Translate) -> str:
    title = say(GAMES[game].title) if game in GAMES else game
    return say("{game} bots").format(game=title) if bots else title
