import json
import shutil
import sqlite3
import threading

import pytest

from chagok.blocks.rulesets import MODERN
from chagok.match.games import RULE_SETS, rule_sets_in
from chagok.match.match import Match
from chagok.match.ranking import score_of, table_of
from chagok.storage.scores import ScoreDatabase

from helpers import SAMPLES
from helpers.desk import Desk, solo
from helpers.games import play_seat


def a_score(replay, merit):
    return score_of(play_seat(Match(solo()), "drop retire"))._replace(replay=replay, merit=merit)


def test_every_difference_makes_another_ladder_but_a_name_does_not():
    generous = MODERN._replace(scoring=MODERN.scoring._replace(combo=99))
    apart = [solo(), solo("ultra"), solo(level=2), solo(rules="league")]
    apart += [solo(rules=MODERN.resized(4, 20)), solo(rules=generous)]
    assert len(set(map(table_of, apart))) == len(apart)
    assert table_of(solo(rules=MODERN._replace(name="mine", theme="retro"))) == table_of(solo())


def test_corrected_rules_keep_the_tables_of_the_first_release(home):
    home.mkdir()
    path = shutil.copy(SAMPLES / "scores-v1.sqlite3", home)
    old = [top[0] for top in ScoreDatabase(str(path)).tables()]
    assert {"league", "retro"} <= {score.label for score in old}
    for score in old:
        assert table_of(solo(score.mode, score.label, level=score.table.level)) == score.table


@pytest.mark.parametrize("name", rule_sets_in(1))
def test_a_resized_set_has_one_table_in_every_revision(name):
    then = solo("endless", rule_sets_in(1)[name].resized(12, 16))._replace(revision=1)
    now = solo("endless", RULE_SETS[name].resized(12, 16))
    assert then.renewed() == now
    assert table_of(then) == table_of(now) != table_of(solo("endless", name))


def test_an_unfinished_race_is_not_ranked():
    assert score_of(play_seat(Match(solo("sprint")), "drop " * 30)) is None


def test_ranks_and_ties(home):
    table = ScoreDatabase(str(home / "s"))
    standings = [table.add(a_score(str(n), merit)) for n, merit in enumerate([5, 9, 9, 1])]
    assert [(s.rank, s.games, s.best and s.best.replay) for s in standings] == [
        (1, 1, None),
        (1, 2, "0"),
        (2, 3, "1"),
        (4, 4, "1"),
    ]


def test_games_finishing_at_once_lose_nothing(home):
    def finish(player):
        for n in range(10):
            ScoreDatabase(str(home / "s")).add(a_score(f"{player}-{n}", n))

    threads = [threading.Thread(target=finish, args=(player,)) for player in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(ScoreDatabase(str(home / "s")).tables()[0]) == 40


def test_the_first_version_still_reads_and_keeps_its_ladders(home, cli):
    home.mkdir()
    shutil.copy(SAMPLES / "scores-v1.sqlite3", home / "scores.sqlite3")
    listed = json.loads(cli("scores", "--json")[1])
    assert {(entry["rules"], entry["mode"]) for entry in listed} >= {
        ("modern", "sprint"),
        ("retro", "marathon"),
    }
    table = ScoreDatabase(str(home / "scores.sqlite3"))
    assert len(table.best(table_of(solo("sprint"))).splits) == 40
    for name in "league", "console", "pocket", "stages", "desktop", "retro":
        assert table.best(table_of(solo(rules=name))).label == name
    assert "Blocks Sprint, level 1" in cli("scores")[1]


@pytest.mark.parametrize("kind", ["garbled", "newer"])
def test_an_unreadable_table_is_left_alone_and_the_score_waits(home, cli, kind):
    home.mkdir()
    file = home / "scores.sqlite3"
    if kind == "garbled":
        file.write_text("not a database, whatever its name says")
    else:
        db = sqlite3.connect(file)
        db.execute("PRAGMA user_version = 2")
        db.close()
    before = file.read_bytes()
    assert {"garbled": "not being kept", "newer": "newer Chagok"}[kind] in Desk(
        home
    ).play().top_out().text
    status, _, error = cli("scores")
    assert (status, str(file) in error, file.read_bytes()) == (2, True, before)
    file.unlink()
    assert len(json.loads(cli("scores", "--json")[1])) == 1
