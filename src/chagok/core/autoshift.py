"""Auto-shift: a held direction waits, and then repeats.

Players call the wait DAS (delayed auto-shift), and the time between repeats ARR (auto-repeat
rate). With a DAS of 5 and an ARR of 2, a key held from tick 0 moves the piece at each `x`:

    tick  0 1 2 3 4 5 6 7 8 9
          x . . . . x . x . x

Fast players can feel less than a tick, so every time here is in tenths of one. With a DAS of 5.5,
a key pressed at 0.2 repeats at 5.7. The game makes that move at tick 6, or sooner if it is given a
key at 5.7 or later: so a release at 5.6 stops the move, and a release at 5.8 is too late to.
"""

from typing import Any

from chagok.core.ticks import TENTHS


class AutoShift:
    """Which way the player is holding, and the time from which that moves the piece.

    A blocked shift leaves `due` in the past, so the piece slides at its first chance.
    """

    def __init__(self) -> None:
        self.das = self.arr = 0
        self.direction = 0  # -1 for left, 1 for right and 0 for neither
        self.due = 0
        self._charged_at: dict[int, int] = {}  # for each direction that is held

    @property
    def due_tick(self) -> int:
        """The first whole tick at which it is due."""
        return (self.due + TENTHS - 1) // TENTHS

    def press(self, direction: int, now: int, charged_by: int) -> None:
        """Start to wait, though not past `charged_by`. The direction pressed last wins."""
        self.direction = direction
        self.due = min(now + self.das, charged_by)
        self._charged_at[direction] = self.due

    def release(self, direction: int, now: int) -> None:
        """If the other direction is still held, it takes over with the charge that it has."""
        self._charged_at.pop(direction, None)
        if direction != self.direction:
            return
        self.direction = 0
        if -direction in self._charged_at:
            self.direction = -direction
            self.due = max(self._charged_at[-direction], now + (self.arr or TENTHS))

    def ready(self, now: int) -> bool:
        return self.direction != 0 and self.due <= now

    def repeated(self, now: int) -> None:
        """The piece has moved. Repeats keep their rhythm, but do not make up for being blocked."""
        was_blocked = self.due <= now - TENTHS
        self.due = (now if was_blocked else self.due) + self.arr

    def wait(self, until: int) -> None:
        self.due = max(self.due, until)

    def snapshot(self) -> list[Any]:
        return [self.direction, self.due, [list(entry) for entry in self._charged_at.items()]]

    def restore(self, snapshot: list[Any]) -> None:
        self.direction, self.due, held = snapshot
        self._charged_at = dict(held)
