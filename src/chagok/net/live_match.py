"""A client's copy of a match: its own well at once, and the others as they are heard."""

from collections.abc import Callable

from chagok.core.inputs import Attack, ButtonInput, Freeze, Input, Stroke
from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.online import OnlineMatch
from chagok.net import limits
from chagok.net.limits import Allowance
from chagok.net.messages import (
    OVER,
    Aim,
    Forfeit,
    Go,
    IssuedAttack,
    Message,
    Moves,
    Start,
    Verdict,
    problem_in,
)
from chagok.net.replay_writer import ReplayWriter, Round
from chagok.net.track import check_of

# Another player's keys are shown as soon as they come. The time after them is played out evenly,
# at most this far behind what is known.
MOST_BEHIND = 9


class LiveMatch:
    def __init__(self, start: Start, member: int, send: Callable[[Message], None]) -> None:
        if len(start.members) != len(start.setup.seats):
            raise Problem("missing").at("members")
        self.start = start
        self.seat = start.members.index(member) if member in start.members else None
        self.match = OnlineMatch(start.setup)
        self.forfeits: dict[int, Problem] = {}
        self.kept, self.kept_as = False, ""  # its replay has been sent to the store; its name there
        self.starts = 0  # rises whenever the well is set going: for a round, or after a drop
        self.running = False
        self.frozen = 0  # ticks, in all
        self.origin = 0.0  # when the match's tick would have been 0
        self._rounds = [Round(0, len(start.members))]
        self.replay = ReplayWriter(start.setup, self._rounds)
        self._send = send
        self._began = 0  # the match's tick when this round did
        self._begin_round()

    def _begin_round(self) -> None:
        self._shown = [0] * len(self.match.games)  # how many of each well's events
        self._sent = self._accepted = self._checked_at = 0
        self._report_at = 0.0
        self._presses = Allowance(limits.PRESSES_A_SECOND, limits.PRESSES_A_SECOND, 0)

    @property
    def playing(self) -> bool:
        return self.running and self.seat is not None and not self.match.games[self.seat].end

    @property
    def finished(self) -> bool:
        """Whether the result is known, and the replay whole."""
        return bool(self.match.end and self.replay.match.end)

    # Time

    def advance(self, now: float) -> None:
        match = self.match
        ticks = int((now - self.origin) * SECOND) - match.tick
        if self.running and ticks > 0:
            match.tick += ticks
            for seat, track in enumerate(self._rounds[-1].tracks):
                if seat != self.seat:
                    match.run_well(seat, min(ticks, track.tick - match.clocks[seat]))
                elif not match.games[seat].end:
                    match.run_well(seat, ticks)
                    track.tick = match.clocks[seat]
                    if match.games[seat].end:
                        self._report(seat, now)
        if self.seat is not None and self.playing and now >= self._report_at:
            self._report(self.seat, now)

    def deadline(self) -> float | None:
        return self._report_at if self.playing else None

    def time_of(self, tick: int) -> float:
        # A little past it, so that rounding cannot wake us just before.
        return self.origin + (tick + 0.01) / SECOND

    def freeze(self) -> None:
        """The connection has gone."""
        self.running = False

    # Our own well

    def press(self, event: Input, now: float) -> None:
        if self.seat is not None and self.playing:
            free = isinstance(event, ButtonInput) and event.stroke is Stroke.RELEASE
            if free or self._presses.spend(self.match.clocks[self.seat] / SECOND):
                self._add(self.seat, event)
                self._report(self.seat, now)

    def _add(self, seat: int, event: Input) -> None:
        round = self._rounds[-1]
        round.tracks[seat].add(event)
        round.events[seat].append((round.tracks[seat].tick, event))
        self._show(seat)

    def _report(self, seat: int, now: float) -> None:
        track, game, check = self._rounds[-1].tracks[seat], self.match.games[seat], 0
        track.tick = self.match.clocks[seat]
        if track.tick >= self._checked_at + SECOND or game.end:
            self._checked_at, check = track.tick, check_of(game)
        self._send(track.since(self._sent, check))
        self._sent, self._report_at = len(track.data), now + limits.REPORT_SECONDS
        game.outbox.clear()
        if game.end:
            track.tick = OVER

    # From the server

    def hear(self, message: Message, now: float) -> None:
        match, seats = self.match, len(self.match.games)
        named = [getattr(message, key, 0) for key in ("seat", "sender")]
        if max(*named, *getattr(message, "winners", ())) >= seats:
            raise Problem("it holds an event that no game can have")
        if type(message) is Moves:
            self._hear_moves(message)
        elif type(message) is IssuedAttack:
            fresh = (message.round, message.id) == (match.round, self._accepted)
            if fresh and self.seat is not None and self.playing:
                self._add(self.seat, Attack(*message[2:]))
                self._report(self.seat, now)
        elif type(message) is Go:
            self._go(message, now)
        elif type(message) is Verdict:
            self._hear_verdict(message)
        elif type(message) is Forfeit:
            self.forfeits[message.seat] = problem_in(message)
        elif type(message) is Aim and self.seat is not None:
            match.router.aims[self.seat] = message.seat
            match.games[self.seat].changes += 1

    def _round(self, number: int) -> Round:
        """A round begins with the first word of it."""
        if number == len(self._rounds) and self._rounds[-1].verdict and not self.match.end:
            self._rounds.append(Round(number, len(self.match.games)))
            self.match.begin_round(number)
            self._began = self.match.tick
            self._begin_round()
        if number >= len(self._rounds):
            raise Problem("its times are out of order")
        return self._rounds[number]

    def _hear_moves(self, moves: Moves) -> None:
        round, seat = self._round(moves.round), moves.seat
        if round.verdict:
            return
        track = round.tracks[seat]
        events = track.read(moves)
        track.keep(moves, events)
        round.events[seat] += events
        if seat == self.seat:  # after a drop: this is how much the server has
            self._sent = moves.offset + len(moves.events)
        self._show(seat)
        behind = track.tick - self.match.clocks[seat]
        self.match.run_well(seat, behind - MOST_BEHIND * (seat != self.seat))
        self.match.games[seat].outbox.clear()

    def _show(self, seat: int) -> None:
        match, events = self.match, self._rounds[-1].events[seat]
        for tick, event in events[self._shown[seat] :]:
            match.run_well(seat, tick - match.clocks[seat])
            match.give(seat, event)
            self._accepted += seat == self.seat and type(event) is Attack
        self._shown[seat] = len(events)

    def _go(self, go: Go, now: float) -> None:
        round, match, seat = self._round(go.round), self.match, self.seat
        if round.verdict:
            return
        own = 0 if seat is None else match.clocks[seat]
        match.tick = self._began + max(own, go.tick)
        self.origin, self.running = now - (self._began + go.tick) / SECOND, True
        self.starts += 1
        if seat is not None:
            if go.tick > own and self.playing:
                self._add(seat, Freeze(go.tick - own))
                self.frozen += go.tick - own
                match.run_well(seat, go.tick - own)
            self._report(seat, now)

    def _hear_verdict(self, verdict: Verdict) -> None:
        round, match = self._round(verdict.round), self.match
        if not round.verdict:
            round.verdict, self.running = verdict, False
            match.award(list(verdict.winners))
