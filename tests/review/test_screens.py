import json

import pytest

from chagok.cli.main import main
from chagok.progress.profile import accuracy
from chagok.replay.recording import Recording
from chagok.review.puzzle_file import MISTAKES
from chagok.ui import routes
from chagok.ui.screens.play.practice import PracticeScreen
from chagok.ui.screens.review import reviewing

from helpers import SAMPLES
from helpers.desk import duel, solo, thought
from helpers.games import play_seat
from helpers.history import STORES, desk_with, end_game, profile_in
from helpers.learning import solve
from helpers.reviews import WELL, SlowAdviser, timeline_of


def reviewed(desk, setup=None, script="<< drop 9 >> drop 9"):
    desk.open().open(routes.Review(timeline_of(setup or solo(start=WELL), script)))
    return thought(desk).settle()


def after_a_short_game(desk):
    desk.play(solo())
    for _ in range(3):
        desk.press("space").wait(0.5)
    return end_game(desk)


@pytest.mark.parametrize("store", STORES)
@pytest.mark.slow
def test_the_review_of_an_own_game_goes_into_the_profile_and_into_learn(home, store):
    desk = after_a_short_game(desk_with(store, home)).pick("Review").wait(1)
    figure = desk.top.reviewing.review.accuracy
    assert "is in your profile" in " ".join(desk.text.split()) and "Level 10" in desk.text
    assert accuracy(profile_in(desk).totals) == pytest.approx(figure, abs=0.5)
    kept = desk.store.learning(MISTAKES).blocks
    desk.press("escape").pick("Watch the replay").press("r").wait(1)  # a second time
    assert profile_in(desk).totals.reviewed == 3 and desk.store.learning(MISTAKES).blocks == kept
    assert kept and "Your mistakes in Blocks" in desk.pick("Play the mistakes as puzzles").text


def test_any_other_game_stays_out_of_the_profile_but_can_give_puzzles(desk):
    assert "not in your profile" in " ".join(reviewed(desk).text.split())
    assert not desk.store.learning(MISTAKES).blocks and not desk.store.history.days()
    desk.pick("Keep the mistakes as puzzles/Play the mistakes as puzzles")
    assert "Lesson: Quads" in desk.text and "> Covered the well" in desk.text
    assert "NOT YET" in desk.press("enter left left left left space").wait(1).text
    assert "SOLVED" in solve(desk.pick("Try again")).wait(1).text
    assert "solved" in desk.press("escape").text


def test_a_replay_that_the_history_has_not_counted_stays_out(desk):
    timeline = timeline_of(solo(), "drop 9")
    desk.store.history.add({"imported.chagok": None})
    thought(desk.open(routes.Review(timeline, name="imported.chagok"))).settle()
    assert desk.top.reviewing.is_own is False and not desk.store.history.days()


def test_a_failed_save_is_not_shown_as_saved(desk, home):
    home.mkdir()
    (home / "learning").write_text("in the way")
    reviewed(desk).pick("Keep the mistakes as puzzles")
    assert desk.app.problem and "Play the mistakes" not in desk.text


def test_a_mistake_is_explained_played_out_and_tried_again(desk):
    assert "Lesson: Quads" in reviewed(desk).text
    text = desk.pick("#1 Covered the well").text
    assert "The marked gap" in text
    assert text.count("><") == 4 and "As played" in text and "Better" in text
    assert "><" not in desk.press("space").wait(10).text and "rewind" in desk.text
    assert desk.press("space").text == text
    assert "Move 2" in desk.press("right right").text and "Move 1" in desk.press("up").text
    assert isinstance(desk.press("enter").top, PracticeScreen)
    assert desk.game.position().rows == WELL.rows
    assert "Move 1" in desk.press("space").wait(6).press("q").text
    assert desk.store.unfinished() == [] and not desk.store.history.days()


def test_the_lesson_opens(desk):
    assert type(reviewed(desk).pick("Lesson: Quads").top).__name__ == "LessonScreen"


def test_a_click_on_the_graph_goes_to_that_move(desk):
    reviewed(desk).app.act("move:1")
    assert "Move 2" in desk.text


def test_a_game_with_no_move_says_so(desk):
    assert "No move was made" in reviewed(desk, script="9").press("enter down tab").text


@pytest.fixture
def slow(monkeypatch):
    adviser = SlowAdviser()
    monkeypatch.setattr(reviewing, "adviser_for", lambda engine, rules: adviser.start(rules))
    return adviser


def test_results_are_shown_as_they_come(desk, slow):
    desk.open(routes.Review(timeline_of(solo(start=WELL), "<< drop 9" + " drop 9" * 4))).wait(0.25)
    assert "Reviewing" in desk.text and "#1 Covered the well" in desk.text
    assert "Level 11" in desk.text and desk.app.deadline() > desk.app.now
    assert "Thinking" in desk.press("enter end").text
    assert "Thinking" not in desk.wait(3).text and slow.open == 0


@pytest.mark.parametrize("way_out", ["escape", "tab", "quit"])
def test_the_adviser_is_closed_on_every_way_out(desk, slow, way_out):
    desk.open().open(routes.Review(timeline_of(duel("modern", "tsu"), "drop 9 drop 9"))).wait(0.05)
    assert slow.open == 1
    desk.app.quit() if way_out == "quit" else desk.press(way_out)
    assert slow.open == 0


def test_an_adviser_that_fails_is_reported(desk, slow):
    slow.answers = 0
    assert "level 10 took over: it stopped" in reviewed(desk).text and "Level 10" in desk.text


@pytest.fixture
def command(tmp_path, home, capsys, monkeypatch):
    """As it is without the engine. tests/engine has the same with it."""
    monkeypatch.setattr("chagok.cli.review.has_engine", lambda: False)

    def run(data, *options):
        (tmp_path / "game.chagok").write_bytes(data)
        return main(["review", str(tmp_path / "game.chagok"), *options]), *capsys.readouterr()

    return run


def recorded(setup, script):
    return play_seat(Recording.begin(setup), script).take()


def test_the_command_prints_the_same(command):
    data = recorded(solo("sprint", start=WELL), "30 << drop 9")
    status, out, _ = command(data)
    assert status == 0 and "Keys lost" in out and "Height of the stack" in out
    assert " s  Covered the well" in out
    (player,) = json.loads(command(data, "--json")[1])["players"]
    (mistake,) = player["mistakes"]
    assert (mistake["move"], mistake["reason"], player["level"]) == (1, "covered_well", 10)
    assert f"{mistake['cost']:.1f} s " in out and f"{int(player['accuracy'])}%" in out


def test_the_command_reviews_each_player_or_one(command):
    data = recorded(duel("modern", "tsu"), "drop 9")
    players = json.loads(command(data, "--json")[1])["players"]
    assert [(each["moves"], each["accuracy"] is None) for each in players] == [
        (1, False),
        (0, True),
    ]
    assert "No move was made" in command(data, "--player", "2")[1]


@pytest.mark.parametrize(
    "data, options, cause",
    [
        (b"hello", [], "not a Chagok replay"),
        (recorded(solo(), "drop 9")[:-3], [], "cut short"),
        ((SAMPLES / "replays/v1-puzzle.chagok").read_bytes(), [], "puzzle cannot be reviewed"),
        (recorded(solo(), "drop 9"), ["--player", "2"], "--player"),
    ],
    ids=["text", "cut", "puzzle", "player"],
)
def test_the_command_refuses_bad_input(command, data, options, cause):
    status, out, error = command(data, *options)
    assert (status, out) == (2, "") and cause in error
