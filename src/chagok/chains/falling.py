"""One pair, from when it appears until it locks: moving, turning and its landings."""

from typing import Any

from chagok.chains.pair import FreeSpace, Pair
from chagok.chains.rules import ChainsRules


class Falling:
    def __init__(self, rules: ChainsRules, space: FreeSpace, pair: Pair, now: int) -> None:
        self._rules = rules
        self._space = space
        self.fell_at = now  # gravity counts from here
        self.has_fallen = False
        self.landed_at: int | None = None
        self.landings = 0
        self._flip_until = -1
        self._put(pair, now)

    def can_shift(self, direction: int) -> bool:
        return self._space.clearance(self.pair.moved(direction, 0)) >= 0

    def shift(self, direction: int, now: int) -> bool:
        if not self.can_shift(direction):
            return False
        self._put(self.pair.moved(direction, 0), now)
        return True

    def turn(self, quarters: int, now: int) -> bool:
        pair, space, rules = self.pair, self._space, self._rules.pairs
        turned = (
            space.turned_in_box(pair) if rules.turning == "box" else space.turned(pair, quarters)
        )
        if not turned and rules.flip and pair.turn % 2 == 0:
            if now > self._flip_until:
                self._flip_until = now + rules.flip
                return False
            turned = space.flipped(pair)
        if not turned:
            return False
        self._flip_until = -1
        if turned.y > pair.y:
            self.landed_at = None  # a lift ends one landing and starts another
        self._put(turned, now)
        return True

    def fall(self, most: int, now: int) -> int:
        rows = min(most, self.clearance)
        if rows:
            self.fell_at, self.has_fallen = now, True
            self._put(self.pair.moved(0, -rows), now)
        return rows

    def _put(self, pair: Pair, now: int) -> None:
        self.pair = pair
        self.clearance = self._space.clearance(pair)
        if self.clearance:
            if self.landed_at is not None and self._rules.pace.lock_delay:
                self.fell_at = now
            self.landed_at = None
        elif self.landed_at is None:
            self.landed_at = now
            self.landings += 1

    def snapshot(self) -> list[Any]:
        timers = [self.fell_at, self.has_fallen, self.landed_at, self.landings, self._flip_until]
        return [list(self.pair), timers]

    @classmethod
    def restored(cls, rules: ChainsRules, space: FreeSpace, snapshot: list[Any]) -> "Falling":
        pair, timers = snapshot
        self = cls(rules, space, Pair(*pair), 0)
        self.fell_at, self.has_fallen, self.landed_at, self.landings, self._flip_until = timers
        return self
