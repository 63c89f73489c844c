"""A mode's parameters: in play, in the menu, on the command line and in what is stored."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok import api
from chagok.blocks.rulesets import MODERN
from chagok.core.game import End
from chagok.core.problem import Problem
from chagok.hosts.browser.scores import read_score, write_score
from chagok.match.match import Match
from chagok.match.ranking import score_of, table_of
from chagok.match.setup_table import read_setup, write_setup
from chagok.modes.catalogue import MODES, read_mode
from chagok.modes.lines import Sprint
from chagok.modes.puzzle import Puzzle
from chagok.replay.format import SIGNATURE, pack_header, read_replay
from chagok.replay.recording import Recording

from helpers import SAMPLES
from helpers.desk import Desk, duel, puzzle, solo
from helpers.games import tidy_play


def finished(mode):
    match = Match(solo(mode, MODERN.resized(10, 40)))  # the test's own player needs the room
    tidy_play(match, match.games[0], 2000, ticks_a_key=0)
    return match


@pytest.mark.parametrize("goal", [1, 7, 20])
def test_a_sprint_ends_at_its_goal(goal):
    game = finished(f"sprint:goal={goal}").games[0]
    assert (game.end, len(game.splits)) == (End.GOAL, goal)
    assert goal <= game.tally.lines < goal + 4


@pytest.mark.slow
@pytest.mark.parametrize(("goal", "showing"), [(3, 3), (10, 10), (18, 10)])
def test_a_dig_has_exactly_its_goal_in_garbage(goal, showing):
    assert len(Match(solo(f"dig:goal={goal}")).games[0].board.rows) == showing
    game = finished(f"dig:goal={goal}").games[0]
    assert (game.end, game.tally.garbage_lines) == (End.GOAL, goal)
    assert not any("X" in row for row in game.board.rows)


def test_each_goal_has_its_own_table_and_the_usual_one_keeps_its_old_name():
    tables = [table_of(solo(f"sprint:goal={goal}")) for goal in (20, 40, 100)]
    assert [table.mode for table in tables] == ["sprint:goal=20", "sprint", "sprint:goal=100"]


def test_a_goal_is_chosen_in_the_menu_played_ranked_and_remembered(desk, home, cli):
    desk.open().pick("Blocks").press("right o").choose("Goal")
    assert "Clear 40 lines" in desk.text and "1,000" in desk.press("right right right").text
    assert "Clear 20 lines" in desk.press("left left left").text
    assert "Sprint 20" in desk.press("enter enter").text and "0/20" in desk.text
    assert "New personal best" in desk.wait(2).stack(999, 0.15).wait(1.1).text

    (entry,) = json.loads(cli("scores", "--json")[1])
    assert (entry["mode"], entry["parameters"]) == ("sprint", {"goal": 20})
    assert "Blocks Sprint 20" in Desk(home).open().pick("Profile").pick("Scores").text
    assert "Clear 20 lines" in Desk(home).open().pick("Blocks").text


def test_a_game_that_is_continued_keeps_its_goal(desk, home):
    desk.play(solo("dig:goal=18")).stack(3).press("q")
    later = Desk(home).open()
    assert "Dig 18" in later.text and "/18" in later.press("enter escape").text


def test_a_replay_records_the_goal_and_says_that_it_needs_a_newer_release():
    recording = Recording.begin(solo("sprint:goal=5"))
    tidy_play(recording, recording.match.games[0], 99)
    data = recording.take()
    result = api.check_replay(data)
    assert (result["mode"], result["parameters"], result["end"]) == ("sprint", {"goal": 5}, "goal")
    assert data[len(SIGNATURE)] == 2


@pytest.mark.parametrize("path", sorted((SAMPLES / "replays").glob("v1-*")), ids=lambda p: p.stem)
def test_what_the_first_format_can_hold_is_still_written_in_it(path):
    setup = read_replay(path.read_bytes()).setup
    header, _ = pack_header(setup)
    assert header[len(SIGNATURE)] == (2 if setup.mode.name == "puzzle" else 1)


def test_a_puzzle_has_a_number_of_its_own_and_an_old_replay_is_given_one():
    table = write_setup(puzzle(9))
    assert (table["parameters"], table["seats"][0]["level"]) == ({"number": 9}, 1)
    del table["parameters"]
    table["seats"][0]["level"] = 9
    assert read_setup(json.loads(json.dumps(table))) == puzzle(9)
    assert puzzle(9).mode == Puzzle(number=9)
    # Stored scores and JSON give the number as the level.
    assert table_of(puzzle(9)).level == Match(puzzle(9)).totals(0)["level"] == 9


def test_old_sprints_stay_in_the_table_for_forty_lines(desk, home):
    home.mkdir()
    shutil.copy(SAMPLES / "scores-v1.sqlite3", home / "scores.sqlite3")
    old = [top[0] for top in desk.store.tables(1) if top[0].mode == Sprint(goal=40)]
    assert old and desk.store.best(table_of(solo("sprint"))) in old
    assert desk.store.best(table_of(solo("sprint:goal=20"))) is None


def test_a_browser_keeps_the_goal_with_the_score():
    score = score_of(finished("sprint:goal=2"))
    assert read_score(write_score(score)) == score and score.mode == Sprint(goal=2)


@pytest.mark.parametrize(
    ("setup", "parameters", "message"),
    [
        (solo("sprint"), {"goal": 0}, "parameters.goal: 0 is not allowed"),
        (solo("sprint"), {"lines": 5}, "parameters.lines: unknown key"),
        (solo("zen"), {"goal": 5}, "parameters.goal: unknown key"),
        (duel("modern", "modern"), [1], "parameters: "),
    ],
)
def test_a_replay_with_wrong_parameters_is_refused(setup, parameters, message):
    with pytest.raises(Problem, match=message):
        read_setup(json.loads(json.dumps(write_setup(setup) | {"parameters": parameters})))


@given(st.sampled_from(list(MODES)), st.from_regex(r"(sprint|dig|puzzle|x)?([:=]goal|[:=0-9 ])*"))
def test_any_stored_word_is_a_mode_or_none(game, text):
    mode = read_mode(game, text)
    assert mode is None or read_mode(game, mode.as_word()) == mode


def test_a_bot_races_to_a_goal(cli):
    words = "bot blocks --mode dig --goal 10 --level 5 --seed 1 --json"
    result = json.loads(cli(*words.split())[1])
    assert (result["topped_out"], result["lines"] >= 10, result["pieces"] < 60) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize("command", ["play", "bot"])
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("blocks --mode sprint --goal 0", '--goal: "0" is not allowed; use a whole number from 1'),
        ("blocks --mode dig --goal 10001", "from 1 to 10000"),
        ("blocks --mode sprint --goal many", '--goal: "many" is not allowed'),
        ("blocks --goal 20", "--goal: this is for the modes sprint, dig"),
        ("chains --mode zen --goal 20", "--goal: this is for the modes sprint, dig"),
        ("blocks --vs bot:1 --goal 20", "--goal: this is for a game played alone"),
    ],
)
def test_a_goal_that_makes_no_sense_is_refused(cli, command, words, message):
    status, _, errors = cli(command, *words.split())
    assert status == 2 and message in errors
