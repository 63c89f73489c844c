"""Why a move of Chains was a mistake. Each check compares it with the better line's first move."""

from collections.abc import Iterable

from chagok.bots.chains.situation import Move, Situation
from chagok.bots.level_ten.chains import Outcome, is_early, outcome_of
from chagok.chains.field import grid_for
from chagok.chains.paths import open_columns
from chagok.chains.rules import ChainsRules
from chagok.chains.simulation import simulate
from chagok.chains.triggers import Trigger, longest_chain, triggers
from chagok.core.problem import Phrase
from chagok.review import reasons
from chagok.review.reasons import Kind, Reason
from chagok.review.turn import Turn

Place = tuple[int, int]
READY = 2  # a chain is ready if so many cells would set it off
STILL_THERE = 3  # and it has not been lost if so many would
SHORTEST = 2  # steps. One pop is no chain


def ready_length(rules: ChainsRules, field: int, most: int = READY) -> int:
    chain = longest_chain(rules, field, most)
    return chain.length if chain else 0


def reason_for(turn: Turn, better_move: Move) -> Reason | None:
    situation: Situation = turn.situation
    played, better = outcome_of(situation, turn.played), outcome_of(situation, better_move)
    return (
        _failed_to_counter(turn, played, better)
        or _fired_early(situation, played, better)
        or _lost_the_chain(situation, played, better)
        or _popped_alone(situation, played, better)
        or _missed_step(situation, played, better)
    )


def _reason(kind: Kind, sentence: Phrase, marks: Iterable[Place]) -> Reason:
    return Reason(kind, sentence, tuple(sorted(marks)))


def _first_to_pop(rules: ChainsRules, field: int) -> set[Place]:
    grid = grid_for(rules.well)
    return {(x, y) for x, y, _ in grid.cells(grid.popping(field))}


def _all_that_pop(rules: ChainsRules, field: int) -> set[Place]:
    return {(x, y) for x, y, _ in simulate(rules, field)[0].order}


def _filled(rules: ChainsRules, field: int) -> set[Place]:
    return {(x, y) for x, y, _ in grid_for(rules.well).cells(field)}


def _failed_to_counter(turn: Turn, played: Outcome, better: Outcome) -> Reason | None:
    """A row or more really fell after the move, and the better one cancels a row more of it."""
    situation: Situation = turn.situation
    width = situation.rules.well.width
    if turn.landed < width or played.after.incoming - better.after.incoming < width:
        return None
    sentence = Phrase("Nuisance fell. Popping the marked cells would have cancelled all of it.")
    if better.after.incoming:
        sentence = Phrase(
            "Nuisance fell. Popping the marked cells would have cancelled {count} of {waiting}.",
            count=better.sent,
            waiting=situation.incoming,
        )
    marks = _first_to_pop(situation.rules, better.landed) & _filled(
        situation.rules, situation.field
    )
    return _reason(reasons.FAILED_TO_COUNTER, sentence, marks)


def _fired_early(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """The move sets off the best chain that there was. The better one keeps it."""
    rules = situation.rules
    if played.length < max(SHORTEST, ready_length(rules, situation.field)):
        return None
    if better.length or not is_early(situation, played):
        return None
    if ready_length(rules, better.after.field, STILL_THERE) < played.length:
        return None
    sentence = Phrase(
        "This set off a {count}-chain with no threat, and half the well still free to build in.",
        count=played.length,
    )
    return _reason(reasons.FIRED_EARLY, sentence, _first_to_pop(rules, played.landed))


def _lost_the_chain(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """A chain was ready. The move leaves none as long, and the better one keeps it or fires it."""
    rules, field = situation.rules, situation.field
    chain = longest_chain(rules, field, READY)
    if not chain or chain.length < SHORTEST:
        return None

    def length_after(outcome: Outcome) -> int:
        return max(outcome.length, ready_length(rules, outcome.after.field, STILL_THERE))

    if length_after(played) >= chain.length or length_after(better) < chain.length:
        return None
    filled = _filled(rules, field)
    whole = _all_that_pop(rules, field | chain.cells) & filled
    trigger = _first_to_pop(rules, field | chain.cells) & filled
    if played.length:
        reached = _all_that_pop(rules, played.landed)
        if not reached & whole:  # the pop was elsewhere, so it is hard to say what went wrong
            return None
        sentence = Phrase(
            "A {count}-chain was ready. This popped part of it, and left the marked cells behind.",
            count=chain.length,
        )
        return _cut(sentence, whole - reached)
    ways_in = _ways_to_pop(rules, played.landed, trigger)
    if not ways_in:
        sentence = Phrase(
            "The marked cells would have started a {count}-chain, and now nothing can reach them.",
            count=chain.length,
        )
        return _reason(reasons.BURIED_TRIGGER, sentence, trigger)
    longest = max(ways_in, key=lambda way: way.length)
    reached = _all_that_pop(rules, played.landed | longest.cells)
    sentence = Phrase(
        "A {count}-chain was ready. Now it stops at step {step}, and the marked cells are cut off.",
        count=chain.length,
        step=longest.length,
    )
    return _cut(sentence, whole - reached)


def _popped_alone(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """The move pops only once, though nothing called for it. The better one pops nothing."""
    if played.length != 1 or better.length or not is_early(situation, played):
        return None
    sentence = Phrase("The marked cells popped with no chain, and there was room to build on them.")
    return _reason(reasons.POPPED_ALONE, sentence, _first_to_pop(situation.rules, played.landed))


def _missed_step(situation: Situation, played: Outcome, better: Outcome) -> Reason | None:
    """Neither move pops. The better one makes a longer chain ready, and this one is not near it."""
    if played.length or better.length:
        return None
    rules, field = situation.rules, situation.field
    length = ready_length(rules, better.landed)
    otherwise = max(ready_length(rules, field), ready_length(rules, played.landed, STILL_THERE))
    if length < SHORTEST or length <= otherwise:
        return None
    sentence = Phrase(
        "At the marks, this pair would have made a {count}-chain ready.", count=length
    )
    marks = _filled(rules, better.landed) - _filled(rules, field)
    return _reason(reasons.MISSED_STEP, sentence, marks)


def _ways_to_pop(rules: ChainsRules, field: int, group: set[Place]) -> list[Trigger]:
    """Those that start with some cell of this group."""
    grid = grid_for(rules.well)
    heights = grid.heights(field)
    columns = open_columns(heights, rules.entry_column, grid.rows_kept - 2)
    found = triggers(grid, field, heights, columns, STILL_THERE)
    return [way for way in found if _first_to_pop(rules, field | way.cells) & group]


def _cut(sentence: Phrase, cut_off: set[Place]) -> Reason | None:
    return _reason(reasons.CUT_CHAIN, sentence, cut_off) if cut_off else None
