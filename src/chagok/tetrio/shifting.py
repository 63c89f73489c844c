"""How TETR.IO repeats a sideways key that is held. A direction is -1 for left or 1 for right."""

from chagok.tetrio.options import Handling

ALL_THE_WAY = 100  # more columns than any well has


class _SidewaysKey:
    def __init__(self) -> None:
        self.down = False
        self.charge = 0.0  # frames toward the DAS
        self.since_repeat = 0.0


class Shifting:
    """With both keys down, the one that was pressed last counts."""

    def __init__(self, handling: Handling) -> None:
        self._handling = handling
        self._keys = {-1: _SidewaysKey(), 1: _SidewaysKey()}
        self.direction = 0  # of the key that counts, if any is down

    def press(self, direction: int, charged: bool) -> None:
        handling, key = self._handling, self._keys[direction]
        key.down = True
        key.charge = handling.das - handling.dcd if charged else 0
        key.since_repeat = handling.arr  # so the first repeat comes as soon as it is charged
        self.direction = direction

    def release(self, direction: int) -> None:
        other = self._keys[-direction]
        self._keys[direction].down = False
        self.direction = -direction if other.down else 0
        if self._handling.cancel:
            other.charge, other.since_repeat = 0, self._handling.arr

    def cut(self) -> None:
        """Hold back the repeats for the DCD, so that a piece does not fly off at once."""
        handling = self._handling
        if handling.dcd:
            for key in self._keys.values():
                key.charge = min(key.charge, handling.das - handling.dcd)
                key.since_repeat = handling.arr

    def repeats(self, frames: float) -> int:
        """Let part of a frame pass with a key down, and give the moves that are due."""
        das, arr, key = self._handling.das, self._handling.arr, self._keys[self.direction]
        past_das = max(0, frames - max(0, das - key.charge))
        key.charge = min(key.charge + frames, das)
        if key.charge < das:
            return 0
        key.since_repeat += past_das
        if key.since_repeat < arr:
            return 0
        if not arr:
            return ALL_THE_WAY
        moves = int(min(key.since_repeat / arr, ALL_THE_WAY))
        key.since_repeat -= arr * moves
        return moves
