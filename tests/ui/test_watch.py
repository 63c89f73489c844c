"""Finding and watching replays."""

import shutil
import sys

import pytest

from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline
from chagok.ui import routes

from helpers import SAMPLES

REPLAYS = SAMPLES / "replays"


def watch(desk, name="v1-modern", cut=0):
    data = (REPLAYS / f"{name}.chagok").read_bytes()
    return desk.open(routes.Watch(Timeline(read_replay(data[: len(data) - cut]))))


def tick(desk):
    return desk.top.match.tick


def test_pause_speed_seek_and_step(desk):
    assert tick(watch(desk).wait(1.001)) == 60
    assert tick(desk.press("up").wait(1.001)) == 180
    assert (tick(desk.press("space").wait(9)), desk.app.deadline()) == (180, None)
    assert (tick(desk.press("right right")), tick(desk.press("left"))) == (780, 480)
    pieces = desk.game.pieces
    assert (desk.press(". .").game.pieces, desk.press(",").game.pieces) == (pieces + 2, pieces + 1)
    assert "FINISHED!" in desk.press("end").text
    assert tick(desk.press("space").wait(0.501)) == 60


@pytest.mark.slow(keep_every=6)
@pytest.mark.parametrize("path", sorted(REPLAYS.glob("*.chagok")), ids=lambda path: path.stem)
def test_every_kept_replay_plays_to_its_end_on_the_screen(desk, path):
    watch(desk, path.stem).press("up up up up")
    while desk.app.deadline():
        assert desk.wait(0.4).painted()
    assert desk.top.match.end


def test_taking_over_is_not_scored(desk, home):
    state = watch(desk, "v1-league").press("5").game.digest()
    assert desk.press("t").game.digest() == state
    assert "not scored" in desk.press("enter").top_out().text
    assert desk.store.tables(1) == []
    assert "take over" in desk.press("escape").text


def test_a_game_taken_over_but_not_played_is_not_kept(desk, home):
    watch(desk).press("5 t q")
    assert list(home.glob("replays/*")) == []


def test_the_whole_part_of_a_cut_replay_is_offered(desk):
    assert "cut short after 0:2" in watch(desk, cut=9).text
    assert tick(desk.pick("Watch the first 0:2").wait(1.001)) == 60


def test_from_the_results_the_scores_and_the_list(desk):
    desk.open().pick("Blocks").press("enter").top_out()
    assert "take over" in desk.pick("Watch the replay").text
    assert (
        "take over"
        in desk.press("q").pick("Main menu").pick("Profile").pick("Scores").press("enter").text
    )
    assert "take over" in desk.press("q q q").pick("Replays").press("enter").text


def test_a_long_list_with_a_stray_file(desk, home):
    (home / "replays").mkdir(parents=True)
    for number in range(40):
        shutil.copy(REPLAYS / "v1-tsu.chagok", home / "replays" / f"{number:02}.chagok")
    name = "!" if sys.platform == "win32" else "!\x1b[2J"  # Windows allows no such name
    (home / "replays" / f"{name}.chagok").write_text("mine")
    assert "(41/41)" in desk.open().pick("Replays").press("end").text
    assert "(cannot be read)" in desk.text
    assert "not a Chagok replay" in " ".join(desk.press("enter").text.split())
    assert "\x1b[2J" not in desk.painted()
    assert "Endless" in desk.press("left enter").text
