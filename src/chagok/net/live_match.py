"""A client's copy of an online match.

The player's own well runs on this machine's clock. A key takes effect at once and is reported to
the server afterwards, so lag never touches the controls. Every other well is rebuilt from its
track as that arrives, and so is shown a little in the past. Nothing is guessed, so nothing ever
has to be undone.

    a key ---------> press ---+
                              +--> our track ----> our well
    IssuedAttack --> receive -+        +---------> Moves, to the server

    Moves ---------> receive ----> their track --> their well

Three kinds of tick are in use here:

- `match.tick` counts from the start of the match, and follows this machine's clock.
- `match.clocks[seat]` is how far we have run one well in this round.
- `track.tick` is how far that well's player is known to have run it in this round.

When the connection is lost, `freeze` stops every well. After the client resumes, the server sends
the whole match again and then a `Go` with its own tick. We add a `Freeze` input for the ticks that
we missed, which brings our clock level with the server's without moving our piece.

`referee.py` is the server's side of all this, and explains attacks and verdicts.
"""

from collections.abc import Callable

from chagok.core.inputs import Attack, ButtonInput, Freeze, Input, Stroke, in_whole_ticks
from chagok.core.problem import Problem
from chagok.core.rules import FIRST_REVISION
from chagok.core.ticks import SECOND
from chagok.match.online import OnlineMatch
from chagok.net import limits
from chagok.net.limits import RateLimit
from chagok.net.messages import (
    WELL_ENDED,
    Aim,
    Forfeit,
    Go,
    IssuedAttack,
    Kept,
    Message,
    Moves,
    Start,
    Verdict,
    problem_in,
)
from chagok.net.replay_writer import ReplayWriter
from chagok.net.track import RoundRecord, TimedInput, well_check

# Another player's inputs are shown as soon as they arrive. Up to this many of the ticks after the
# last one are left for `advance` to play, so that their piece falls smoothly between messages.
SMOOTHING_TICKS = 9


class LiveMatch:
    """One match, as a player or a spectator sees it. It sends its reports by calling `send`."""

    def __init__(self, start: Start, member: int, send: Callable[[Message], None]) -> None:
        if len(start.members) != len(start.setup.seats):
            raise Problem("missing").at("members")
        self.start = start
        self.seat = start.members.index(member) if member in start.members else None
        self.match = OnlineMatch(start.setup)
        self.forfeits: dict[int, Problem] = {}  # by seat
        self.running = False  # whether the clock is going
        self.starts = 0  # how often it has been set going: for each round, and after each resume
        self.frozen_ticks = 0  # for which our well has been frozen, in the whole match
        self.on_server: Kept | None = None  # once the server has stored the match
        # These two are for the screens, which store the replay.
        self.kept = False  # whether it has been sent to the store
        self.kept_as = ""  # its name there

        self._rounds = [RoundRecord(0, len(start.members))]
        self.replay = ReplayWriter(start.setup, self._rounds)
        self._send = send
        self._time_of_tick_0 = 0.0
        self._reset_for_round()

    def _reset_for_round(self) -> None:
        self._round_began = self.match.tick
        self._inputs_played = [0] * len(self.match.games)  # of each seat's track
        self._attacks_accepted = 0
        self._bytes_sent = 0  # of our own track
        self._last_check_tick = 0
        self._next_report_at = 0.0
        self._press_limit = RateLimit(limits.PRESSES_A_SECOND, limits.PRESSES_A_SECOND, 0)

    @property
    def playing(self) -> bool:
        """Whether we have a well that is taking keys."""
        return self.running and self.seat is not None and not self.match.games[self.seat].end

    @property
    def finished(self) -> bool:
        """Whether the result is known and the whole replay has been written."""
        return bool(self.match.end and self.replay.match.end)

    # Time

    def advance(self, now: float) -> None:
        """Run the wells up to this time, and report to the server if a report is due."""
        match = self.match
        ticks = int((now - self._time_of_tick_0) * SECOND) - match.tick
        if self.running and ticks > 0:
            match.tick += ticks
            for seat, track in enumerate(self._rounds[-1].tracks):
                if seat != self.seat:
                    known_ticks = track.tick - match.clocks[seat]
                    match.run_well(seat, min(ticks, known_ticks))
                elif not match.games[seat].end:
                    match.run_well(seat, ticks)
                    track.tick = match.clocks[seat]
                    if match.games[seat].end:
                        self._report(seat, now)
        if self.seat is not None and self.playing and now >= self._next_report_at:
            self._report(self.seat, now)

    def deadline(self) -> float | None:
        """The time at which the next report is due, if we are playing."""
        return self._next_report_at if self.playing else None

    def time_of(self, tick: int) -> float:
        """The time at which the match will reach this tick."""
        # A little past it, so that rounding cannot wake us just before.
        return self._time_of_tick_0 + (tick + 0.01) / SECOND

    def ticks_at(self, now: float) -> float:
        """The reverse: how far the match has got at this time, with any part of a tick."""
        return (now - self._time_of_tick_0) * SECOND

    def freeze(self) -> None:
        """Stop the clock, because the connection is lost. The next `Go` starts it again."""
        self.running = False

    # Our own well

    def press(self, input: Input, now: float) -> None:
        """Give one of the player's inputs to their well, and report it.

        Presses that come too fast, as from a paste, are ignored, since the server would take them
        for cheating. A release always counts, or its key would stay down.
        """
        if self.seat is None or not self.playing:
            return
        if self.match.setup.revision == FIRST_REVISION:
            input = in_whole_ticks(input)
        is_release = isinstance(input, ButtonInput) and input.stroke is Stroke.RELEASE
        if is_release or self._press_limit.allow(self.match.clocks[self.seat] / SECOND):
            self._add_own_input(self.seat, input)
            self._report(self.seat, now)

    def _add_own_input(self, seat: int, input: Input) -> None:
        round = self._rounds[-1]
        track = round.tracks[seat]
        track.add(input)
        round.inputs[seat].append(TimedInput(track.tick, input))
        self._play_new_inputs(seat)

    def _report(self, seat: int, now: float) -> None:
        """Send our tick and our unsent inputs, and once a second a check of our well."""
        track, game = self._rounds[-1].tracks[seat], self.match.games[seat]
        track.tick = self.match.clocks[seat]
        check = 0
        if track.tick >= self._last_check_tick + SECOND or game.end:
            check = well_check(game)
            self._last_check_tick = track.tick
        self._send(track.moves_since(self._bytes_sent, check))
        self._bytes_sent = len(track.data)
        self._next_report_at = now + limits.REPORT_SECONDS
        game.outbox.clear()  # the server finds our attacks in its own copy of the well
        if game.end:
            track.tick = WELL_ENDED

    # Messages from the server

    def receive(self, message: Message, now: float) -> None:
        """Act on a message about the match. Raises a `Problem` if it makes no sense."""
        if any(seat >= len(self.match.games) for seat in _seats_named_in(message)):
            raise Problem("it holds an input that no game can have")
        if type(message) is Moves:
            self._receive_moves(message)
        elif type(message) is IssuedAttack:
            self._accept_attack(message, now)
        elif type(message) is Go:
            self._start_clock(message, now)
        elif type(message) is Verdict:
            self._receive_verdict(message)
        elif type(message) is Forfeit:
            self.forfeits[message.seat] = problem_in(message)
        elif type(message) is Aim and self.seat is not None:
            self.match.router.aims[self.seat] = message.seat
            self.match.games[self.seat].changes += 1  # so that the screen is drawn again

    def _round(self, number: int) -> RoundRecord:
        """The round that a message is about. The first message about the next round begins it."""
        if number == len(self._rounds) and self._rounds[-1].verdict and not self.match.end:
            self._rounds.append(RoundRecord(number, len(self.match.games)))
            self.match.begin_round(number)
            self._reset_for_round()
        if number >= len(self._rounds):
            raise Problem("its times are out of order")
        return self._rounds[number]

    def _receive_moves(self, moves: Moves) -> None:
        round, seat = self._round(moves.round), moves.seat
        if round.verdict:
            return  # a finished round, sent again after a resume
        track = round.tracks[seat]
        inputs = track.new_inputs(moves)
        track.extend(moves, inputs)
        round.inputs[seat] += inputs
        self._play_new_inputs(seat)

        ticks_to_run = track.tick - self.match.clocks[seat]
        if seat == self.seat:
            # After a resume we are sent our own track, which shows how much of it the server has.
            self._bytes_sent = moves.offset + len(moves.inputs)
        else:
            ticks_to_run -= SMOOTHING_TICKS
        self.match.run_well(seat, ticks_to_run)
        self.match.games[seat].outbox.clear()

    def _play_new_inputs(self, seat: int) -> None:
        """Give a well the inputs of its track that it has not had yet, each at its tick."""
        match, inputs = self.match, self._rounds[-1].inputs[seat]
        for tick, input in inputs[self._inputs_played[seat] :]:
            match.run_well(seat, tick - match.clocks[seat])
            match.give(seat, input)
            if seat == self.seat and type(input) is Attack:
                self._attacks_accepted += 1
        self._inputs_played[seat] = len(inputs)

    def _accept_attack(self, attack: IssuedAttack, now: float) -> None:
        # After a resume the server may repeat attacks that we have accepted already.
        is_next = attack.round == self.match.round and attack.id == self._attacks_accepted
        if is_next and self.seat is not None and self.playing:
            self._add_own_input(self.seat, attack.as_input())
            self._report(self.seat, now)

    def _start_clock(self, go: Go, now: float) -> None:
        """Set our clock by the server's. If our well is ahead of that, it waits for the clock."""
        if self._round(go.round).verdict:
            return
        match, seat = self.match, self.seat
        own_tick = 0 if seat is None else match.clocks[seat]
        match.tick = self._round_began + max(own_tick, go.tick)
        self._time_of_tick_0 = now - (self._round_began + go.tick) / SECOND
        self.running = True
        self.starts += 1
        if seat is None:
            return
        missed = go.tick - own_tick
        if missed > 0 and self.playing:
            self._add_own_input(seat, Freeze(missed))
            self.frozen_ticks += missed
            match.run_well(seat, missed)
        self._report(seat, now)

    def _receive_verdict(self, verdict: Verdict) -> None:
        round = self._round(verdict.round)
        if not round.verdict:
            round.verdict = verdict
            self.running = False
            self.match.award(list(verdict.winners))


def _seats_named_in(message: Message) -> tuple[int, ...]:
    if isinstance(message, Moves | Forfeit | Aim):
        return (message.seat,)
    if isinstance(message, IssuedAttack):
        return (message.sender,)
    if isinstance(message, Verdict):
        return message.winners
    return ()
