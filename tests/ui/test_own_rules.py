"""Rule files with their own pieces, groups and modes, as a player meets them."""

import re
import shutil
from pathlib import Path

import pytest

from chagok import api
from chagok.bots.engine.support import suits
from chagok.core.game import End
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.match.games import RULE_SETS, read_rules, write_rules
from chagok.match.match import Match
from chagok.match.positions import exports, read_position_pages
from chagok.match.ranking import rules_key
from chagok.match.rule_files import read_rule_file
from chagok.match.setup import Seat, solo_setup
from chagok.modes.catalogue import modes_for
from chagok.net.messages import Hello
from chagok.storage.rule_file import load_rules
from chagok.ui import online_routes, routes
from chagok.ui.files import show_file

from helpers import ROOT, SAMPLES
from helpers.desk import Desk, solo
from helpers.online_desk import OnlineDesk
from helpers.simulated import SITE

EXAMPLES = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/own-rules.md").read_text("utf-8"), re.S)
CORNERS, EIGHTH, THREES = EXAMPLES
PENTO = RULE_SETS["pento"]


def with_files(desk, **texts):
    folder = Path(desk.folders.rules)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.toml").write_text(text, "utf-8")
    return desk


def own_setup(rules):
    return solo_setup(modes_for(rules)["own"], Seat(rules, 1, 1))


@pytest.mark.parametrize("text", [CORNERS, THREES], ids=["corners", "threes"])
@pytest.mark.slow
def test_a_bot_reaches_the_goal_of_the_manual_s_example(tmp_path, text):
    desk = with_files(Desk(tmp_path), mine=text)
    desk.play(own_setup(load_rules(f"{desk.folders.rules}/mine.toml")).with_bots([8]))
    game = desk.game
    while not game.end and game.pieces < 80:
        desk.wait(1)
    assert game.end is End.GOAL


def test_a_file_is_chosen_in_the_menu_played_ranked_and_replayed_without_it(tmp_path):
    easy = '[pieces.own]\nD = "##"\n[mode]\ngoal = "lines"\nboard = "XXXX..XXXX"'
    desk = with_files(Desk(tmp_path), easy=easy, bad='[pieces.own]\nX = "#"', eighth=EIGHTH)
    desk.open().pick("Chains").press("o")
    assert "errors: 1" in desk.text
    assert "bad.toml: pieces.own.X: a piece's name" in desk.pick("Your own rules").text
    assert "Lines to clear: 1." in desk.pick("easy").text
    assert len(desk.app.screens) == 2

    desk = Desk(tmp_path).open().pick("Blocks")  # the choice is remembered
    assert "> Own mode" in desk.text
    desk.press("enter").wait(2.5).press("space").wait(2)
    assert "Own mode (easy)" in desk.text
    ((score,),) = desk.store.tables(5)
    assert (score.label, score.mode.ranked_by_time, score.merit) == ("easy", True, -score.ticks)
    shutil.rmtree(desk.folders.rules)
    assert api.check_replay(Path(desk.folders.replays, score.replay).read_bytes())["end"] == "goal"
    assert "> Marathon" in Desk(tmp_path).open().pick("Blocks").text


def test_an_opened_file_is_kept_once_and_writes_over_nothing(tmp_path):
    desk = with_files(Desk(tmp_path), mine=THREES).open()
    for _ in range(2):
        show_file(desk.app, "mine.toml", CORNERS.encode())
        assert "> mine-2" in desk.settle().text
    show_file(desk.app, "bad.toml", b"[well]\nwidth = 1")
    assert "bad.toml: well.width" in desk.settle().text
    assert [file.rules.name for file in desk.store.rule_files()] == ["Corners", "Threes"]
    desk.press("delete").pick("Delete it")
    assert [file.name for file in desk.store.rule_files()] == ["mine.toml"]


@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_time_runs_out_short_of_the_goal(tmp_path, game):
    mode = {"goal": "pieces", "amount": 50, "seconds": 3, "garbage": 2, "wave_seconds": 2}
    desk = Desk(tmp_path).open().play(own_setup(read_rules({"game": game, "mode": mode})))
    played = desk.game
    assert len(played.position().rows) == 2
    desk.wait(7)
    assert (played.end, played.elapsed, played.incoming) == (End.TIME_UP, 180, 1)
    assert "0/50" in repr(desk.app.scene())
    assert desk.store.tables(5) == []


def test_the_editor_paints_with_any_letter_and_the_solver_says_why_not(tmp_path):
    desk = Desk(tmp_path).open().play(solo("practice", "pento"))
    game = desk.game
    desk.top.command("solve")
    assert "only the usual seven" in desk.text
    desk.top.command("edit")
    desk.press("f c u w , enter")
    assert game.board.rows == ("FCU.........",)
    assert "only the usual seven" in desk.open(routes.Export(PENTO, game.position())).text


def test_a_position_travels_as_text_but_not_as_a_link():
    rules = load_rules(str(SAMPLES / "rules-v2-blocks.toml"))
    position = Position(("1G.FX....",), "G1", hold="F")
    (text,) = exports(position, rules).values()
    assert read_position_pages(text, rules)[0].position == position
    with pytest.raises(Problem, match="a fumen can hold only the usual seven"):
        read_position_pages("v115@vhAAgH", rules)
    threes = load_rules(str(SAMPLES / "rules-v2-chains.toml"))
    assert list(exports(Position(("RG....",)), threes)) == ["text"]
    assert not suits(threes)
    assert not suits(PENTO.resized(10, 20))


def test_a_host_steps_past_rules_that_no_room_can_have(tmp_path):
    desk = with_files(OnlineDesk(tmp_path), a="[well]\nwidth = 30", b=CORNERS)
    desk.open()
    desk.enter(opponents=()).pick("Room options").choose("Rules").press("left").wait(0.5)
    guest = desk.world.join("Guest")
    assert "a room's well is at most 20 wide" in desk.press("left").wait(0.5).text
    assert guest.client.room.arranged.own.name == "Corners"
    desk.press("left").wait(0.5).press("enter")
    assert guest.client.room.arranged.own == RULE_SETS["trio"]
    assert "Blocks (Trio)" in desk.text


def bring_corners(desk):
    rules = read_rule_file("corners.toml", CORNERS.encode(), "blocks")
    hello = Hello("join", "ROOM", make=True)
    desk.open().open(online_routes.Room(SITE, hello, own_rules=rules)).wait(0.5)
    return rules


def test_a_room_that_is_opened_with_a_file_plays_by_it(tmp_path):
    desk = OnlineDesk(tmp_path)
    rules = bring_corners(desk)
    guest = desk.world.join("Guest", rules="tsu")
    desk.wait(0.5)
    assert guest.client.room.arranged.own == rules and not desk.app.problem
    assert desk.top.way_back().own_rules == rules


def test_a_guest_with_a_file_is_told_that_the_host_chooses(tmp_path):
    desk = OnlineDesk(tmp_path)
    host = desk.world.join("Host")
    bring_corners(desk)
    assert "only its host can choose" in " ".join(desk.text.split())
    assert len(host.client.room.faces) == 2 and not host.client.room.arranged.own


@pytest.mark.parametrize(
    ("text", "words", "said"),
    [
        (CORNERS, "", "add --room CODE"),
        (CORNERS, "--room R --watch", "a bot or a spectator cannot"),
        (CORNERS, "--room R --bot 3", "a bot or a spectator cannot"),
        (CORNERS, "--room R --game chains", "these rules are for blocks"),
        (CORNERS, "--ranked", "use one of league, tsu"),
        ("[well]\nwidth = 30", "--room R", "mine.toml: a room's well is at most 20 wide"),
    ],
    ids=["no room", "watching", "bot", "other game", "ranked", "too wide"],
)
def test_join_refuses_a_file_that_cannot_apply(cli, tmp_path, text, words, said):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    status, _, error = cli("join", "127.0.0.1", "--rules", path, *words.split())
    assert status == 2 and said in error


def test_the_usual_games_are_written_as_before_and_colours_move_no_score():
    for rules in RULE_SETS["modern"], RULE_SETS["tsu"]:
        table = write_rules(rules)
        assert (table["version"], rules_key(rules, 2)) == (1, "{}")
        assert not re.search("'(own|mode|group)'", str(table))
    red, blue, longer = (
        read_rules({"pieces": {"own": {"A": {"shape": shape, "colour": colour}}}})
        for shape, colour in (("#", "red"), ("#", "blue"), ("##", "red"))
    )
    assert rules_key(red, 2) == rules_key(blue, 2) != rules_key(longer, 2)
    assert Match(solo(rules=red)).checksum() == Match(solo(rules=blue)).checksum()


@pytest.mark.slow
def test_level_10_survives_200_pieces_of_pento(cli):
    status, out, _ = cli(
        "bot", "blocks", "--rules", "pento", "--level", 10, "--pieces", 200, "--seed", 1, "--json"
    )
    assert status == 0
    assert '"topped_out": false' in out
    assert '"pieces": 200' in out
