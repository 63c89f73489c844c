"""The players of a race or of a crowded match, in the order in which they came."""

from itertools import zip_longest

from chagok.match.match import Match
from chagok.match.places import places
from chagok.ui.scene.page import Table

MOST_LINES = 8  # More players than this stand in two columns


def final_places(match: Match) -> list[int]:
    """By seat. Rounds won count first, and then how the last round went."""
    merits = [(wins, -place) for wins, place in zip(match.wins, places(match), strict=True)]
    return [1 + len([other for other in merits if other > merit]) for merit in merits]


def standings(match: Match, names: list[str], figures: list[dict[str, str]]) -> Table:
    """`figures` has each seat's, by their labels. Two columns have room for only the first."""
    is_crowd, place_of = len(names) > MOST_LINES, final_places(match)
    labels = list(figures[0])[: 1 if is_crowd else None]
    head, align = ("", "", *labels), "><" + ">" * len(labels)
    rows = [
        (f"{place_of[seat]}.", names[seat], *(figures[seat][label] for label in labels))
        for seat in sorted(range(len(names)), key=place_of.__getitem__)
    ]
    if not is_crowd:
        return Table(head, tuple(rows), align)
    half = (len(rows) + 1) // 2
    pairs = zip_longest(rows[:half], rows[half:], fillvalue=("",) * len(head))
    return Table(head * 2, tuple(left + right for left, right in pairs), align * 2)
