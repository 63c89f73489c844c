"""Backing up and restoring, with `chagok admin`."""

import gzip
import json
import os
import shutil
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import select

from chagok.core.problem import Problem
from chagok.net.limits import Limits
from chagok.server.accounts.queries import claim, player_with
from chagok.server.admin import backup, backup_file
from chagok.server.database import engine
from chagok.server.database.tables import metadata, players

from helpers import SAMPLES
from helpers.club import NAMES, caller_for, fill_club, store_duel
from helpers.fuzz import mutated
from helpers.results import opened, rows_of

SAMPLE = SAMPLES / "backup-v1.backup"


def contents(url):
    """Every row of every table, but for the marks and the counts of nobody."""
    with opened(url) as made, made.connect() as db:
        found = {name: set(db.execute(select(table))) for name, table in metadata.tables.items()}
    found["server_values"] = {row for row in found["server_values"] if "mark" not in row.name}
    found["rating_counts"] = {row for row in found["rating_counts"] if row.players}
    return found


@pytest.fixture
def admin(cli):
    return lambda url, *words: cli("admin", "--database", url, *words)


@pytest.mark.slow
def test_every_table_goes_to_the_other_kind_of_database_and_back(database, admin, tmp_path):
    first, last = (f"sqlite:///{tmp_path / name}/db" for name in ("first", "last"))
    file = tmp_path / "club.backup"
    fill_club(first)
    for words in (
        ("ban", "jo"),
        ("remove-score", "007", "Sprint"),
        ("invite",),
        ("invite-only", "on"),
        ("delete", "Newcomer"),
    ):
        assert admin(first, *words)[0] == 0
    before = contents(first)
    assert [name for name, rows in before.items() if not rows] == ["device_codes"]

    for source, target in (first, database), (database, last):
        assert admin(source, "backup", file)[0] == admin(target, "restore", file)[0] == 0
        assert contents(target) == before
    assert sys.platform == "win32" or os.stat(file).st_mode & 0o077 == 0
    for url in database, last:
        assert admin(url, "invite-only", "off")[0] == admin(url, "invite")[0] == 0
        with opened(url) as made, engine.writing(made) as db:
            claim(db, caller_for("new"), "New", Limits())
            store_duel(db, "NEW", 1, 2, 0, ladder="blocks")
            assert player_with(db, caller_for("new").device).id == len(NAMES) + 1


def test_a_backup_is_of_one_moment(database, tmp_path, monkeypatch):
    fill_club(database)
    before, packed = contents(database), backup_file.packed

    def packed_while_a_match_is_stored(*arguments):
        for number, piece in enumerate(packed(*arguments)):
            if number == 3:
                with engine.writing(made) as db:
                    store_duel(db, "MEANWHILE", 1, 2, 0, ladder="blocks")
            yield piece

    monkeypatch.setattr(backup_file, "packed", packed_while_a_match_is_stored)
    with opened(database) as made:
        backup.back_up(made, str(tmp_path / "file"))
        assert contents(database) != before
        backup.restore(made, str(tmp_path / "file"), replace=True)
    assert contents(database) == before


def rewritten(change):
    return gzip.compress(change(gzip.decompress(SAMPLE.read_bytes())))


def test_a_bad_file_changes_nothing_and_data_is_replaced_only_on_request(database, admin, tmp_path):
    assert admin(database, "restore", SAMPLE)[0] == admin(database, "rename", "Jo", "Joan")[0] == 0
    before, whole, file = contents(database), SAMPLE.read_bytes(), tmp_path / "file"
    status, _, err = admin(database, "restore", SAMPLE)
    assert status == 2 and "add --replace" in err
    for words, data in [
        ("not a backup", b""),
        ("not a backup", (SAMPLES / "server-v1.sqlite3").read_bytes()),
        ("cut short", whole[:-30]),
        ("cut short", rewritten(lambda text: text[: text.index(b'{"end"')])),
        ("damaged", whole[:-6] + bytes([whole[-6] ^ 1]) + whole[-5:]),
        ("newer Chagok", rewritten(lambda text: text.replace(b'backup":1', b'backup":2'))),
        ("newer Chagok", rewritten(lambda text: text.replace(b'"schema":', b'"schema":9'))),
        ("players.name: 5 does not", rewritten(lambda text: text.replace(b'"Mina"', b"5"))),
        ("damaged", rewritten(lambda text: text.replace(b'[1,"Mina"', b'[99,"Mina"'))),
    ]:
        file.write_bytes(data)
        status, out, err = admin(database, "restore", file, "--replace")
        assert (status, out) == (2, "") and words in err and str(file) in err
    assert contents(database) == before
    assert admin(database, "restore", SAMPLE, "--replace")[0] == 0
    assert [row.name for row in rows_of(database, "players")][:2] == ["Mina", "Jo"]


def test_a_backup_of_older_tables_is_brought_up_to_date(database, admin, tmp_path):
    old, file = shutil.copy(SAMPLES / "server-v1.sqlite3", tmp_path), tmp_path / "old.backup"
    assert admin(f"sqlite:///{old}", "backup", file)[0] == 0
    assert backup_file.schema_of(str(file)) == 1
    assert admin(database, "restore", file)[0] == 0
    assert contents(database) == contents(f"sqlite:///{old}") and rows_of(database, "players")


def test_a_database_of_version_4_still_opens_with_all_that_it_held(admin, tmp_path):
    sample = f"sqlite:///{shutil.copy(SAMPLES / 'server-v4.sqlite3', tmp_path)}"
    restored = f"sqlite:///{tmp_path / 'restored'}/db"
    assert admin(restored, "restore", SAMPLE)[0] == 0  # the two samples are of one server
    assert contents(sample) == contents(restored) and rows_of(sample, "ratings")


def test_a_backup_overwrites_only_a_backup_and_needs_a_database(cli, tmp_path):
    def admin(*words):
        return cli("admin", "--data", tmp_path / "data", *words)

    file = tmp_path / "file"
    status, _, err = admin("backup", file)
    assert status == 2 and "no server has used this" in err and not (tmp_path / "data").exists()
    assert admin("restore", SAMPLE)[0] == admin("backup", file)[0] == admin("backup", file)[0] == 0
    file.write_text("notes")
    for path in file, tmp_path, tmp_path / "data/server.sqlite3":
        assert "left alone" in admin("backup", path)[2]
    assert file.read_text() == "notes" and admin("backup", tmp_path / "no/folder")[0] == 1


@given(data=st.data())
def test_a_spoilt_file_is_read_or_refused(tmp_path_factory, data):
    start = {"table": "players", "columns": players.columns.keys(), "last_id": 1}
    lines = [{"chagok_backup": 1, "schema": 4}, start, [1, "Mina", 0, "hash"], {"end": 1}]
    text = "\n".join(json.dumps(line, separators=(",", ":")) for line in data.draw(mutated(lines)))
    path = tmp_path_factory.getbasetemp() / "spoilt.backup"
    path.write_bytes(gzip.compress(text.encode()))
    try:
        backup_file.schema_of(str(path))
        (_, row) = backup_file.read_items(str(path), [players])
    except Problem:
        return
    assert [type(value) for value in row] == [int, str, int, str]
