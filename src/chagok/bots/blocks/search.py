"""Looking ahead through the previews, with hold.

A position's worth has two parts. The *reward* is what the moves on the way to it have done, such
as sending attacks. The rest is what `judge.py` thinks of the stack that they leave.
"""

from collections.abc import Hashable

from chagok.blocks.garbage import attacks_for
from chagok.blocks.pieces import Piece
from chagok.blocks.placements import search_for
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE
from chagok.blocks.scoring import Clear, Streaks, follow_streaks
from chagok.bots.beam import Choice, beam_search
from chagok.bots.blocks.judge import judge_for
from chagok.bots.blocks.situation import Move, Situation
from chagok.bots.blocks.weights import Weights
from chagok.core.rules import nth
from chagok.core.slices import Sliced

LOST = -1_000_000
# Per cent. Later rewards count for less, or there would always be time to take them tomorrow.
PATIENCE = 97


# A search makes thousands of these two for each piece. They are plain classes, because those are
# quicker than named tuples to make and to read.


class SoFar:
    """What the moves so far have done, apart from changing the stack."""

    def __init__(self, reward: int, streaks: Streaks, garbage: int, incoming: int) -> None:
        self.reward = reward
        self.streaks = streaks
        self.garbage = garbage  # rows of it, at the bottom of the stack
        self.incoming = incoming

    def lost(self) -> "SoFar":
        return SoFar(self.reward + LOST, self.streaks, self.garbage, self.incoming)


class Node:
    def __init__(
        self, worth: int, first_move: Move | None, bits: int, hold: str, so_far: SoFar
    ) -> None:
        self.worth = worth
        self.first_move = first_move
        self.bits = bits  # the stack, as a board's `bits`
        self.hold = hold
        self.so_far = so_far


Children = dict[Hashable, Node]


class Search:
    def __init__(self, situation: Situation, weights: Weights, only: Move | None = None) -> None:
        """With `only`, that is the one first move that is looked at."""
        self._situation, self._weights, self._only = situation, weights, only
        well = situation.rules.well
        self._judge = judge_for(well, weights)
        in_sight = set(situation.queue + situation.hold)
        self._searches = {letter: search_for(situation.rules, letter) for letter in in_sight}
        self._hold, self._queue = situation.hold_and_queue()
        fatal_row = well.height if well.lock_out else situation.board.ceiling
        self._fatal_bit = fatal_row * self._judge.stride

    def choices(self, width: int, depth: int) -> Sliced[list[Choice[Move]]]:
        situation = self._situation
        garbage = len([row for row in situation.board.rows if GARBAGE in row])
        so_far = SoFar(0, situation.streaks, garbage, situation.incoming)
        root = Node(0, None, situation.board.bits, self._hold, so_far)
        return beam_search(root, self._expand, width, min(depth, len(self._queue)))

    def _expand(self, node: Node, made: int, children: Children) -> Sliced[None]:
        """Play the coming piece, or hold it and play the held one."""
        coming = self._queue[made]
        self._place(node, made, coming, node.hold, children)
        yield
        if node.hold and node.hold != coming and (made or self._situation.can_hold):
            self._place(node, made, node.hold, coming, children)
            yield

    def _place(self, node: Node, made: int, letter: str, hold: str, children: Children) -> None:
        """Add a child for each placement of one piece. Nearly all of the bot's time goes here."""
        weights, judge, stride = self._weights, self._judge, self._judge.stride
        without_a_clear = self._after_no_clear(node.so_far, letter)
        for_the_hold = weights.t_in_hold if hold == "T" else 0
        after_clear = node.so_far.streaks.combo >= 0
        for shape, spin, positions in self._searches[letter].resting(node.bits, after_clear):
            mask = shape.mask
            while positions:
                at = positions.bit_length() - 1  # take the highest position that is left
                positions ^= 1 << at
                move = node.first_move or Move(Piece(shape, at % stride, at // stride), spin)
                if self._only and not made:
                    if move.piece.cells != self._only.piece.cells:
                        continue
                    move, spin = self._only, self._only.spin
                bits = node.bits | mask << at
                so_far = without_a_clear
                if rows := judge.full_rows(bits):
                    bits = judge.without(bits, rows)
                    so_far = self._after_clear(node.so_far, made, letter, spin, rows, bits)
                elif at >= self._fatal_bit:
                    so_far = so_far.lost()
                # First moves are all kept, even if two of them leave the same stack.
                key = (bits, hold) if made else move
                known = children.get(key)
                if made and known and known.so_far.reward >= so_far.reward:
                    continue
                worth = so_far.reward + for_the_hold + judge.worth(bits, so_far.incoming)
                if so_far.streaks.back_to_back >= 0:
                    worth += weights.back_to_back
                children[key] = Node(worth, move, bits, hold, so_far)

    def _after_no_clear(self, before: SoFar, letter: str) -> SoFar:
        reward = before.reward + (self._weights.wasted_t if letter == "T" else 0)
        streaks = Streaks(-1, before.streaks.back_to_back)
        return SoFar(reward, streaks, before.garbage, before.incoming)

    def _after_clear(
        self, before: SoFar, made: int, letter: str, spin: Spin, rows: int, left: int
    ) -> SoFar:
        """`rows` has a bit for each row that has cleared, and `left` is the stack without them."""
        weights, rules, lines = self._weights, self._situation.rules, rows.bit_count()
        garbage_rows = (1 << before.garbage * self._judge.stride) - 1
        dug = (rows & garbage_rows).bit_count()
        clear, streaks = follow_streaks(
            rules.scoring, Clear(lines, spin, not left, dug), before.streaks
        )
        sent = sum(attacks_for(rules.attacks, clear))
        gain = weights.attack * sent + weights.garbage_line * dug
        if spin is Spin.FULL:
            gain += weights.spin_line * lines
        else:
            gain += nth((weights.single, weights.double, weights.triple, weights.quad), lines - 1)
            if letter == "T":
                gain += weights.wasted_t
        if gain > 0:
            gain = gain * PATIENCE**made // 100**made
        incoming = max(0, before.incoming - sent)
        return SoFar(before.reward + gain, streaks, before.garbage - dug, incoming)
