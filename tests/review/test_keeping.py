"""What reviews leave in the store: the accuracy in the history, and mistakes as puzzles."""

import contextlib
import json
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.learn.task import is_solved, play_through
from chagok.progress import records
from chagok.progress.attempt import blank_attempt
from chagok.progress.profile import accuracy
from chagok.review.puzzle_file import MISTAKES, MOST_KEPT, Mistakes, puzzles_from

from helpers import SAMPLES
from helpers.desk import solo
from helpers.fuzz import mutated
from helpers.games import play_seat
from helpers.reviews import STAIRS, WELL, review_of

SAMPLE = (SAMPLES / "mistakes-v1.json").read_bytes()
DAYS = (SAMPLES / "history-days-v2.json").read_bytes().strip()


def test_a_review_is_added_once_to_a_history_of_the_first_version(desk, home):
    home.mkdir()
    shutil.copy(SAMPLES / "history-v1.sqlite3", home / "history.sqlite3")
    history = desk.store.history
    ((day, before),) = history.days().items()
    attempt = blank_attempt(solo(), 0).played_at(day)
    for figure in 80.0, 10.0:
        history.add_review("one", attempt, 30, figure)
    history.add_review("another", attempt, 10, 40.0)
    after = history.days()[day]
    assert accuracy(after["blocks"]) == 70 and accuracy(after["chains"]) is None
    assert after["blocks"]._replace(reviewed=0, accuracy=0) == before["blocks"]


def test_the_second_version_of_a_month_still_reads():
    days = records.read_days(DAYS)
    assert [accuracy(games["blocks"]) for games in days.values()] == [70]
    assert records.write_days(days) == DAYS


def test_the_sample_of_mistakes_still_reads_and_can_be_solved():
    mistakes = MISTAKES.read(SAMPLE)
    puzzles = mistakes.blocks + mistakes.chains
    assert [each.kind.name for each in puzzles] == ["covered_well", "failed_to_counter"]
    assert all(is_solved(play_through(each.task())) for each in puzzles)
    assert json.loads(MISTAKES.write(mistakes)) == json.loads(SAMPLE)
    assert mistakes.chains[0].task().begin().game.incoming == 24


@settings(max_examples=60)
@given(mutated(json.loads(SAMPLE)).map(lambda table: json.dumps(table).encode()) | st.binary())
def test_any_file_of_mistakes_is_played_or_refused(data):
    with contextlib.suppress(Problem):
        mistakes = MISTAKES.read(data)
        assert MISTAKES.read(MISTAKES.write(mistakes)) == mistakes
        for puzzle in mistakes.blocks + mistakes.chains:
            play_through(puzzle.task())


@pytest.mark.parametrize("setup", [solo(start=WELL), solo("zen", "tsu", start=STAIRS)])
def test_a_puzzle_takes_any_good_move_and_never_the_mistake(setup):
    (puzzle,) = puzzles_from(review_of(setup, "<< drop 99"))

    def solves(keys):
        match = play_seat(puzzle.task().begin(), f"{keys} drop 300")
        assert match.end
        return is_solved(match)

    assert is_solved(play_through(puzzle.task()))
    assert not solves("<<") and not solves("hold << ccw ccw <<")
    assert sum(solves(keys) for keys in ("", "right", "right right", ">>", "cw >>")) >= 2


def test_only_the_latest_are_kept_and_each_position_once():
    (puzzle,) = MISTAKES.read(SAMPLE).blocks
    many = [puzzle._replace(start=puzzle.start._replace(queue="O" * n)) for n in range(1, 60)]
    kept = Mistakes().with_new("blocks", many).with_new("blocks", [puzzle]).with_solved(puzzle)
    assert len(kept.blocks) == MOST_KEPT and kept.blocks[0].solved and not kept.blocks[1].solved
    assert kept.with_new("blocks", [puzzle]) == kept
