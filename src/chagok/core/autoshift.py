"""Auto-shift: a held direction waits (DAS), then repeats (ARR)."""

from typing import Any


class AutoShift:
    """Which way the player is holding, and the tick from which that moves the piece.

    A blocked shift leaves `due` in the past, so the piece slides at its first chance.
    """

    def __init__(self, das: int, arr: int) -> None:
        self.das = das
        self.arr = arr
        self.direction = 0
        self.due = 0
        self._charged_at: dict[int, int] = {}

    def press(self, direction: int, now: int, latest: int | None = None) -> None:
        """Start to charge; `latest` is a tick by which the charge is full in any case."""
        self.direction = direction
        self.due = now + self.das if latest is None else min(now + self.das, latest)
        self._charged_at[direction] = self.due

    def release(self, direction: int, now: int) -> None:
        self._charged_at.pop(direction, None)
        if direction != self.direction:
            return
        self.direction = 0
        if -direction in self._charged_at:
            self.direction = -direction
            self.due = max(self._charged_at[-direction], now + max(self.arr, 1))

    def ready(self, now: int) -> bool:
        return self.direction != 0 and self.due <= now

    def wait(self, until: int) -> None:
        self.due = max(self.due, until)

    def snapshot(self) -> list[Any]:
        held = [list(entry) for entry in self._charged_at.items()]
        return [self.das, self.arr, self.direction, self.due, held]

    def restore(self, snapshot: list[Any]) -> None:
        self.das, self.arr, self.direction, self.due, held = snapshot
        self._charged_at = dict(held)
