"""A server's copy of a match. It plays every well again, and alone gives attacks and results."""

from collections import deque
from collections.abc import Callable, Iterator

from chagok.core.inputs import MAX_ATTACK, Attack, Button, ButtonInput, Freeze, Handling
from chagok.core.ticks import SECOND
from chagok.match.match import INTERMISSION
from chagok.match.online import OnlineMatch
from chagok.net import limits
from chagok.net.encoding import encode
from chagok.net.limits import RateLimit
from chagok.net.messages import (
    MAX_ROUNDS,
    WELL_ENDED,
    Aim,
    Forfeit,
    Go,
    IssuedAttack,
    Message,
    Moves,
    Start,
    Verdict,
)
from chagok.net.reasons import Refusal
from chagok.net.track import TimedInput, Track, tracks_for, well_check

_PRACTICE_KEYS = (Button.UNDO, Button.REDO, Button.GRAVITY)
DRIFT = 1000  # an honest clock may gain a tick in this many


class _Account:
    """What one player has used, and owes."""

    def __init__(self) -> None:
        self.frozen = self.size = 0
        self.forfeit: Forfeit | None = None
        self.away = False  # from a drop until its first moves afterwards
        self.begin_round()

    def begin_round(self) -> None:
        self.owed: deque[tuple[IssuedAttack, int]] = deque()  # each with the tick it is due by
        self.attacks = self.thaws_at = 0
        # A press may bring a release.
        self.keys = RateLimit(2 * limits.PRESSES_A_SECOND, 4 * limits.PRESSES_A_SECOND, 0)

    def freeze(self, tick: int, ticks: int) -> None:
        """Its deadlines stop with the well, and no longer: reconnecting dodges nothing."""
        self.frozen, self.thaws_at = self.frozen + ticks, tick + ticks
        self.owed = deque((attack, due + ticks) for attack, due in self.owed)


class Referee:
    def __init__(
        self,
        start: Start,
        now: float,
        tell_all: Callable[[bytes, int | None], None],
        tell: Callable[[int, bytes], None],
    ) -> None:
        """`tell_all` is given the seat to leave out."""
        self.start = start
        self.match = OnlineMatch(start.setup)
        self.keyed_at = now
        self._tell_all, self._tell = tell_all, tell
        self._accounts = [_Account() for _ in start.members]
        self._rounds: list[list[Track]] = []
        self._verdicts: list[Verdict] = []
        self._began = self._resting_until = now
        tell_all(encode(start), None)
        self._begin_round(now)

    def playing(self, seat: int) -> bool:
        return self.match.winners is None and not self.match.games[seat].end

    def _tick(self, now: float) -> int:
        return int((now - self._began) * SECOND)

    # What a player sends

    def hear(self, seat: int, moves: Moves, data: bytes, now: float) -> None:
        """Raises a Problem if the player is to be dropped."""
        match, account = self.match, self._accounts[seat]
        if moves.seat != seat or moves.round > match.round:
            raise Refusal("impossible")
        if moves.round < match.round or not self.playing(seat):
            return  # sent before the verdict could be heard
        track, tick = self._rounds[-1][seat], self._tick(now)
        # If our clock has slept, a client has played on until it noticed. It then waits for us.
        lead = limits.MAX_LAG if account.away else limits.MAX_LEAD
        if moves.tick > max(track.tick, tick + tick // DRIFT + lead):
            raise Refusal("fast")
        if moves.tick < track.tick or moves.offset != len(track.data):
            raise Refusal("impossible")
        events = track.new_inputs(moves)
        self._vet(account, events, now)
        account.size += len(moves.inputs)
        if account.size > limits.MAX_TRACK:
            raise Refusal("too_long")

        # From here the events count, so that the track and the well cannot part.
        track.extend(moves, events)
        for when, event in events:
            match.run_well(seat, when - match.clocks[seat])
            match.give(seat, event)
            if type(event) is ButtonInput and event.button is Button.TARGET:
                self._tell(seat, encode(Aim(match.router.aims[seat])))
        match.run_well(seat, moves.tick - match.clocks[seat])
        if match.games[seat].end:
            track.tick, data = WELL_ENDED, encode(moves._replace(tick=WELL_ENDED, check=0))
        self._tell_all(data, seat)
        self._send_attacks(seat, tick)
        account.away = False
        if moves.check and moves.check != well_check(match.games[seat]):
            raise Refusal("out_of_step")
        if account.owed and moves.tick > account.owed[0][1] and self.playing(seat):
            raise Refusal("unaccepted")
        self._judge(now)

    def _vet(self, account: _Account, events: list[TimedInput], now: float) -> None:
        for when, event in events:
            if when < account.thaws_at:
                allowed = False
            elif type(event) is Attack:
                allowed = bool(account.owed) and account.owed.popleft()[0][2:] == event
            elif type(event) is Freeze:
                allowed = account.away and account.keys.allow(when / SECOND)
                account.freeze(when, event.ticks)
            elif type(event) is ButtonInput:
                allowed = event.button not in _PRACTICE_KEYS and account.keys.allow(when / SECOND)
                self.keyed_at = now
            else:
                allowed = type(event) is Handling and account.keys.allow(when / SECOND)
            if not allowed:
                raise Refusal("impossible")
        if account.frozen > limits.MAX_FROZEN:
            raise Refusal("away", limits.AWAY_SECONDS)

    def _send_attacks(self, seat: int, tick: int) -> None:
        for target, (amount, final, sender) in self.match.router.route(seat):
            account, amount = self._accounts[target], min(amount, MAX_ATTACK)
            attack = IssuedAttack(self.match.round, account.attacks, amount, final, sender)
            account.attacks += 1
            account.owed.append((attack, tick + limits.ACCEPT_WITHIN))
            self._tell(target, encode(attack))

    # Coming and going

    def lose(self, seat: int) -> None:
        self._accounts[seat].away = True

    def catch_up(self, seat: int | None, now: float) -> Iterator[Message]:
        """The whole match so far, for a spectator or for a player who has come back."""
        yield self.start
        for number, tracks in enumerate(self._rounds):
            yield from (track.moves_since(0) for track in tracks)
            yield from self._verdicts[number : number + 1]
        yield from (account.forfeit for account in self._accounts if account.forfeit)
        if self.match.winners is None:
            yield Go(self.match.round, self._tick(now))
            if seat is not None:
                yield from (attack for attack, _ in self._accounts[seat].owed)
                yield Aim(self.match.router.aims[seat])

    def forfeit(self, seat: int, refusal: Refusal, now: float) -> None:
        account = self._accounts[seat]
        if not self.match.end and not account.forfeit:
            account.forfeit = Forfeit(seat, refusal.reason, refusal.value)
            self._tell_all(encode(account.forfeit), None)
            self._retire(seat)
            self._judge(now)

    def _retire(self, seat: int) -> None:
        if self.playing(seat):
            track = self._rounds[-1][seat]
            known = len(track.data)
            track.add(ButtonInput(Button.RETIRE))
            self.match.give(seat, ButtonInput(Button.RETIRE))
            track.tick = WELL_ENDED
            self._tell_all(encode(track.moves_since(known)), None)

    # Time

    def sweep(self, now: float) -> list[tuple[int, Refusal]]:
        """Start a round that is due, and give the players who have fallen too far behind."""
        if self.match.winners is not None and not self.match.end and now >= self._resting_until:
            self._begin_round(now)
        late = []
        for seat, account in enumerate(self._accounts):
            behind = self._tick(now) - self._rounds[-1][seat].tick if self.playing(seat) else 0
            if account.away and account.frozen + behind > limits.MAX_FROZEN:
                late.append((seat, Refusal("away", limits.AWAY_SECONDS)))
            elif not account.away and behind > limits.MAX_LAG:
                late.append((seat, Refusal("slow")))
        return late

    def _begin_round(self, now: float) -> None:
        match, self._began = self.match, now
        if number := len(self._rounds):
            match.begin_round(number)
        self._rounds.append(tracks_for(number, len(match.games)))
        for seat, account in enumerate(self._accounts):
            account.begin_round()
            if account.forfeit:
                self._retire(seat)
        if len(match.router.standing()) > 1:
            self._tell_all(encode(Go(number, 0)), None)
        else:  # a walk-over, which nobody need sit through
            self._decide(match.router.standing(), now)

    def _judge(self, now: float) -> None:
        """Knock-outs count in the order of their ticks, not of their arrival."""
        match, sides = self.match, self.match.router.sides
        if match.winners is not None or len(match.router.standing()) > 1:
            return
        falls = [
            clock if game.end else WELL_ENDED
            for clock, game in zip(match.clocks, match.games, strict=True)
        ]
        for tick in sorted(falls):
            standing = {side for side, fall in zip(sides, falls, strict=True) if fall > tick}
            if len(standing) <= 1:
                break
        if all(track.tick > tick for track in self._rounds[-1]):
            self._decide(standing, now)

    def _decide(self, standing: set[int], now: float) -> None:
        match = self.match
        winners = [seat for seat, side in enumerate(match.router.sides) if side in standing]
        match.award(winners)
        self._verdicts.append(Verdict(match.round, tuple(winners)))
        self._tell_all(encode(self._verdicts[-1]), None)
        pairs = zip(match.router.sides, self._accounts, strict=True)
        contested = len({side for side, account in pairs if not account.forfeit}) > 1
        self._resting_until = now + contested * INTERMISSION / SECOND

    @property
    def abandoned(self) -> bool:
        """It can never end."""
        gone = all(account.forfeit for account in self._accounts)
        return not self.match.end and (gone or len(self._verdicts) >= MAX_ROUNDS)
