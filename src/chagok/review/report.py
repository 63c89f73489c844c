"""A review as plain data. docs/api.md lists the keys."""

from typing import Any

from chagok.core.problem import Translate
from chagok.core.ticks import SECOND
from chagok.review.review import Review
from chagok.review.verdict import Grade, Verdict


def player_report(review: Review, say: Translate) -> dict[str, Any]:
    """One of the `players` of `chagok review --json`."""
    accuracy, kind = review.accuracy, review.commonest_kind
    mode = review.setup.mode
    return ({"agrees": not mode.differs(review.seat)} if mode.imported else {}) | {
        "name": review.setup.seats[review.seat].name,
        "game": review.rules.game,
        "level": review.level or None,
        "moves": len(review.turns),
        "accuracy": None if accuracy is None else round(accuracy, 1),
        "unit": review.measure.unit.name,
        "cost": round(review.cost, 2),
        "wasted_keys": review.wasted_keys if review.measure.counts_keys else None,
        "lesson": kind and kind.lesson,
        "graph": review.graph,
        "mistakes": [_mistake(review, verdict, say) for verdict in review.mistakes],
    }


def _mistake(review: Review, verdict: Verdict, say: Translate) -> dict[str, Any]:
    turn, reason, write = verdict.turn, verdict.reason, review.game.write_move
    return {
        "move": turn.number,
        "round": turn.round + 1,
        "seconds": round(turn.ticks / SECOND, 3),
        "cost": round(verdict.cost, 2),
        "losing": verdict.grade is Grade.LOSING,
        "reason": reason and reason.kind.name,
        "why": reason and reason.sentence.render(say),
        "marks": [list(place) for place in reason.marks] if reason else [],
        "rows": list(reversed(turn.position.rows)),
        "played": write(turn.played),
        "better": [write(move) for move in verdict.line],
    }
