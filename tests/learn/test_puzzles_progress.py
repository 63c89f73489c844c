"""Playing puzzles: the rating, missed ones, the lists, and what is saved."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.bots.chains.situation import Move
from chagok.core.problem import Problem
from chagok.learn.puzzle_progress import COMES_BACK_AFTER, PUZZLE_PROGRESS, Standing
from chagok.ui import routes

from helpers import SAMPLES
from helpers.desk import Desk
from helpers.learning import make_move, puzzle_route, puzzles, solve, until_over

SAMPLE = SAMPLES / "learning-v1" / "puzzles.json"
FIRST = routes.PlayPuzzle(puzzles("chains")[0])  # R..R.. and a red pair


def standing(desk, game="chains"):
    return desk.store.learning(PUZZLE_PROGRESS).of(game)


def progress_file(desk):
    Path(desk.folders.learning).mkdir(parents=True, exist_ok=True)
    return Path(desk.folders.learning) / "puzzles.json"


def fail(desk):
    return until_over(make_move(desk, Move(5, 0)))


def test_a_harder_puzzle_gains_more_and_loses_less():
    easy, hard = (FIRST.puzzle._replace(rating=rating) for rating in (800, 1200))
    settled = Standing(rating=1000, tries=20)
    assert [settled.after_try(each, True).rating for each in (easy, hard)] == [1010, 1030]
    assert [settled.after_try(each, False).rating for each in (easy, hard)] == [970, 990]
    assert Standing().after_try(easy, True).rating == 860  # a new player's moves faster


def test_only_a_new_or_a_due_puzzle_is_rated():
    for first in True, False:
        once = Standing().after_try(FIRST.puzzle, first)
        assert once.after_try(FIRST.puzzle, True).rating == once.rating
    due = once._replace(tries=once.tries + COMES_BACK_AFTER)
    assert due.after_try(FIRST.puzzle, True).rating > due.rating


@pytest.mark.parametrize("rating", [900, 1300, 1700])
def test_the_next_puzzle_is_new_and_near_the_rating(rating):
    now = Standing(rating)
    first = now.next_puzzle(puzzles("blocks"), lambda _: 0)
    second = now.with_solved([first.number]).next_puzzle(puzzles("blocks"), lambda most: most - 1)
    assert first != second and abs(first.rating - rating) <= 50 >= abs(second.rating - rating)


def test_there_is_still_a_next_puzzle_when_all_are_solved():
    few = puzzles("chains")[:3]
    assert Standing(solved=(1, 2, 3)).next_puzzle(few, lambda most: most - 1) in few


@pytest.mark.parametrize("game", ["Blocks", "Chains"])
def test_from_home_to_a_solved_puzzle_and_the_next(desk, home, game):
    desk.open().pick("Puzzles").press("tab" if game == "Chains" else "")
    assert f"{game} puzzles: 0 of" in desk.text and "Your rating: 800" in desk.text
    caption = desk.press("enter").top.caption()
    rating = re.search(r"Rating (\d+) \(\+\d+\)", solve(desk).text)[1]
    assert desk.pick("Next puzzle").top.caption() != caption
    later = Desk(home).open(routes.Puzzles(game.lower())).text
    assert "1 of" in later and f"Your rating: {rating}" in later


def test_the_map_leads_to_its_own_game_s_puzzles(desk):
    assert "Chains puzzles" in desk.open(routes.Learn("chains")).pick("Puzzles").text


def test_a_failure_stays_in_view_and_can_be_undone(desk):
    assert "Make a 1-chain." in desk.open().open(FIRST).text
    assert re.search(r"Rating \d+ \(-\d+\)", fail(desk).text) and "NOT YET" in desk.text
    assert desk.game.position().rows == ("R..R.R", ".....R")
    lowered = standing(desk).rating
    assert "SOLVED!" in solve(desk.pick("Undo")).text
    assert standing(desk) == Standing(lowered, 1, (1,), {"1": 1 + COMES_BACK_AFTER})


def test_a_hint_counts_as_a_miss(desk):
    desk.open().open(FIRST).press("h")
    assert set(desk.app.scene().still.players[0].well.outlines) == {(1, 0, "R"), (2, 0, "R")}
    assert standing(desk).has_missed(FIRST.puzzle) and standing(desk).rating < 800


def test_the_solution_plays_itself_and_solves_nothing(desk):
    desk.open().open(puzzle_route("blocks", "t-spin-double", 3)).press("escape").wait(0.6)
    assert "That is how" in until_over(desk.pick("Show me")).text
    assert desk.game.tally.spin_lines == 2
    assert standing(desk, "blocks").solved == () and len(standing(desk, "blocks").missed) == 1


def test_any_play_that_meets_the_goal_counts(desk):
    other = Move(2, 3)
    assert other not in FIRST.puzzle.solution
    assert "SOLVED!" in until_over(make_move(desk.open().open(FIRST), other)).text


def test_a_missed_puzzle_comes_back_after_some_others(desk):
    fail(desk.open().open(FIRST)).pick("Next puzzle")
    for _ in range(COMES_BACK_AFTER):
        assert desk.top.caption() != "Puzzle 1"
        solve(desk).pick("Next puzzle")
    assert desk.top.caption() == "Puzzle 1"
    assert standing(solve(desk)).missed == {}


def test_a_list_is_narrowed_by_difficulty_and_played_in_order(desk):
    desk.open(routes.Puzzles("chains")).pick("Long chains").press("left")
    assert "Long chains (Expert)" in desk.text and "Hard" not in desk.text
    expert = [each for each in puzzles("chains") if (each.theme, each.difficulty) == ("long", 3)]
    first, second, *_ = expert
    solve(desk.press("enter")).pick("Next puzzle")
    assert desk.top.caption() == f"Puzzle {second.number}"
    listed = desk.press("q").text
    assert re.search(f"{first.number} .* solved", listed)
    assert re.search(f"> +{second.number} ", listed)


def test_the_first_version_s_file_still_opens(desk):
    shutil.copy(SAMPLE, progress_file(desk))
    shown = desk.open(routes.Puzzles("blocks")).text
    assert "3 of" in shown and "Your rating: 912" in shown and re.search("Missed +2", shown)
    assert desk.press("enter").top.caption() == "Puzzle 9"


@pytest.mark.parametrize(
    ("damage", "said"),
    [('{"chains": {"rating": "x"}}', "chains.rating"), ('{"version": 2}', "newer"), ("{", "json")],
)
def test_damaged_progress_is_named_left_alone_and_never_shown_as_saved(desk, damage, said):
    progress_file(desk).write_text(damage)
    desk.open(routes.Puzzles("chains"))
    assert "puzzles.json" in str(desk.app.problem) and said in str(desk.app.problem)
    shown = solve(desk.open(FIRST)).text
    assert "Not saved." in shown and "Rating" not in shown
    assert "0 of" in desk.press("escape").text
    assert progress_file(desk).read_text() == damage


@given(st.integers(0, 170), st.integers(0, 3), st.text('{}[]",:-019.ex', max_size=4))
def test_any_progress_file_is_read_or_refused(at, cut, put):
    text = SAMPLE.read_text()
    with suppress(Problem):
        progress = PUZZLE_PROGRESS.read((text[:at] + put + text[at + cut :]).encode())
        chosen = progress.blocks.next_puzzle(puzzles("blocks"), lambda _: 0)
        after = progress.with_standing("blocks", progress.blocks.after_try(chosen, False))
        assert PUZZLE_PROGRESS.read(PUZZLE_PROGRESS.write(after)) == after
