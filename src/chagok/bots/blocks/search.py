"""Looking ahead through the previews, with hold."""

from chagok.blocks.garbage import attacks_for
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE, LETTERS
from chagok.blocks.scoring import Clear, follow_streaks
from chagok.bots.beam import Choice, Line, Lines, beam_search
from chagok.bots.blocks.judge import judge_for
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.blocks.weights import Weights
from chagok.core.slices import Sliced

LOST = -1_000_000
# Later rewards count for less, or there would always be time to take them tomorrow.
PATIENCE = 97


class Search:
    def __init__(self, situation: Situation, weights: Weights, only: Move | None = None) -> None:
        """With `only`, that is the one first move that is looked at."""
        self._situation, self._weights, self._only = situation, weights, only
        self._judge = judge_for(situation.rules.well, weights)
        self._searches = {letter: search_for(situation.rules, letter) for letter in LETTERS}
        self._hold, self._queue = situation.hold, situation.queue
        if situation.other_piece and not situation.hold:
            # The same two pieces are on offer as if the first were held already.
            self._hold, self._queue = situation.queue[0], situation.queue[1:]
        well = situation.rules.well
        self._too_high = self._judge.stride * (
            well.height if well.lock_out else situation.board.ceiling
        )

    def choices(self, width: int, depth: int) -> Sliced[list[Choice[Move]]]:
        situation = self._situation
        garbage = sum(GARBAGE in row for row in situation.board.rows)
        streaks = situation.combo, situation.back_to_back
        root = 0, None, 0, situation.board.bits, self._hold, streaks, garbage, situation.incoming
        return beam_search(root, self._grow, width, min(depth, len(self._queue)))

    def _grow(self, line: Line, ply: int, lines: Lines) -> Sliced[None]:
        hold, coming = line[4], self._queue[ply]
        self._place(line, ply, coming, hold, lines)
        yield
        if hold and hold != coming and (ply or self._situation.can_hold):
            self._place(line, ply, hold, coming, lines)
            yield

    def _place(self, line: Line, ply: int, letter: str, hold: str, lines: Lines) -> None:
        _, first, reward, bits, _, streaks, garbage, incoming = line
        w, judge, stride = self._weights, self._judge, self._judge.stride
        full_rows, worth_of = judge.full_rows, judge.worth
        quiet = reward + w.wasted_t * (letter == "T"), (-1, streaks[1]), garbage, incoming
        held = w.t_in_hold * (hold == "T")
        for shape, spin, positions in self._searches[letter].resting(bits):
            while positions:
                at = positions.bit_length() - 1
                positions ^= 1 << at
                move = first or Move(Piece(shape, at % stride, at // stride), spin)
                if self._only and not ply:
                    if move.piece.cells != self._only.piece.cells:
                        continue
                    move, spin = self._only, self._only.spin
                after = bits | shape.mask << at
                if rows := full_rows(after):
                    after = judge.without(after, rows)
                    total, runs, dirt, threat = self._clear(line, ply, letter, spin, rows, after)
                else:
                    total, runs, dirt, threat = quiet
                if at >= self._too_high:
                    total += LOST
                known = lines.get((after, hold))
                if known and ply and known[2] >= total:
                    continue
                worth = total + held + worth_of(after, threat) + w.back_to_back * (runs[1] >= 0)
                key = (after, hold) if ply else move
                lines[key] = worth, move, total, after, hold, runs, dirt, threat

    def _clear(
        self, line: Line, ply: int, letter: str, spin: Spin, rows: int, after: int
    ) -> tuple[int, tuple[int, int], int, int]:
        """A line's reward, streaks, garbage rows and incoming rows after a clear."""
        _, _, reward, _, _, streaks, garbage, incoming = line
        w, rules, count = self._weights, self._situation.rules, rows.bit_count()
        dug = (rows & (1 << garbage * self._judge.stride) - 1).bit_count()
        clear, combo, back_to_back = follow_streaks(
            rules.scoring, Clear(count, spin, not after, dug), *streaks
        )
        sent = sum(attacks_for(rules.attacks, clear))
        gain = w.attack * sent + w.garbage_line * dug
        if spin is Spin.FULL:
            gain += w.spin_line * count
        else:
            gain += (w.single, w.double, w.triple, w.quad)[count - 1]
            gain += w.wasted_t * (letter == "T")
        if gain > 0:
            gain = gain * PATIENCE**ply // 100**ply
        return reward + gain, (combo, back_to_back), garbage - dug, max(0, incoming - sent)
