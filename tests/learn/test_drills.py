import shutil
from itertools import pairwise

import pytest

from chagok.chains.triggers import longest_chain
from chagok.core.position import Position
from chagok.learn.drills import DRILL_FIGURES, DRILLS, RUNS_KEPT, DrillProgress
from chagok.learn.task import is_solved, play_through
from chagok.match.practice import edit_to
from chagok.ui import routes

from helpers import SAMPLES
from helpers.desk import Desk
from helpers.games import rows
from helpers.learning import make_move, solve, until_over

BY_NAME = {drill.name: drill for drills in DRILLS.values() for drill in drills}
IN_ROUNDS = [
    (name, level)
    for name in ("blocks/finesse", "blocks/perfect-clears", "chains/extend")
    for level in BY_NAME[name].levels
]


def start(desk, game, title, harder=0):
    return desk.open(routes.Drills(game)).choose(title).press("o " * harder + "enter")


def figures(desk, key):
    return desk.store.learning(DRILL_FIGURES).figures(key)


def follow_the_guide(desk, pieces):
    for _ in range(pieces):
        make_move(desk, desk.top.task.guide.next_move(desk.top.match))
    return desk


@pytest.mark.slow(keep_every=4)
@pytest.mark.parametrize(("name", "level"), IN_ROUNDS)
def test_every_round_can_be_solved(name, level):
    tasks = [BY_NAME[name].task(seed, level) for seed in range(3)]
    assert len({task.start for task in tasks}) == 3
    assert all(is_solved(play_through(task)) for task in tasks)


@pytest.mark.parametrize("steps", [1, 4])
def test_a_chain_to_extend_is_two_short_of_its_goal(steps):
    task = BY_NAME["chains/extend"].task(1, steps)
    game = task.begin().game
    assert longest_chain(game.rules, game.field, 2).length == steps == task.goal[0].wanted - 2
    assert game.position().queue == task.start.queue  # every pair is in view


def test_a_faulted_piece_comes_again_and_ends_the_streak(desk):
    before = follow_the_guide(start(desk, "blocks", "Finesse"), 9).game.position()
    assert desk.screen.fact("In a row") == "9"
    desk.press("left right left right")
    follow_the_guide(desk, 1)
    assert desk.game.position() == before and "keys, not" in desk.text
    assert follow_the_guide(desk, 2).screen.fact("In a row") == "2"
    assert figures(desk.press("q"), "blocks/finesse:0") == [9]


def test_rounds_count_only_at_the_first_try_and_with_no_help(desk):
    solve(start(desk, "blocks", "Perfect clears", harder=1)).pick("Play again")
    solve(solve(desk).pick("Next"))
    assert desk.screen.fact("In a row") == "2"
    assert solve(desk.pick("Next").press("h")).screen.fact("In a row") == "0"
    assert figures(desk, "blocks/perfect-clears:3") == [2]


@pytest.mark.parametrize(("harder", "fewest", "most"), [(0, 10, 40), (3, 100, 100)])
def test_messiness_is_how_often_the_hole_moves(harder, fewest, most):
    drill, moves = BY_NAME["blocks/dig"], []
    for seed in range(25):
        board = drill.task(seed, drill.levels[harder]).begin().game.board
        moves += [below != above for below, above in pairwise(board.rows)]
    assert len(moves) == 200 and fewest <= sum(moves) / 2 <= most


def test_garbage_that_is_dug_out_is_replaced(desk):
    start(desk, "blocks", "Digging").top.match.apply(0, edit_to(Position(rows("XXX....XXX"), "I")))
    assert len(desk.press("space").game.board.rows) == 1
    assert figures(desk.press("q"), "blocks/dig:25") == [5]


def test_a_broken_combo_starts_the_four_wide_again(desk):
    start(desk, "blocks", "Four-wide").top.match.apply(0, edit_to(Position(("XXX.",), "IIIO")))
    for _ in range(4):
        desk.press("space").wait(0.2)
    assert desk.game.board.rows == ("XXX.",) and desk.screen.fact("Longest combo") == "2"
    assert desk.press("u h").game.pieces == 4


@pytest.mark.parametrize(("game", "amount"), [("blocks", 3), ("chains", 6)])
def test_garbage_comes_on_a_steady_timer(desk, game, amount):
    assert start(desk, game, "Under pressure", harder=2).wait(6.1).game.incoming == amount


def test_what_is_sent_comes_back_but_not_what_cancels_it(desk):
    well = Position(rows("XXXXXXXXX. " * 8 + "XXXXXXXX.X"), "II")
    start(desk, "blocks", "Backfire", harder=1).top.match.apply(0, edit_to(well))
    assert desk.press("up f space").wait(0.2).game.incoming == 4
    assert desk.press("up f space").game.incoming == 1  # the back-to-back row


def test_a_run_is_saved_as_it_goes_and_ends_at_the_top(desk, home):
    start(desk, "blocks", "Under pressure").wait(10.5)
    assert figures(Desk(home), "blocks/timer:6") == [10]
    while not desk.top.match.end:
        desk.press("space").wait(0.2)
    assert "seconds" in until_over(desk).text
    desk.pick("Play again").wait(2.1).press("q")
    assert len(figures(desk, "blocks/timer:6")) == 2 and "Best 1" in desk.text


def test_the_best_outlasts_the_runs_that_are_kept():
    progress = DrillProgress().with_run("key", "first", 99)
    for number in range(RUNS_KEPT):
        progress = progress.with_run("key", str(number), 7).with_run("key", str(number), 5)
    assert (progress.figures("key"), progress.best("key")) == ([5] * RUNS_KEPT, 99)


def test_the_profile_shows_the_first_version_of_the_figures(desk, home):
    shutil.copytree(SAMPLES / "learning-v1", home / "learning")
    text = desk.open().pick("Profile").wait(0.1).pick("Drills").press("down").text
    assert "Best 35 rows in 100 pieces" in text and "Extend by two, from 2" in text
    assert "75% messy" in desk.open(routes.Drills("blocks")).text


def test_a_piece_in_the_wrong_place_is_shown_the_way_to_the_right_one(desk):
    start(desk, "blocks", "Finesse").press("left right left right d a space")
    assert "Not there" in desk.text and "keys, not" not in desk.text
    assert desk.press("c").game.held == "" and "Keep this piece" in desk.text


@pytest.mark.parametrize("key", ["u", "r"])
def test_undo_and_restart_end_a_finesse_streak_but_keep_its_figure(desk, key):
    follow_the_guide(start(desk, "blocks", "Finesse"), 9).press(key).wait(0.2)
    assert follow_the_guide(desk, 1).screen.fact("In a row") == "1"
    assert figures(desk.press("q"), "blocks/finesse:0") == [9]


@pytest.mark.parametrize(("keys", "streak"), [("space u", "0"), ("space r", "0"), ("left r", "1")])
def test_taking_a_piece_back_ends_the_first_try(desk, keys, streak):
    start(desk, "blocks", "Perfect clears").press(keys).wait(0.2)
    assert solve(desk).screen.fact("In a row") == streak


@pytest.mark.parametrize(
    ("title", "key", "figure"),
    [("Finesse", "blocks/finesse:0", 7), ("Perfect clears", "blocks/perfect-clears:2", 1)],
)
def test_a_figure_that_could_not_be_saved_is_saved_on_leaving(desk, home, title, key, figure):
    start(desk, "blocks", title)
    (home / "learning").mkdir(parents=True, exist_ok=True)
    (home / "learning" / "drills.json").write_text("{")
    while not desk.app.problem:
        follow_the_guide(desk, 1)
    (home / "learning" / "drills.json").unlink()
    desk.app.pop()
    assert figures(desk.settle(), key) == [figure]
