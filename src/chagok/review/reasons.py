"""The kinds of mistake that a review can name."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from chagok.core.problem import N_, Phrase
from chagok.learn.lesson import Lesson
from chagok.learn.lesson_file import read_course

Places = tuple[tuple[int, int], ...]  # each is an x and a y


class Kind(NamedTuple):
    name: str  # in JSON and in files
    title: str
    lesson: str  # that teaches what was missing


class Reason(NamedTuple):
    """Why one move was a mistake."""

    kind: Kind
    sentence: Phrase
    marks: Places  # what to look at, once the piece has landed and before anything clears


COVERED_WELL = Kind("covered_well", N_("Covered the well"), "blocks/quads")
LEFT_HOLE = Kind("left_hole", N_("Left a hole"), "blocks/flat")
BURIED_HOLE = Kind("buried_hole", N_("Buried a hole"), "blocks/digging")
STACKED_HIGH = Kind("stacked_high", N_("Stacked too high"), "blocks/skimming")
MISSED_QUAD = Kind("missed_quad", N_("Missed a quad"), "blocks/quads")
MISSED_TUCK = Kind("missed_tuck", N_("Missed a tuck"), "blocks/tucks")
BROKE_T_SLOT = Kind("broke_t_slot", N_("Broke the T-slot"), "blocks/t-spin-double")
MISSED_SPIN = Kind("missed_spin", N_("Missed a spin"), "blocks/t-spin-double")
MISSED_PERFECT_CLEAR = Kind(
    "missed_perfect_clear", N_("Missed a perfect clear"), "blocks/perfect-clears"
)
DID_NOT_CANCEL = Kind("did_not_cancel", N_("Did not cancel"), "blocks/digging")
WASTED_KEYS = Kind("wasted_keys", N_("Wasted keys"), "blocks/finesse")

BURIED_TRIGGER = Kind("buried_trigger", N_("Buried the trigger"), "chains/transition")
CUT_CHAIN = Kind("cut_chain", N_("Cut the chain"), "chains/own-stairs")
FIRED_EARLY = Kind("fired_early", N_("Fired early"), "chains/tails")
POPPED_ALONE = Kind("popped_alone", N_("Popped with no chain"), "chains/two-chains")
MISSED_STEP = Kind("missed_step", N_("Missed a step"), "chains/own-stairs")
FAILED_TO_COUNTER = Kind("failed_to_counter", N_("Failed to counter"), "chains/countering")

KINDS = {
    kind.name: kind
    for kind in (
        *(COVERED_WELL, LEFT_HOLE, BROKE_T_SLOT, MISSED_SPIN, MISSED_PERFECT_CLEAR),
        *(BURIED_HOLE, STACKED_HIGH, MISSED_QUAD, MISSED_TUCK),
        *(DID_NOT_CANCEL, WASTED_KEYS, BURIED_TRIGGER, CUT_CHAIN, FIRED_EARLY, FAILED_TO_COUNTER),
        *(POPPED_ALONE, MISSED_STEP),
    )
}


def commonest(kinds: Iterable[Kind | None]) -> Kind | None:
    """Of two that are as common, the one that comes first."""
    counts = Counter(kind for kind in kinds if kind)
    return max(counts, key=counts.__getitem__, default=None)


def lesson_for(kind: Kind, course: Mapping[str, bytes]) -> Lesson:
    """From the files of its game's course."""
    _, _, name = kind.lesson.partition("/")
    files = {
        file: data for file, data in course.items() if file.partition("-")[2] == f"{name}.toml"
    }
    (lesson,) = read_course(files)
    return lesson


def wasted_keys(count: int) -> Reason:
    """It is about the way there, so there is nothing in the well to point at."""
    if count == 1:
        return Reason(WASTED_KEYS, Phrase("It took one key more than it needed."), ())
    return Reason(WASTED_KEYS, Phrase("It took {count} keys more than it needed.", count=count), ())
