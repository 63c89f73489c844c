import csv
import io
import json
import os
import shutil
import subprocess
import sys

import pytest

from chagok.core.spreadsheet import never_a_formula
from chagok.storage.scores import ScoreDatabase

from helpers import SAMPLES
from helpers.fuzz import is_harmless
from helpers.history import end_game, fill_history, sprint
from helpers.releases import first_release


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_with_no_games_each_form_is_empty_and_nothing_is_written(cli, home):
    assert cli("stats") == (0, "Your progress starts with your first game.\n", "")
    found = json.loads(cli("stats", "--json")[1])
    assert [found[key] for key in ("games", "attempts", "seconds", "streak")] == [0, 0, 0, 0]
    assert rows_of(cli("stats", "--csv")[1]) == []
    assert not home.exists()


def test_a_restart_and_a_finished_game_in_each_form(cli, desk):
    end_game(desk.play().stack(3).press("r").wait(0.1).stack(2))
    found, rows = json.loads(cli("stats", "--json")[1]), rows_of(cli("stats", "--csv")[1])
    assert (found["games"], found["attempts"], found["pieces"]) == (1, 2, 5)
    assert sorted((row["finished"], row["pieces"], row["finesse_judged"]) for row in rows) == [
        ("0", "3", ""),
        ("1", "2", "2"),
    ]
    assert sum(float(row["seconds"]) for row in rows) == pytest.approx(found["seconds"], abs=0.01)
    assert [(day["day"], day["attempts"]) for day in found["days"]] == [(desk.today, 2)]
    assert "Attempts 2" in " ".join(cli("stats")[1].split())


def test_the_streak_the_bests_and_the_bots(cli, desk):
    fill_history(desk, days=7)
    found = json.loads(cli("stats", "--json")[1])
    assert (found["streak"], found["dailies_done"]) == (5, ["blocks"])
    assert found["beaten"]["chains"] == [1, 2]
    assert {best["mode"] for best in found["bests"]} == {"sprint", "marathon", "endless"}
    assert "5 days" in cli("stats")[1]


def test_json_and_csv_are_not_given_together(cli):
    assert cli("stats", "--json", "--csv") == (2, "", "chagok: --csv: cannot be used with --json\n")


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(1)", " =1", "\t=1", '"=1', "a;=1", "＝1"]
)
def test_a_formula_is_made_into_text(text):
    for cell in never_a_formula(text).split(";"):
        assert not cell.lstrip(' \t"').startswith(tuple("=+-@＝"))


def test_the_name_of_a_rule_set_can_do_no_harm(cli, desk):
    score = sprint("2026-12-25T09:00:00", 60)._replace(label="=A1\x1b[2J\r\n\u202e, 차곡")
    ScoreDatabase(desk.folders.scores_file).add(score)
    for flags in (), ("--json",), ("--csv",):
        status, output, _ = cli("stats", *flags)
        assert status == 0 and "=A1" in output and all(map(is_harmless, output.split("\n")))
    (row,) = rows_of(output)
    assert row["rules"].startswith("'=A1") and row["rules"].endswith(", 차곡")


def test_scores_gives_all_that_the_first_release_gave(cli, home, tmp_path, monkeypatch):
    monkeypatch.setattr("chagok.cli.scores.PRINTED_AT_ONCE", 4)
    home.mkdir()
    shutil.copy(SAMPLES / "scores-v1.sqlite3", home / "scores.sqlite3")
    database = ScoreDatabase(str(home / "scores.sqlite3"))
    for number, seconds in enumerate([70, 20, 70]):
        database.add(sprint("2026-12-26T09:00:00", seconds, number=number))
    assert cli("stats")[0] == 0
    then = subprocess.check_output(
        [sys.executable, "-m", "chagok", "scores", "--json"],
        env=os.environ | {"PYTHONPATH": first_release(tmp_path / "first")},
    )
    output = cli("scores", "--json")[1]
    assert output == json.dumps(json.loads(output), indent=2) + "\n"
    for old, new in zip(json.loads(then), json.loads(output), strict=True):
        assert "chosen_seed" not in old and old == {key: new[key] for key in old}
