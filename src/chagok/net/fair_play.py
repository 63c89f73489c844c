"""The checks that one player's inputs are ones that an honest client could have sent."""

from collections import deque
from typing import NamedTuple

from chagok.core.inputs import Attack, Button, ButtonInput, Freeze, Handling, Input, in_whole_ticks
from chagok.core.rules import FIRST_REVISION
from chagok.core.ticks import SECOND
from chagok.net import limits
from chagok.net.limits import RateLimit
from chagok.net.messages import Forfeit, IssuedAttack, Moves
from chagok.net.reasons import Refusal
from chagok.net.track import TimedInput, Track

_PRACTICE_BUTTONS = (Button.UNDO, Button.REDO, Button.GRAVITY)
TICKS_PER_DRIFT = 1000  # an honest clock may gain one tick on the server's in this many

# An honest client plays on for a few seconds before it notices that its connection is lost, and
# sends that play when it resumes. Play that comes much later would be attacks saved up.
USUAL_LATE_PLAY = 3 * SECOND  # any more counts as time away
MAX_LATE_PLAY = 7 * SECOND


class _PendingAttack(NamedTuple):
    """An attack that has been issued, and not yet accepted."""

    issued: IssuedAttack
    deadline: int  # the tick by which it must be accepted


class PlayerRecord:
    """What the referee remembers about one player, in order to check what they send."""

    def __init__(self, revision: int) -> None:
        self._has_no_tenths = revision == FIRST_REVISION  # some clients may not be able to read any
        self.forfeit: Forfeit | None = None
        self.away = False  # from losing their connection until their first `Moves` afterwards
        self._ticks_away = 0  # in the whole match
        self._bytes_sent = 0  # of inputs, in the whole match
        self.begin_round()

    def begin_round(self) -> None:
        """Forget what belongs to the round before."""
        self._pending: deque[_PendingAttack] = deque()
        self._attacks_issued = 0
        self._frozen_until = 0
        self._returned_at = 0  # the server's tick at their first `Moves` after being away
        self._late_ticks = 0  # that they have played before that tick, and sent after it
        # Twice the limit on presses, since each press may bring a release.
        inputs_a_second = 2 * limits.PRESSES_A_SECOND
        self._input_limit = RateLimit(inputs_a_second, 2 * inputs_a_second, 0)

    # Attacks on this player

    def issue(self, round: int, attack: Attack, server_tick: int) -> IssuedAttack:
        """Number an attack, and remember that the player must accept it."""
        issued = IssuedAttack(
            round, self._attacks_issued, attack.amount, attack.final, attack.sender
        )
        self._attacks_issued += 1
        self._pending.append(_PendingAttack(issued, server_tick + limits.ACCEPT_WITHIN))
        return issued

    def pending_attacks(self) -> list[IssuedAttack]:
        """The attacks that the player has yet to accept, oldest first."""
        return [pending.issued for pending in self._pending]

    def has_overdue_attack(self, tick: int) -> bool:
        """Whether the player should have accepted another attack by this tick."""
        return bool(self._pending) and tick > self._pending[0].deadline

    # What this player sends

    def checked_inputs(self, moves: Moves, track: Track, server_tick: int) -> list[TimedInput]:
        """The inputs in a message, if they may be added to the track. If not, raise a `Problem`."""
        if moves.tick > server_tick and moves.tick > self._latest_fair_tick(track, server_tick):
            raise Refusal("fast")
        if moves.tick < track.tick or moves.offset != len(track.data):
            raise Refusal("impossible")
        inputs = track.new_inputs(moves)
        for tick, input in inputs:
            if not self._allow(tick, input):
                raise Refusal("impossible")
        if self.away:
            self._returned_at = server_tick
        if track.tick < self._returned_at:
            self._count_late_play(track.tick, moves.tick, inputs)
        if self._ticks_away > limits.MAX_FROZEN:
            raise Refusal("away", limits.AWAY_SECONDS)
        self._bytes_sent += len(moves.inputs)
        if self._bytes_sent > limits.MAX_TRACK:
            raise Refusal("too_long")
        return inputs

    def _count_late_play(self, start: int, end: int, inputs: list[TimedInput]) -> None:
        """Count the ticks from `start` to `end` that were played, and not frozen, while away."""
        returned_at, before = self._returned_at, self._late_ticks
        late = before + min(end, returned_at) - start
        for tick, input in inputs:
            if type(input) is Freeze and tick < returned_at:
                late -= min(input.ticks, returned_at - tick)
        if late > MAX_LATE_PLAY:
            raise Refusal("late")
        self._ticks_away += max(0, late - max(before, USUAL_LATE_PLAY))
        self._late_ticks = late if end < returned_at else 0

    def check_lag(self, ticks_behind: int) -> Refusal | None:
        """The reason to remove a player whose track is this far behind the server, if any."""
        if self.away:
            if self._ticks_away + ticks_behind > limits.MAX_FROZEN:
                return Refusal("away", limits.AWAY_SECONDS)
        elif ticks_behind > limits.MAX_LAG:
            return Refusal("slow")
        return None

    def _latest_fair_tick(self, track: Track, server_tick: int) -> int:
        # If the server's machine has slept, an honest client played on until it noticed the
        # silence. So a player who is resuming may be further ahead than usual.
        lead = limits.MAX_LAG if self.away else limits.MAX_LEAD
        return max(track.tick, server_tick + server_tick // TICKS_PER_DRIFT + lead)

    def _allow(self, tick: int, input: Input) -> bool:
        """Count one input, and say whether the player could have made it."""
        if tick < self._frozen_until or (self._has_no_tenths and input != in_whole_ticks(input)):
            return False
        if type(input) is Attack:  # it must be exactly the oldest one that is pending
            return bool(self._pending) and self._pending.popleft().issued.as_input() == input
        if type(input) is ButtonInput:
            possible = input.button not in _PRACTICE_BUTTONS
        elif type(input) is Freeze:
            possible = self.away
            self._freeze(tick, input.ticks)
        else:
            possible = type(input) is Handling
        return possible and self._input_limit.allow(tick / SECOND)

    def _freeze(self, tick: int, ticks: int) -> None:
        self._ticks_away += ticks
        self._frozen_until = tick + ticks
        # Deadlines move by just the length of the freeze, so reconnecting dodges no attack.
        self._pending = deque(
            _PendingAttack(issued, deadline + ticks) for issued, deadline in self._pending
        )
