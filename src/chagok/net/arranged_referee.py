"""The referee of a match that the server has arranged, which somebody must lose by leaving it.

An ordinary match is abandoned if all its players go. Here that would let a loser off, whenever
their opponent went too before the remaining rounds had been awarded.
"""

from chagok.core.inputs import Freeze
from chagok.net.encoding import encode
from chagok.net.reasons import Refusal
from chagok.net.referee import Referee


class ArrangedReferee(Referee):
    """Of its two players, the first to forfeit loses, whatever the other does afterwards."""

    def forfeit(self, seat: int, refusal: Refusal, now: float) -> None:
        rival = 1 - seat
        rivals_reason = self.why_forfeited(rival)
        # If both connections are lost, the fault may well be in the server's own network.
        if not rivals_reason or rivals_reason == refusal.reason == "away":
            super().forfeit(seat, refusal, now)
            return
        if self.playing(seat):
            self._freeze_until(seat, self.match.clocks[rival] + 1)
            self._judge_round(now)
        while not self.match.end and not self.abandoned:
            self._begin_round(now)

    def _freeze_until(self, seat: int, tick: int) -> None:
        """Do for a player who has gone what their client would have done on coming back."""
        track = self._rounds[-1][seat]
        offset, freeze = len(track.data), Freeze(tick - track.tick)
        if freeze.ticks > 0:
            track.add(freeze)
            track.tick = tick
            self.match.give(seat, freeze)
            self.match.run_well(seat, freeze.ticks)
            self._recipients.send_to_all(encode(track.moves_since(offset)))
