"""The figures on a match's page, worked out from each player's totals."""

from typing import NamedTuple

from chagok.core.problem import N_
from chagok.core.ticks import clock
from chagok.server.pages.paging import Data
from chagok.ui.results.common import per_piece
from chagok.ui.views.words import per_minute, per_second

_COUNTS = {
    "attack": N_("Attack"),
    "lines": N_("Lines"),
    "max_chain": N_("Longest chain"),
    "pieces": N_("Pieces"),
    "score": N_("Score"),
}


class Figure(NamedTuple):
    label: str  # not yet translated
    texts: list[str]  # by seat
    shares: list[int]  # of the largest, in per cent


def figures_of(match: Data) -> list[Figure]:
    """One that is nothing for everybody is left out."""
    by_seat = [_figures(player["figures"], match) for player in match["players"]]
    figures = []
    for label in by_seat[0]:
        amounts = [each[label][0] for each in by_seat]
        if most := max(amounts):
            texts = [each[label][1] if each[label][0] else "–" for each in by_seat]
            figures.append(Figure(label, texts, [round(100 * each / most) for each in amounts]))
    return figures


def _figures(totals: dict[str, int], match: Data) -> dict[str, tuple[float, str]]:
    """Each label's amount, and how that is written."""
    ticks, pieces, attack = (totals.get(name, 0) for name in ("ticks", "pieces", "attack"))
    is_race = match["mode"] == "race"
    rates = {N_("Pieces/s"): per_second(pieces, ticks)}
    if not is_race:
        rates[N_("Attack/min")] = per_minute(attack, ticks)
        rates[N_("Attack/piece")] = per_piece(attack, pieces)
    figures = {label: (float(text), text) for label, text in rates.items()}
    for name, label in _COUNTS.items():
        if not (is_race and name == "attack"):
            figures[label] = totals.get(name, 0), f"{totals.get(name, 0):,}"
    if len(match["players"]) > 2:
        figures[N_("Time")] = ticks, clock(ticks)
    return figures


def best_first(match: Data) -> list[int]:
    """The seats: winners, and then by rounds won, and by who got furthest or lasted longest."""

    def merit(seat: int) -> tuple[int, ...]:
        player = match["players"][seat]
        totals = player["figures"]
        measure = "ticks"
        if match["mode"] == "race":
            measure = "lines" if "lines" in totals else "score"
        return player["won"], player["rounds"], totals.get(measure, 0)

    return sorted(range(len(match["players"])), key=merit, reverse=True)
