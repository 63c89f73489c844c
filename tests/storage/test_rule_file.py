import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.match.games import RULE_SETS, read_rules, rule_sets_in, rules_label, write_rules
from chagok.match.match import Match
from chagok.match.setup import Seat, solo_setup
from chagok.modes.catalogue import modes_for
from chagok.storage.rule_file import load_rules
from chagok.ui import routes

from helpers import SAMPLES
from helpers.desk import Desk, solo
from helpers.fuzz import is_harmless, mutated
from helpers.games import play_seat


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_printed_rule_set_reads_back_the_same(cli, tmp_path, name):
    (tmp_path / "r.toml").write_text(cli("rules", name.upper())[1])
    assert load_rules(str(tmp_path / "r.toml")) == RULE_SETS[name]
    assert name in cli("rules")[1]


@pytest.mark.parametrize("name", ["modern", "tsu"])
def test_in_korean_every_comment_is_korean_and_the_rules_are_the_same(
    cli, tmp_path, monkeypatch, name
):
    english = cli("rules", name)[1]
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    korean = cli("rules", name)[1]
    for before, after in zip(english.splitlines(), korean.splitlines(), strict=True):
        assert not after.isascii() if before.startswith("#") else after == before
    (tmp_path / "r.toml").write_text(korean, "utf-8")
    assert load_rules(str(tmp_path / "r.toml")) == RULE_SETS[name]


def test_the_first_version_still_reads():
    assert load_rules(str(SAMPLES / "rules-v1-retro.toml")) == rule_sets_in(1)["retro"]
    assert load_rules(str(SAMPLES / "rules-v1-simple.toml")) == RULE_SETS["simple"]


@pytest.mark.parametrize("text", ["[pairs]\ncolours = 5", "[Pace]\nversus-gravity = 9"])
def test_a_file_s_keys_tell_its_game(tmp_path, text):
    (tmp_path / "r.toml").write_text(text)
    assert load_rules(str(tmp_path / "r.toml")).game == "chains"


def test_one_shape_can_be_changed_alone():
    usual = RULE_SETS["modern"].pieces.shapes
    changed = read_rules({"pieces": {"shapes": {"o": ["#./##/#."]}}}).pieces.shapes
    assert changed == (usual[0], ("#./##/#.",), *usual[2:])


def test_an_edit_changes_the_game_and_its_label(cli, tmp_path):
    (tmp_path / "r.toml").write_text(
        cli("rules", "modern")[1].replace("hard_drop = 2", "hard_drop = 9")
    )
    rules = load_rules(str(tmp_path / "r.toml"))
    assert play_seat(Match(solo(rules=rules)), "drop").games[0].score == 9 * 19
    assert rules_label(rules.resized(6, 20)) == "modern* 6x20"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[well]\nwidth = 3", "well.width: 3 is not allowed; use a whole number from 4 to 40"),
        ("[pace]\ngravity = []", "pace.gravity: [...] (0) is not allowed; use a list of 1-100"),
        ("[pieces]\ncolumn = 8", "pieces.column: the I would appear outside a well 10 wide"),
        ('[pieces.shapes]\nQ = ["####"]', "pieces.shapes.Q: unknown key"),
        ('name = "\\u001b[2J"', 'name: "?[2J" is not allowed; use printable text'),
        ('[pieces.own]\nA = "#########"', 'pieces.own.A: "#########" is not allowed; use 1 to 8'),
        ('[pieces.own]\nA = "#"\na = "#"', "pieces.own.A: given twice"),
        ('[pieces.own]\nA = {shape = "#", colour = 5}', "pieces.own.A.colour: 5 is not allowed"),
        ('[well]\nwidth = 4\n[pieces.own]\nA = "#####"', "pieces.own.A: wider than a well 4 wide"),
        ('[mode]\ngoal = "chain"', 'mode.goal: "chain" is not allowed; use one of none, lines'),
        ('[mode]\ngoal = "garbage"', "mode.goal: there is no garbage to clear"),
        ('[mode]\nboard = "XX."', "mode.board: row 1 is 3 cells wide; it must be 10"),
        (
            "[mode]\ngarbage = 20",
            "mode.garbage: 20 is not allowed; use a whole number from 0 to 19",
        ),
        ("# nothing but this", "empty"),
        ('game\xa0= "golf"', 'game: "golf" is not allowed; use one of blocks, chains'),
    ],
)
def test_a_bad_file_names_the_key_and_what_is_allowed(cli, tmp_path, text, message):
    (file := tmp_path / "r.toml").write_text(text, "utf-8")
    status, _, error = cli("play", "blocks", "--rules", file)
    assert status == 2
    assert error.startswith(f"chagok: {file}: {message}")


@pytest.mark.slow
@settings(max_examples=250)
@given(st.sampled_from(list(RULE_SETS.values())).map(write_rules).flatmap(mutated))
def test_fuzz_whatever_is_accepted_plays_and_draws(tmp_path, table):
    try:
        rules = read_rules(table)
    except Problem as problem:
        assert is_harmless(str(problem))
        return
    desk = Desk(tmp_path, size=(120, 70))
    desk.app.open(routes.Play(solo("zen", rules)))
    play_seat(desk.top.recording, "cw left +right 40 half hold +down 90 drop ccw drop 70")
    assert desk.painted()


@pytest.mark.parametrize("game", ["blocks", "chains"])
@settings(max_examples=40)
@given(data=st.data())
def test_fuzz_own_pieces_and_modes(tmp_path, game, data):
    sample = tomllib.loads((SAMPLES / f"rules-v2-{game}.toml").read_text())
    try:
        rules = read_rules(data.draw(mutated(sample)))
    except Problem as problem:
        assert is_harmless(str(problem))
        return
    assert read_rules(write_rules(rules)) == rules
    desk, mode = Desk(tmp_path), next(iter(modes_for(rules).values()))
    desk.app.open(routes.Play(solo_setup(mode, Seat(rules, 1, 1))))
    play_seat(desk.top.recording, "120 cw left hold drop 90 ccw drop 600")
    assert desk.painted()
