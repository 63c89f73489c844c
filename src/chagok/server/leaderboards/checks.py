"""Whether a replay is of the run that the server started, and what its result is."""

import hashlib
from math import ceil
from typing import NamedTuple

from chagok.core.inputs import Button, ButtonInput, Handling, Input
from chagok.core.problem import Problem
from chagok.core.ticks import SECOND
from chagok.match.ranking import score_of
from chagok.match.setup import Setup
from chagok.match.setup_table import write_setup
from chagok.net.limits import PRESSES_A_SECOND, RateLimit
from chagok.net.reasons import MAX_VALUE, Refusal
from chagok.progress.boards import BOARDS
from chagok.replay.format import Replay, read_replay
from chagok.replay.timeline import Timeline
from chagok.server.leaderboards.tickets import Ticket

# By the server's clock a run takes a little longer than its ticks, since messages must travel.
SPARE_SECONDS, SPARE_SHARE = 5.0, 0.01
_PRACTICE_BUTTONS = Button.UNDO, Button.REDO, Button.GRAVITY


class Checked(NamedTuple):
    cost: int  # lower is better
    score: int
    ticks: int
    keys_hash: str  # the same for the same play, whoever sends it


def check_run(data: bytes, ticket: Ticket, seconds: float) -> Checked | tuple[str, str]:
    """The result, or else a `Refusal`'s reason and value. `seconds` is by the server's clock."""
    try:
        return _checked(read_replay(data), ticket, seconds)
    except Refusal as refusal:
        return refusal.reason, refusal.value
    except Problem as problem:
        return "run_damaged", str(problem)[:MAX_VALUE]


def _checked(replay: Replay, ticket: Ticket, seconds: float) -> Checked:
    """The cheap checks come first."""
    if not _is_same_game(replay.setup, BOARDS[ticket.board].setup(ticket.seed, ticket.day)):
        raise Refusal("run_other")
    if replay.fault:
        raise replay.fault
    played = replay.ticks / SECOND
    too_long = seconds - played * (1 + SPARE_SHARE) - SPARE_SECONDS
    if too_long > 0:
        raise Refusal("run_slow", ceil(too_long))
    if seconds < played * (1 - SPARE_SHARE) - 1:
        raise Refusal("run_fast")

    timeline = Timeline(replay)
    if timeline.fault:
        raise timeline.fault
    keys_hash = _check_inputs(timeline, ticket.seed)
    timeline.seek(timeline.length)
    score = score_of(timeline.match)
    if not score:
        raise Refusal("run_no_result")
    return Checked(-score.merit, score.score, score.ticks, keys_hash)


def _is_same_game(played: Setup, wanted: Setup) -> bool:
    """A player brings their own name, handling and length of countdown, and nothing else."""
    seat = wanted.seats[0]._replace(name=played.seats[0].name, handling=played.seats[0].handling)
    wanted = wanted._replace(seats=(seat,), countdown=played.countdown)
    return write_setup(played) == write_setup(wanted)


def _check_inputs(timeline: Timeline, seed: int) -> str:
    """Only keys are allowed, no faster than in an online match. Return their hash."""
    inputs_a_second = 2 * PRESSES_A_SECOND
    limit = RateLimit(inputs_a_second, 2 * inputs_a_second, 0)
    keys, countdown = hashlib.sha256(str(seed).encode()), timeline.match.setup.countdown
    for tick, _, input in timeline.inputs():
        if not _is_possible(input) or not limit.allow(tick / SECOND):
            raise Refusal("impossible")
        if isinstance(input, ButtonInput):
            keys.update(f" {tick - countdown} {int(input.button)} {int(input.stroke)}".encode())
    return keys.hexdigest()


def _is_possible(input: Input) -> bool:
    if isinstance(input, ButtonInput):
        return input.button not in _PRACTICE_BUTTONS
    return isinstance(input, Handling)
