"""How a game went from start to finish, beside the player's best."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from chagok.core.problem import Translate
from chagok.core.ticks import SECOND
from chagok.progress.study import MOST_SAMPLES, Study
from chagok.ui.results.common import axes_for
from chagok.ui.scene.page import Table, Text, Tone
from chagok.ui.scene.pictures import Chart, Curve, Hue
from chagok.ui.views.words import signed_seconds

SPLIT = 10  # lines
MOST_IN_A_TABLE, MOST_IN_A_LINE = 4, 15
Points = tuple[tuple[float, float], ...]


def line_points(line_times: Sequence[int]) -> Points:
    """Lines cleared, against time. Those that went together make one point."""
    lines_by = {0: 0} | {tick: count for count, tick in enumerate(line_times, 1)}
    *points, last = lines_by.items()
    return *points[:: ceil(len(lines_by) / MOST_SAMPLES)], last


def score_points(study: Study | None) -> Points:
    return tuple((sample.ticks, sample.score) for sample in study.samples) if study else ()


def race_chart(title: str, own: Points, best: Points, best_label: str, say: Translate) -> Chart:
    curves = [Curve(say("This game"), own, Hue.TEAL)]
    if best:
        curves.append(Curve(best_label, best, Hue.YELLOW))
    return Chart(title, tuple(curves), *axes_for(curves))


def splits_of(line_times: Sequence[int]) -> list[int]:
    """The ticks that each ten lines took."""
    return [end - start for start, end in pairwise([0, *line_times[SPLIT - 1 :: SPLIT]])]


def splits_part(
    line_times: Sequence[int], best_times: Sequence[int], say: Translate
) -> Table | Text | None:
    """A few splits are compared with those of the best game. More are only listed."""
    splits, best = splits_of(line_times), splits_of(best_times)
    if not splits:
        return None
    seconds = [f"{ticks / SECOND:.1f}" for ticks in splits]
    if len(splits) > MOST_IN_A_LINE:
        fastest, slowest = min(seconds, key=float), max(seconds, key=float)
        words = say("Ten lines took from {fastest} to {slowest} seconds.")
        return Text(words.format(fastest=fastest, slowest=slowest), Tone.DIM)
    if len(splits) > MOST_IN_A_TABLE:
        return Text(say("Ten-line splits: {seconds}").format(seconds=", ".join(seconds)), Tone.DIM)
    head = say("Lines"), *(str(SPLIT * number) for number in range(1, len(splits) + 1))
    rows = [(say("Split"), *(f"{ticks / SECOND:.2f}" for ticks in splits))]
    if len(best) >= len(splits):
        behind = (signed_seconds(own - other) for own, other in zip(splits, best, strict=False))
        rows.append((say("vs best"), *behind))
    return Table(head, tuple(rows), "<" + ">" * len(splits))
