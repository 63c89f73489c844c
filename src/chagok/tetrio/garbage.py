"""One player's side of TETR.IO's exchange of attacks.

An attack arrives, is confirmed a little later, and may rise `garbagespeed` frames after that. It
can be cancelled from the moment that it arrives. The file does not say where the holes were: each
player rolls their own, so every roll here must come when TETR.IO's does, even one that is wasted.
"""

from collections import defaultdict, deque
from math import floor, inf

from chagok.tetrio.events import Incoming
from chagok.tetrio.options import Options
from chagok.tetrio.randomiser import Random

# TETR.IO changed these two rules without a new version, so only the date of a game can tell.
LONGER_OPENER_FROM = "2025-02-16T00:00"  # by one piece
CANCELLING_ROLLS_FROM = "2025-05-06T19:00"  # an attack that is cancelled moves the hole too
MAX_WAITING = 200  # attacks; far more than any well survives


class _Attack:
    def __init__(self, rows: int, number: int, sender: int = 0) -> None:
        self.rows, self.number, self.sender = rows, number, sender
        self.confirmed_at = inf


class GarbageQueue:
    def __init__(self, options: Options, played: str) -> None:
        """`played` is the date and time of the game, or nothing for a recent one."""
        self._options = options
        self._opener = options.openerphase
        if played and played < LONGER_OPENER_FROM:
            self._opener -= 1
        self._cancelling_rolls = not played or played >= CANCELLING_ROLLS_FROM
        self._random = Random(options.seed)
        self._waiting: list[_Attack] = []
        self._hole: int | None = None
        self._hole_is_new = False  # no row has risen since it moved
        self.targets: tuple[int, ...] = ()
        # By target: this player's attacks that the target may not have heard of yet.
        self._on_the_way: dict[int, deque[_Attack]] = defaultdict(lambda: deque(maxlen=MAX_WAITING))
        self._attacks_sent = self._rows_sent = 0

    @property
    def waiting(self) -> int:
        return sum(attack.rows for attack in self._waiting)

    def receive(self, incoming: Incoming) -> int:
        """Give the rows that now wait because of it."""
        rows, options = incoming.rows, self._options
        if options.passthrough in ("zero", "consistent"):
            rows = self._after_crossing(incoming)
        if options.garbageabsolutecap:
            rows = min(rows, options.garbageabsolutecap - self.waiting)
        if not rows or len(self._waiting) == MAX_WAITING:
            return 0
        self._waiting.append(_Attack(rows, incoming.number, incoming.sender))
        return rows

    def _after_crossing(self, incoming: Incoming) -> int:
        """Two attacks that pass each other on the network cancel each other."""
        rows, ours = incoming.rows, self._on_the_way[incoming.sender]
        while ours and ours[0].number <= incoming.seen:
            ours.popleft()
        for attack in ours:
            both = min(rows, attack.rows)
            rows, attack.rows = rows - both, attack.rows - both
        return rows

    def confirm(self, incoming: Incoming) -> None:
        for attack in self._waiting:
            if (attack.sender, attack.number) == (incoming.sender, incoming.number):
                attack.confirmed_at = incoming.frame
                return

    def rounded(self, rows: float) -> int:
        whole = floor(rows)
        if self._options.roundmode == "rng" and whole != rows:
            return whole + 1 if self._random.fraction() < rows - whole else whole
        return whole

    def attack(self, parts: list[int], piece_number: int) -> int:
        """Cancel what is waiting with a piece's attacks, and send the rest. Gives the rows sent."""
        sent = [left for rows in parts if (left := self._cancel(rows, piece_number))]
        if sent:
            self._rows_sent += sent[0]  # the opener phase counts no later part
        for target in self.targets:
            for rows in sent:
                self._attacks_sent += 1
                self._on_the_way[target].append(_Attack(rows, self._attacks_sent))
        return sum(sent)

    def _cancel(self, rows: int, piece_number: int) -> int:
        """Give the rows that are left over. In the opener, a player who is behind cancels twice."""
        waiting = self.waiting
        is_behind = piece_number <= self._opener and waiting >= self._rows_sent
        to_cancel = min(waiting, 2 * rows if is_behind else rows)
        while to_cancel:
            first = self._waiting[0]
            cancelled = min(to_cancel, first.rows)
            to_cancel, first.rows = to_cancel - cancelled, first.rows - cancelled
            if not first.rows:
                del self._waiting[0]
                if self._cancelling_rolls:
                    self._between_attacks()
        return max(0, rows - waiting)

    def rising(self, frame: int, most: int) -> list[int]:
        """The holes of the rows that rise now, the top row first."""
        waiting, holes = self._waiting, list[int]()
        waiting.sort(key=lambda attack: attack.confirmed_at)
        while waiting and len(holes) < most:
            if waiting[0].confirmed_at + self._options.garbagespeed > frame:
                break
            holes.append(self._next_hole())
            waiting[0].rows -= 1
            if not waiting[0].rows:
                del waiting[0]
                self._between_attacks()
        return holes

    def _next_hole(self) -> int:
        stays = self._hole_is_new and self._cancelling_rolls
        self._hole_is_new = False
        if self._hole is None or (self._happens(self._options.messiness_inner) and not stays):
            self._hole = self._rolled_hole()
        return self._hole

    def _between_attacks(self) -> None:
        if self._happens(self._options.messiness_change):
            self._hole, self._hole_is_new = self._rolled_hole(), True

    def _happens(self, chance: float) -> bool:
        return self._random.fraction() < chance

    def _rolled_hole(self) -> int:
        options = self._options
        edge = round(options.boardwidth / 5) if options.messiness_center else 0
        columns = options.boardwidth - 2 * edge
        if self._hole is None or not options.messiness_nosame:
            return edge + self._random.below(columns)
        hole = edge + self._random.below(columns - 1)
        return hole + 1 if hole >= self._hole else hole
