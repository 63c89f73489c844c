"""The server's copy of a match. It plays every well again, and decides attacks and winners.

Tracks
------
Each player's inputs form a track (see `track.py`). As a track arrives, the referee checks it (see
`fair_play.py`), plays it on its own copy of that well, and passes it on to the rest of the room.
It keeps every track, so it can rebuild the match for anyone who joins or returns.

Attacks
-------
A client never says that it has attacked. The referee sees the attack come out of its own copy of
the well, so nobody can invent one. But the referee cannot just apply it to the target's well: the
target is playing ahead of what the server has seen, and would have to undo their latest moves. So
the referee *issues* the attack, and the target *accepts* it by putting it in their own track:

    Mina                        referee                            Jo
      |-- Moves: hard drop ------->|                                |
      |                   its copy of Mina's well                   |
      |                   clears four rows                          |
      |                            |-- IssuedAttack: 4 rows ------->|
      |                            |                       Jo's well is at tick 612
      |                            |<-- Moves: Attack(4) at 612 ----|
      |<-- the same Moves ---------|                                |

Now every copy of Jo's well takes the attack at tick 612. Jo must accept attacks unchanged, in
order and within five seconds, or else forfeits.

Verdicts
--------
Tracks arrive with different delays, so the first knock-out to arrive may not be the first that
happened. They count by their ticks. The *deciding tick* is the first that leaves at most one side
standing, and the verdict waits until every track has passed it:

    tick      0        500       600
    Mina      |-------------------X       this has arrived: Mina is out at 600
    Jo        |--------->                 Jo's track has only reached 500

If Jo's track passes 600, Jo wins. If it ends at 550, Mina wins, and if at 600 it is a draw.

In a race, the tick at which a well reaches the goal is a deciding tick too. Ticks for which a well
was frozen count, so a lost connection loses its player time.

Freezes
-------
While a player's connection is lost, their track stops growing and the others play on. Attacks on
them are still issued, and wait. When they return they add a `Freeze` input, which says that their
well stood still for so many ticks, and then they accept those attacks. A player may be frozen for
about thirty seconds in one match.
"""

from collections.abc import Iterator
from typing import Protocol

from chagok.core.inputs import MAX_ATTACK, Button, ButtonInput
from chagok.core.ticks import SECOND
from chagok.match.match import INTERMISSION
from chagok.match.online import OnlineMatch
from chagok.net.encoding import encode
from chagok.net.fair_play import PlayerRecord
from chagok.net.messages import (
    MAX_ROUNDS,
    WELL_ENDED,
    Aim,
    Forfeit,
    Go,
    Message,
    Moves,
    Start,
    Verdict,
)
from chagok.net.reasons import Refusal
from chagok.net.track import TimedInput, Track, tracks_for, well_check


class Recipients(Protocol):
    """The people whom a referee sends messages to. `Room` provides this."""

    def send_to_all(self, data: bytes, except_seat: int | None = None) -> None:
        """Send to every player and spectator, leaving out at most one seat."""

    def send_to_seat(self, seat: int, data: bytes) -> None:
        """Send to one player."""

    def keep_result(self, now: float) -> None:
        """The match is over. This comes before anybody is told, so no result is seen and lost."""


class Referee:
    """Runs one match. Making a referee announces the match and begins its first round."""

    def __init__(self, start: Start, now: float, recipients: Recipients) -> None:
        self.start = start
        self.match = OnlineMatch(start.setup)
        self.last_key_at = now  # when anybody last pressed a key
        self._recipients = recipients
        self._players = [PlayerRecord(start.setup.revision) for _ in start.members]
        self._rounds: list[list[Track]] = []  # for each round so far, each seat's track
        self._verdicts: list[Verdict] = []
        self._round_began_at = now
        self._next_round_at = now
        self._encoded_start = encode(start)  # which takes milliseconds for a full room
        recipients.send_to_all(self._encoded_start)
        self._begin_round(now)

    def playing(self, seat: int) -> bool:
        """Whether this seat's well is still going, in a round that is not decided."""
        return self.match.winners is None and not self.match.games[seat].end

    def why_forfeited(self, seat: int) -> str:
        """The reason, or "" if this player has not."""
        forfeit = self._players[seat].forfeit
        return forfeit.reason if forfeit else ""

    @property
    def abandoned(self) -> bool:
        """Whether the match can never end: everybody has forfeited, or the rounds have run out."""
        all_gone = all(player.forfeit for player in self._players)
        return not self.match.end and (all_gone or len(self._verdicts) >= MAX_ROUNDS)

    def _tick(self, now: float) -> int:
        """The tick of this round, by the server's clock."""
        return int((now - self._round_began_at) * SECOND)

    # What a player sends

    def receive(self, seat: int, moves: Moves, data: bytes, now: float) -> None:
        """Take more of a player's track. Raises a `Problem` if they must be removed for it.

        `data` is `moves` as it arrived, which can be passed on without being encoded again.
        """
        if moves.seat != seat or moves.round > self.match.round:
            raise Refusal("impossible")
        if moves.round < self.match.round or not self.playing(seat):
            return  # it was sent before the verdict reached them
        player, track, game = self._players[seat], self._rounds[-1][seat], self.match.games[seat]
        server_tick = self._tick(now)
        inputs = player.checked_inputs(moves, track, server_tick)

        # Nothing in this part may raise, or the track, our well and the room's copies would differ.
        track.extend(moves, inputs)
        self._play(seat, inputs, moves.tick, now)
        if game.end:
            track.tick, self._a_well_has_ended = WELL_ENDED, True
            data = encode(moves._replace(tick=WELL_ENDED, check=0))
        self._recipients.send_to_all(data, seat)
        if game.outbox:
            self._issue_attacks(seat, server_tick)
        player.away = False

        # These two faults show only once the inputs have been played.
        if moves.check and moves.check != well_check(game):
            raise Refusal("out_of_step")
        if player.has_overdue_attack(moves.tick) and self.playing(seat):
            raise Refusal("unaccepted")
        if self._a_well_has_ended:
            self._judge_round(now)

    def _play(self, seat: int, inputs: list[TimedInput], until: int, now: float) -> None:
        """Run our copy of a well up to a tick, giving it each input on the way."""
        match = self.match
        for tick, input in inputs:
            if tick > match.clocks[seat]:
                match.run_well(seat, tick - match.clocks[seat])
            match.give(seat, input)
            if type(input) is ButtonInput:
                self.last_key_at = now
                if input.button is Button.TARGET:
                    # The player may not know yet who is out, so our choice of target counts.
                    self._recipients.send_to_seat(seat, encode(Aim(match.router.aims[seat])))
        if until > match.clocks[seat]:
            match.run_well(seat, until - match.clocks[seat])

    def _issue_attacks(self, sender: int, server_tick: int) -> None:
        for target, attack in self.match.router.route(sender):
            capped = attack._replace(amount=min(attack.amount, MAX_ATTACK))
            issued = self._players[target].issue(self.match.round, capped, server_tick)
            self._recipients.send_to_seat(target, encode(issued))

    # Coming and going

    def mark_away(self, seat: int) -> None:
        """Note that a player's connection is lost, so that their well may freeze."""
        self._players[seat].away = True

    def catch_up(self, seat: int | None, now: float) -> Iterator[bytes]:
        """The whole match so far, for a player who has come back or a spectator (seat None)."""
        yield self._encoded_start
        yield from map(encode, self._since_the_start(seat, now))

    def _since_the_start(self, seat: int | None, now: float) -> Iterator[Message]:
        for number, tracks in enumerate(self._rounds):
            for track in tracks:
                yield track.moves_since(0)
            if number < len(self._verdicts):
                yield self._verdicts[number]
        for player in self._players:
            if player.forfeit:
                yield player.forfeit
        if self.match.winners is None:
            yield Go(self.match.round, self._tick(now))
            if seat is not None:
                yield from self._players[seat].pending_attacks()
                yield Aim(self.match.router.aims[seat])

    def forfeit(self, seat: int, refusal: Refusal, now: float) -> None:
        """Put a player out of this round and of every later one."""
        player = self._players[seat]
        if not self.match.end and not player.forfeit:
            player.forfeit = Forfeit(seat, refusal.reason, refusal.value)
            self._recipients.send_to_all(encode(player.forfeit))
            self._retire(seat)
            self._judge_round(now)

    def _retire(self, seat: int) -> None:
        """End a well by pressing Retire for its player, so that the replay ends it too."""
        if self.playing(seat):
            track = self._rounds[-1][seat]
            offset = len(track.data)
            track.add(ButtonInput(Button.RETIRE))
            self.match.give(seat, ButtonInput(Button.RETIRE))
            track.tick, self._a_well_has_ended = WELL_ENDED, True
            self._recipients.send_to_all(encode(track.moves_since(offset)))

    # Time

    def advance(self, now: float) -> None:
        """Begin the next round, if it is due."""
        between_rounds = self.match.winners is not None and not self.match.end
        if between_rounds and now >= self._next_round_at:
            self._begin_round(now)

    def lagging_seats(self, now: float) -> dict[int, Refusal]:
        """The players who have fallen too far behind to stay, each with the reason."""
        lagging = {}
        for seat, track in enumerate(self._rounds[-1]):
            ticks_behind = self._tick(now) - track.tick if self.playing(seat) else 0
            if refusal := self._players[seat].check_lag(ticks_behind):
                lagging[seat] = refusal
        return lagging

    # Rounds

    def _begin_round(self, now: float) -> None:
        match, number = self.match, len(self._rounds)
        if number > 0:  # a new match is already at the start of round 0
            match.begin_round(number)
        self._round_began_at = now
        self._a_well_has_ended = False  # in this round
        self._rounds.append(tracks_for(number, len(match.games)))
        for seat, player in enumerate(self._players):
            player.begin_round()
            if player.forfeit:
                self._retire(seat)
        winners = self._winners_after(0)
        if winners is None:
            self._recipients.send_to_all(encode(Go(number, 0)))
        else:  # every opponent has forfeited, so nobody need play the round
            self._give_verdict(winners, now)

    def _judge_round(self, now: float) -> None:
        """Give the verdict, if no input that is still on its way could change it."""
        match = self.match
        if match.winners is not None or not match.round_is_over:
            return
        wells = zip(match.games, match.clocks, strict=True)
        for tick in sorted({clock for game, clock in wells if game.end}):
            winners = self._winners_after(tick)
            if winners is not None:  # so this is the deciding tick
                if all(track.tick > tick for track in self._rounds[-1]):
                    self._give_verdict(winners, now)
                return

    def _winners_after(self, tick: int) -> list[int] | None:
        """The winners, counting only the wells that had ended by this tick."""
        wells = zip(self.match.games, self.match.clocks, strict=True)
        # A well's clock stops when the well ends.
        ends = [game.end if clock <= tick else None for game, clock in wells]
        return self.match.winners_given(ends)

    def _give_verdict(self, winners: list[int], now: float) -> None:
        sides = self.match.router.sides
        self.match.award(winners)
        verdict = Verdict(self.match.round, tuple(winners))
        self._verdicts.append(verdict)
        if self.match.end:
            self._recipients.keep_result(now)
        self._recipients.send_to_all(encode(verdict))

        # If only one side is left in the match, its remaining rounds need no breaks between them.
        sides_left = {
            sides[seat] for seat, player in enumerate(self._players) if not player.forfeit
        }
        self._next_round_at = now + INTERMISSION / SECOND if len(sides_left) > 1 else now
