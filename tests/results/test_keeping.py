"""A real server stores each match once, whatever happens to it or to its database."""

import json
import shutil

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.core.problem import Problem
from chagok.net.finished import replayed
from chagok.server.results.outbox import Outbox

from helpers import SAMPLES
from helpers.postgresql import Line
from helpers.results import rows_of
from helpers.server import eventually


def test_a_match_is_stored_with_the_players_own_replay(serve, crowd, database, tmp_path):
    server = serve("--database", database, "--data", tmp_path)
    loser, winner = (crowd.join(server, name=name) for name in ("Mina", "Jo"))
    crowd.start(loser, winner)
    crowd.finish(loser, winner)
    kept = crowd.until(lambda: winner.live.on_server)
    (match,), (replay,) = rows_of(database, "matches"), rows_of(database, "replays")
    assert (match.id, match.kind, replay.data) == (kept.id, "room", winner.live.replay.data())
    seats = rows_of(database, "seats")
    assert [(row.name, row.won, row.ladder) for row in seats] == [
        ("Mina", 0, None),
        ("Jo", 1, None),
    ]
    assert json.loads(seats[1].figures) == winner.live.replay.match.totals(1)
    eventually(lambda: not Outbox(tmp_path).names())


def test_a_kill_just_after_the_verdict_loses_nothing(serve, crowd, database, tmp_path):
    arguments = "--database", database, "--data", tmp_path
    server = serve(*arguments)
    loser, winner = crowd.duel(server, server)
    loser.press(ButtonInput(Button.RETIRE))
    crowd.until(lambda: winner.live.match.end)
    server.close()
    (name,) = Outbox(tmp_path).names()
    shutil.copy(tmp_path / "outbox" / name, tmp_path / "outbox" / f"0-again{name}")
    serve(*arguments)
    eventually(lambda: not Outbox(tmp_path).names())
    crowd.until(lambda: winner.live.finished)
    assert [row.data for row in rows_of(database, "replays")] == [winner.live.replay.data()]


def test_a_match_waits_for_a_database_that_is_away(serve, crowd, postgresql, tmp_path):
    name, line = postgresql.new_database(), Line(postgresql.port)
    server = serve("--database", postgresql.url(name, line.port), "--data", tmp_path)
    loser, winner = crowd.duel(server, server)
    line.cut()
    crowd.finish(loser, winner)
    crowd.until(lambda: "the database is down" in server.log)
    assert not winner.live.on_server and len(Outbox(tmp_path).names()) == 1
    line.is_cut = False
    crowd.until(lambda: winner.live.on_server)
    assert len(rows_of(postgresql.url(name), "matches")) == 1
    line.close()


def test_a_damaged_file_is_left_alone_and_holds_nothing_up(serve, tmp_path):
    outbox = tmp_path / "outbox"
    outbox.mkdir()
    (outbox / "0-damaged.json").write_text('{"version": 1, "id"')
    shutil.copy(SAMPLES / "outbox-v1.json", outbox / "1-sample.json")
    server = serve("--data", tmp_path)
    eventually(lambda: Outbox(tmp_path).names() == ["0-damaged.json"])
    assert "0-damaged.json is left in the outbox" in server.log
    assert len(rows_of(f"sqlite:///{tmp_path / 'server.sqlite3'}", "replays")) == 1


@pytest.mark.slow
def test_a_file_that_is_cut_or_changed_gives_a_problem_or_a_match(tmp_path):
    whole, outbox = (SAMPLES / "outbox-v1.json").read_bytes(), Outbox(tmp_path)
    path = tmp_path / "outbox" / "a.json"
    path.parent.mkdir()
    path.write_bytes(whole)
    assert replayed(outbox.read("a.json").match.messages).figures[0]["pieces"] > 0
    changes = [whole[:size] for size in range(0, len(whole), 97)]
    changes += [b"[]", b"null", whole.replace(b'"version": 1', b'"version": 2')]
    changes += [whole.replace(key, b'"x"') for key in (b'"seats"', b'"won"', b'"id"')]
    for data in changes:
        path.write_bytes(data)
        with pytest.raises(Problem):
            outbox.read("a.json")
