import json
import signal

import pytest

from chagok import api
from chagok.match.match import Match


@pytest.mark.slow
@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_it_plays_and_saves_replays_that_check(cli, game, tmp_path):
    arguments = "bot", game, "--level", 4, "--games", 2, "--pieces", 25, "--seed", 7
    status, out, err = cli(*arguments, "--json", "--save", tmp_path / "new")
    results = [json.loads(line) for line in out.splitlines()]
    assert (status, err, [result["seed"] for result in results]) == (0, "", [7, 8])
    for result in results:
        assert (result["pieces"], result["topped_out"], result["seconds"] > 0) == (25, False, True)
        assert ("max_chain" in result) == (game == "chains")
        status, out, _ = cli("replay", result["replay"], "--check", "--json")
        player = json.loads(out)["players"][0]
        assert (status, player["score"], player["attack"]) == (0, result["score"], result["attack"])
    again = cli(*arguments, "--save", tmp_path / "new")[1]
    assert f"Seed 8: 25 pieces, score {results[1]['score']}" in again and "2 games" in again
    assert len(list((tmp_path / "new").iterdir())) == 4


def test_a_match_that_is_stopped_is_lost_by_nobody(cli, tmp_path):
    out = cli(
        "bot", "blocks", "--level", 5, "--pieces", 4, "--vs", "bot:1", "--json", "--save", tmp_path
    )[1]
    result = json.loads(out)
    assert (result["won"], result["topped_out"], result["pieces"]) == (None, False, 4)
    assert json.loads(cli("replay", result["replay"], "--check", "--json")[1])["end"] is None


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_keeps_the_game(terminal, cli, tmp_path):
    run = terminal("bot", "blocks", "--level", 8, "--pieces", 3000, "--save", tmp_path / "kept")
    assert run.until("1%  game 1 of 1").send(b"\x03").exit_status() == 130
    (file,) = (tmp_path / "kept").iterdir()
    assert (cli("replay", file, "--check")[0], run.left_behind()) == (0, [])


def test_ctrl_c_in_the_middle_of_a_move_keeps_a_sound_replay(cli, tmp_path, monkeypatch):
    apply = Match.apply

    def interrupted(match, *given):
        if match.games[0].pieces == 3:  # the key has been recorded, but not yet played
            signal.raise_signal(signal.SIGINT)
        apply(match, *given)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Match, "apply", interrupted)
        cli("bot", "blocks", "--level", 3, "--pieces", 50, "--save", tmp_path / "kept")
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler
    (file,) = (tmp_path / "kept").iterdir()
    status, out, _ = cli("replay", file, "--check")
    assert status == 0 and "Unfinished" in out


@pytest.mark.parametrize(
    "arguments, place",
    [
        ("bot blocks --level 12", "--level"),
        ("bot blocks --games 0", "--games"),
        ("bot blocks --pieces x", "--pieces"),
        ("bot blocks --save /dev/null/x", "/dev/null/x"),
        ("bot blocks --tbp --games 2", "--games"),
        ("bot chains --tbp", "--tbp"),
        ("bot chains --mode puzzle", "--mode"),
        ("bot chains --vs local", "--vs"),
        ("play blocks --vs bot:0", "--vs"),
        ("play blocks --vs bot:", "--vs"),
        ("play blocks --vs tbp:", "--vs"),
        ("play blocks --vs bot:1,2 --vs bot:3,4", "--vs"),
        ("play blocks --vs local --vs bot", "--vs"),
        ("play blocks --vs local --bot 3", "--bot"),
    ],
)
def test_bad_arguments_name_their_place(cli, arguments, place):
    status, out, err = cli(*arguments.split())
    assert (status, out) == (2, "") and err.startswith(f"chagok: {place}: ")


@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_a_bot_from_the_api_gets_the_move_that_it_chose(game):
    promised = []

    def lowest(turn):
        assert not promised or turn.get("board", turn.get("field")) == promised[-1]
        move = min(turn["moves"], key=lambda move: len(move["after"]))
        promised.append(move["after"])
        return move

    result = api.play(game, lowest, seed=2, pieces=20)
    assert result["pieces"] == len(promised) == 20
    assert api.check_replay(result["replay"])["players"][0]["score"] == result["score"]
    assert api.play(game, lambda turn: turn["moves"][0], against=3)["won"] is False


def test_the_api_refuses_a_move_that_was_not_offered():
    with pytest.raises(ValueError, match="must return one of"):
        api.play("chains", lambda turn: {"x": 9})
    with pytest.raises(ValueError, match="must be a function"):
        api.play("blocks", None)
    with pytest.raises(ValueError, match="against"):
        api.play("blocks", print, against=11)
