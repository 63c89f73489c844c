"""Level 11 in its own process, from the commands and on the screens."""

import json
import re
import subprocess

import pytest

from chagok.bots.engine import messages
from chagok.bots.engine.messages import Answer, Compiling
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.replay.recording import Recording
from chagok.ui import routes

from helpers.desk import duel, solo
from helpers.games import play_seat, rows
from helpers.reviews import UNDER_ATTACK, timeline_of
from helpers.terminal import CHAGOK

T_SLOT = "JJ........ J...JJJJJJ XX.XXXXXXX"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_it_plays_a_match_whose_replay_checks(cli, tmp_path, game):
    words = "bot", game, "--level", 11, "--vs", "bot:2", "--pieces", 6, "--seed", 1, "--json"
    status, printed, errors = cli(*words, "--save", tmp_path)
    result = json.loads(printed)
    assert (status, errors, result["level"], result["pieces"]) == (0, "", 11, 6)
    assert "forfeit" not in result and cli("replay", result["replay"], "--check")[0] == 0


@pytest.mark.slow
def test_it_serves_the_bot_protocol():
    board = [["G"] * 9 + [None]] * 4
    lines = {"type": "start", "board": board, "queue": ["I", "O"]}, {"type": "suggest"}
    done = subprocess.run(
        [*CHAGOK, "bot", "blocks", "--tbp", "--level", "11"],
        input="".join(json.dumps(line) + "\n" for line in lines),
        capture_output=True,
        text=True,
    )
    info, suggestion = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 0 and "level 11" in info["version"]
    assert suggestion["moves"][0]["location"]["x"] == 9


@pytest.mark.parametrize(
    "words",
    [
        "bot blocks --level 11",
        "bot blocks --tbp --level 11",
        "play chains --vs bot:11",
        "play blocks --bot 11",
        "join localhost:1 --bot 11",
    ],
)
def test_without_the_extra_level_10_is_offered(cli, monkeypatch, words):
    monkeypatch.setattr("chagok.cli.engine.has_engine", lambda: False)
    status, _, errors = cli(*words.split())
    assert status == 1 and "chagok[engine]" in errors and "level 10" in errors


@pytest.mark.parametrize(
    "words", ["bot chains --level 11 --rules simple", "play blocks --bot 11 --width 8"]
)
def test_in_another_well_level_10_is_offered(cli, words):
    status, _, errors = cli(*words.split())
    assert status == 2 and "usual well" in errors and "level 10" in errors


def test_a_launch_imports_nothing_of_it():
    code = "import sys, chagok.cli.play, chagok.cli.bot; print(*sys.modules)"
    modules = subprocess.check_output([CHAGOK[0], "-c", code], text=True).split()
    assert "chagok.cli.play" in modules and not {"numba", "numpy", "chagok.engine"} & set(modules)


def test_the_ladder_offers_level_10_where_there_is_no_engine(desk):
    assert "chagok[engine]" in desk.open().pick("Bots").pick("Yong").text
    assert desk.pick("Play level 10").top.match.setup.seats[1].bot == 10


def test_level_10_stands_in_for_a_saved_match(desk):
    assert "level 10 stands in" in desk.play(duel("tsu", "tsu").with_bots([0, 11])).text
    assert desk.wait(3).top.match.games[1].pieces >= 2


class Process:
    """Says what a test tells it to."""

    def __init__(self):
        self.replies, self.is_closed = [], False

    def send(self, line):
        pass

    def receive(self):
        reply = self.replies.pop(0) if self.replies else None
        if isinstance(reply, Problem):
            raise reply
        return reply and messages.write(reply)

    def close(self):
        self.is_closed = True


@pytest.fixture
def process(desk):
    process = Process()
    desk.app.host = desk.app.host._replace(engine=lambda: process)
    desk.play(duel("modern", "modern").with_bots([0, 11]))
    return process


def test_the_match_waits_while_it_is_compiled(desk, process):
    assert "Starting the engine" in desk.wait(1).text
    process.replies.append(Compiling(40))
    assert "once only: 40%" in desk.wait(20).text and desk.top.match.tick == 0
    process.replies.append(Answer(0, None))
    assert "40%" not in desk.wait(1).text and 50 < desk.top.match.tick <= 60
    desk.press("q")
    assert process.is_closed


def test_it_is_ended_if_an_outside_bot_cannot_be_started(desk):
    def refuse(command):
        raise Problem("it closed its output")

    process = Process()
    desk.app.host = desk.app.host._replace(engine=lambda: process, programs=refuse)
    setup = duel("modern", "modern").with_bots([11, 10])
    with pytest.raises(Problem, match="closed its output"):
        desk.app.build(routes.Play(setup, commands={1: "missing"}))
    assert process.is_closed


def test_an_engine_that_is_late_never_leaves_a_piece_unsteered(desk, process):
    process.replies.append(Answer(0, None))
    well = desk.wait(20).top.match.games[1]
    assert well.pieces >= 12 and len(well.board.rows) < 8


def test_an_engine_that_dies_forfeits_with_the_reason(desk, process):
    process.replies += [Answer(0, None), None, Problem("it closed its output")]
    assert "the engine has stopped: it closed its output" in " ".join(desk.wait(3).text.split())


@pytest.mark.slow
def test_the_real_one_plays_on_a_terminal(terminal, cli):
    cli("bot", "blocks", "--level", 11, "--pieces", 1)  # in case it has yet to be compiled
    player = terminal("play", "blocks", "--bot", "11", "--no-countdown").until("Yong")
    player.until(lambda: re.search(r"Score +[1-9]", player.screen.text))
    assert "forfeit" not in player.screen.text and player.send("q").exit_status() == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setup", "script", "reason"),
    [
        (
            solo("practice", start=Position(rows(T_SLOT), "OTISZL")),
            "left left drop 9",
            "broke_t_slot",
        ),
        (UNDER_ATTACK, ">> drop 300", "failed_to_counter"),
    ],
    ids=["blocks", "chains"],
)
def test_it_reviews_a_game(cli, tmp_path, setup, script, reason):
    path = tmp_path / "game.chagok"
    path.write_bytes(play_seat(Recording.begin(setup), script).take())
    status, printed, errors = cli("review", path, "--json")
    (player,) = json.loads(printed)["players"]
    assert (status, errors, player["level"]) == (0, "", 11)
    assert [mistake["reason"] for mistake in player["mistakes"]] == [reason]


def test_a_review_shows_the_compiling_and_goes_on_with_level_10_if_it_fails(desk):
    process = Process()
    process.replies.append(Compiling(30))
    desk.app.host = desk.app.host._replace(engine=lambda: process)
    desk.open().open(routes.Review(timeline_of(UNDER_ATTACK, ">> drop 300")))
    assert "once only: 30%" in desk.wait(1).text
    process.replies.append(Problem("it closed its output"))
    assert "Failed to counter" in desk.wait(1).text and process.is_closed
