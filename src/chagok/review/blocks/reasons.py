"""Why a move of Blocks was a mistake. Each check compares it with the better line's first move."""

from collections.abc import Iterable, Sequence

from chagok.blocks.board import Board
from chagok.blocks.garbage import attacks_for
from chagok.blocks.perfect_clear import find_perfect_clear, pieces_needed
from chagok.blocks.rotation import Spin
from chagok.blocks.rules import GARBAGE
from chagok.blocks.scoring import Clear, follow_streaks
from chagok.bots.blocks.situation import Move, Situation
from chagok.core.problem import Phrase
from chagok.core.slices import Sliced
from chagok.review import reasons
from chagok.review.blocks.shapes import Place, before_the_clear, holes, next_to_dig, t_slots, well
from chagok.review.reasons import Kind, Reason
from chagok.review.turn import Turn

MOST_PIECES_SOLVED = 7  # to show that a perfect clear has gone. More would take too long
HIGH = 0.6  # of the well's height


class Outcome:
    """What one move does."""

    def __init__(self, situation: Situation, move: Move) -> None:
        self.move, self.letter = move, move.piece.shape.letter
        self.landed: Board = situation.board.with_piece(move.piece)  # before any rows clear
        self.board = self.landed.cleared()
        full = self.landed.full_rows()
        garbage = len([y for y in full if GARBAGE in self.landed.rows[y]])
        clear = Clear(len(full), move.spin, not self.board.bits, garbage)
        self.clear, _ = follow_streaks(situation.rules.scoring, clear, situation.streaks)
        self.sent = sum(attacks_for(situation.rules.attacks, self.clear))

    @property
    def spin_lines(self) -> int:
        return self.clear.lines if self.clear.spin else 0


def reason_for(turn: Turn, line: Sequence[Move]) -> Sliced[Reason | None]:
    """If several are true, the one that says most."""
    situation: Situation = turn.situation
    played, better = Outcome(situation, turn.played), Outcome(situation, line[0])
    in_the_stack = _covered_well(situation, played, better) or _left_hole(situation, played, better)
    lesser = (
        _missed_tuck(situation, played, better)
        or _stacked_high(situation, played, better)
        or _buried_hole(situation, played, better)
    )
    if situation.racing:  # where spins and attacks count for nothing
        return in_the_stack or lesser
    return (
        (yield from _missed_perfect_clear(turn, line))
        or _did_not_cancel(turn, played, better)
        or _missed_spin(played, better)
        or _missed_quad(played, better)
        or _broke_t_slot(situation, played, better)
        or in_the_stack
        or _spent_the_t(situation, played, line)
        or lesser
    )


def _reason(kind: Kind, sentence: Phrase, marks: Iterable[Place]) -> Reason:
    return Reason(kind, sentence, tuple(sorted(marks)))


def _missed_perfect_clear(turn: Turn, line: Sequence[Move]) -> Sliced[Reason | None]:
    """The line empties the well. After the move, the same rows cannot be, whatever really came."""
    situation: Situation = turn.situation
    board, rows = situation.board, 0
    for move in line:
        landed = board.with_piece(move.piece)
        board, rows = landed.cleared(), rows + len(landed.full_rows())
        if not board.bits:
            break
    if board.bits:
        return None
    after = situation._replace(queue=turn.position.queue).after(turn.played)
    rows -= len(situation.board.with_piece(turn.played.piece).full_rows())
    if not after.board.bits or pieces_needed(after.board, rows) > MOST_PIECES_SOLVED:
        return None
    if (yield from find_perfect_clear(after.rules, after.board, after.queue, after.hold, rows)):
        return None
    sentence = Phrase("The pieces in sight could have emptied the well, starting at the marks.")
    return _reason(reasons.MISSED_PERFECT_CLEAR, sentence, line[0].piece.cells)


def _did_not_cancel(turn: Turn, played: Outcome, better: Outcome) -> Reason | None:
    """Garbage that was in sight really rose after the move, and the better one attacks."""
    cancelled = min(better.sent, turn.situation.incoming)
    if not (cancelled and turn.landed) or played.sent:
        return None
    sentence = Phrase(
        "Garbage rose. A clear at the marks would have cancelled {count} of the {waiting} rows.",
        count=cancelled,
        waiting=turn.situation.incoming,
    )
    if cancelled == turn.situation.incoming:
        sentence = Phrase("Garbage rose. A clear at the marks would have cancelled all of it.")
    return _reason(reasons.DID_NOT_CANCEL, sentence, better.move.piece.cells)


def _missed_spin(played: Outcome, better: Outcome) -> Reason | None:
    """The better move is a spin that attacks, and that very piece was spent without one."""
    if not (better.spin_lines and better.sent) or played.spin_lines:
        return None
    if played.letter != better.letter:
        return None
    sentence = Phrase("The {piece} could have been spun in at the marks.", piece=better.letter)
    return _reason(reasons.MISSED_SPIN, sentence, better.move.piece.cells)


def _missed_quad(played: Outcome, better: Outcome) -> Reason | None:
    """The better move is a quad, and that very piece was spent on less."""
    if better.clear.lines != 4 or played.clear.difficult or played.letter != better.letter:
        return None
    sentence = Phrase("The {piece} could have cleared four rows at the marks.", piece=better.letter)
    return _reason(reasons.MISSED_QUAD, sentence, better.move.piece.cells)


def _spent_the_t(situation: Situation, played: Outcome, line: Sequence[Move]) -> Reason | None:
    """The only T in sight was used with no spin, and the better line spins it later."""
    after = situation.after(played.move)
    if played.letter != "T" or played.spin_lines or "T" in after.queue + after.hold:
        return None
    for move in line:
        if move.piece.shape.letter == "T":
            if move.spin is not Spin.FULL or not Outcome(situation, move).spin_lines:
                return None
            sentence = Phrase("This spent the only T in sight, which could have made a spin.")
            return _reason(reasons.MISSED_SPIN, sentence, played.move.piece.cells)
        situation = situation.after(move)
    return None


def _broke_t_slot(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """A T-spin was ready. The move leaves none as good, and the better one keeps it or makes it."""
    slots = t_slots(situation.rules, situation.board)
    lines = max(slots.values(), default=0)

    def keeps_it(outcome: Outcome) -> bool:
        if outcome.move.spin is Spin.FULL and outcome.spin_lines:
            return True
        return max(t_slots(situation.rules, outcome.board).values(), default=0) >= lines

    if not lines or keeps_it(played) or not keeps_it(better):
        return None
    slot = max(slots, key=slots.__getitem__)
    sentence = Phrase("A T-spin was ready at the marks, and this piece spoiled it.")
    return _reason(reasons.BROKE_T_SLOT, sentence, slot.cells)


def _buried(situation: Situation, outcome: Outcome) -> set[Place]:
    """The holes that a move makes. A roof for a T-spin is there on purpose."""
    buried = holes(outcome.landed) - holes(situation.board)
    if buried and not situation.racing:
        for slot, lines in t_slots(situation.rules, outcome.board).items():
            covered = before_the_clear(set(slot.cells), outcome.landed)
            if lines and covered & buried:
                return set()
    return buried


def _covered_well(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    gaps = well(situation.board)
    covered = gaps & _buried(situation, played)
    if not covered or gaps & holes(better.landed):
        return None
    sentence = Phrase("The marked gap was open from above, and this piece shut it.")
    return _reason(reasons.COVERED_WELL, sentence, covered)


def _left_hole(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    buried = _buried(situation, played)
    if len(buried) <= len(_buried(situation, better)):
        return None
    sentence = Phrase("This piece covered the {count} empty cells at the marks.", count=len(buried))
    if len(buried) == 1:
        sentence = Phrase("This piece covered the empty cell at the mark.")
    return _reason(reasons.LEFT_HOLE, sentence, buried)


def _missed_tuck(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """The better move fills a covered cell, and that very piece was spent without filling one."""
    covered = holes(situation.board)
    if played.letter != better.letter or covered & set(played.move.piece.cells):
        return None
    if not covered & set(better.move.piece.cells):
        return None
    sentence = Phrase(
        "The {piece} could have gone under the roof at the marks.", piece=better.letter
    )
    return _reason(reasons.MISSED_TUCK, sentence, better.move.piece.cells)


def _stacked_high(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """The move raises the stack to a great height, and the better one leaves it two rows lower."""
    height, lower = len(played.board.rows), len(better.board.rows)
    if height < HIGH * situation.rules.well.height or height <= len(situation.board.rows):
        return None
    if height - lower < 2:
        return None
    sentence = Phrase(
        "This took the stack up to {height} rows. The better move leaves it at {lower}.",
        height=height,
        lower=lower,
    )
    return _reason(reasons.STACKED_HIGH, sentence, played.move.piece.cells)


def _buried_hole(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """The move lies over the next hole to dig out, and the better one does not."""
    next_holes = next_to_dig(situation.board)

    def under(outcome: Outcome) -> set[Place]:
        full = outcome.landed.full_rows()  # which clear, and so cover nothing
        tops = {x: y for x, y in sorted(outcome.move.piece.cells) if y not in full}
        return {(x, y) for x, y in next_holes if tops.get(x, 0) > y}

    buried = under(played)
    if not buried or under(better):
        return None
    sentence = Phrase("The marked hole is the next to dig out, and this piece lies over it.")
    return _reason(reasons.BURIED_HOLE, sentence, buried)
