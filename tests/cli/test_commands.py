import json
import subprocess

import pytest

from chagok.cli.main import COMMANDS

from helpers import SAMPLES
from helpers.terminal import CHAGOK

REPLAY = SAMPLES / "replays" / "v1-modern.chagok"


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_has_an_example(cli, capsys, command):
    with pytest.raises(SystemExit) as caught:
        cli(*command.split(), "--help")
    assert caught.value.code == 0
    assert f"example:\n  chagok {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dance", "dance: unknown command; use one of play,"),
        ("replay", "required"),
        ("--lang ko play blocks --width 1", "4부터 40까지"),
        ("play golf", '"golf" is not allowed; use one of blocks'),
        ("play blocks --mode fast", '--mode: "fast" is not allowed; use one of marathon,'),
        ("play blocks --width 41", '--width: "41" is not allowed; use a whole number from 4 to 40'),
        ("play blocks --height 3", "from 4 to 60"),
        ("play blocks --level 0", "from 1 to 20"),
        ("play blocks --rules retro --level 30", "from 0 to 29"),
        ("play blocks --seed -1", "--seed"),
        ("play blocks --rules nes", "nes: not a rule set or a file; the rule sets are modern,"),
        ("play blocks --theme neon", "--theme"),
        ("play blocks --rules . ", ".: cannot be read"),
        ("play blocks --lang ko --width 1", "4부터 40까지"),
        ("play chains --rules modern", "these rules are for blocks, not chains"),
        ("play chains --mode sprint", "use one of endless, attack, survival, zen, puzzle"),
        ("play chains --colours 6", "from 3 to 5"),
        ("play blocks --colours 3", "this is for Chains"),
        ("play chains --mode puzzle --level 99", "--level"),
        ("play chains --mode puzzle --width 8", "--width: a puzzle has its own"),
        ("play blocks --vs-game chains", "--vs-game: this is for a match"),
        ("play blocks --vs local --mode sprint", "--mode: this is for a game played alone"),
        ("play blocks --vs local --handicap 50", "two percentages"),
        ("play blocks --vs local --first-to 0", "from 1 to 99"),
        ("analyze chains RRRR../RRX...", "field: row 2 has the letter X"),
        ("analyze chains RRRR../RR", "field: row 2 is 2 cells wide; it must be 6"),
        ("config check nowhere.toml", "nowhere.toml: no such file"),
        ("replay nowhere --check", "nowhere: no such file"),
        ("analyze blocks XX", "row 1 is 2 cells wide; it must be 10"),
    ],
)
def test_bad_arguments_get_one_line(cli, line, message):
    status, output, error = cli(*line.split())
    assert (status, output, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_replay_as_json(cli):
    status, output, _ = cli("replay", REPLAY, "--check", "--json")
    result = json.loads(output)
    assert (status, result["game"], result["rules"], result["end"]) == (
        0,
        "blocks",
        "modern",
        "goal",
    )
    assert result["players"][0].keys() >= {"score", "pieces", "lines"}
    assert "You reached the goal." in cli("replay", REPLAY, "--check")[1]


def test_a_cut_replay_fails_the_check_but_gives_what_it_can(cli, tmp_path):
    (cut := tmp_path / "cut").write_bytes(REPLAY.read_bytes()[:-5])
    status, _, error = cli("replay", cut, "--check", "--json")
    assert (status, f"{cut}: cut short after" in error) == (2, True)
    result = json.loads(cli("replay", cut, "--json")[1])
    assert (result["end"], result["ticks"] > 0, result["fault"][:9]) == (None, True, "cut short")


def test_no_scores_yet_creates_nothing(cli, home):
    assert (cli("scores", "--json")[:2], home.exists()) == ((0, "[]\n"), False)


def test_the_doctor_reports_bad_settings_without_a_terminal(cli, home):
    home.mkdir()
    (home / "config.toml").write_text("theme = 1")
    assert "theme: 1 is not allowed" in cli("doctor")[1]


def test_a_closed_pipe_is_no_traceback():
    process = subprocess.Popen([*CHAGOK, "rules"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 1)
    process.stderr.close()


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_can_be_shown_in_korean(cli, capsys, monkeypatch, command):
    monkeypatch.setenv("LANG", "ko_KR.UTF-8")
    with pytest.raises(SystemExit):
        cli(*command.split(), "--help")
    assert "도움말" in capsys.readouterr().out
