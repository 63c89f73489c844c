"""What the results of a game and of a match have in common."""

from chagok.core.ticks import clock
from chagok.ui.scene.pictures import Axis, Curve


def axes_for(curves: list[Curve]) -> tuple[Axis, Axis]:
    """Time goes across, and a count goes up. Both start from nothing."""
    points = [point for curve in curves for point in curve.points]
    if not points:
        return Axis(0, 1, "", ""), Axis(0, 1, "", "")
    ticks, most = max(x for x, _ in points), max(1, max(y for _, y in points))
    return Axis(0, ticks, clock(0), clock(int(ticks))), Axis(0, most, "0", f"{int(most):,}")


def per_piece(count: int, pieces: int) -> str:
    return f"{count / max(1, pieces):.2f}"


def is_zero(figure: str) -> bool:
    """Whether a written number, such as 0.00 or 0:00, is nothing."""
    return not figure.strip("0.:")
