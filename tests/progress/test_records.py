"""The history's formats: their samples still read, and anything else is read or refused."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.hosts.browser.score_index import read_index, write_index
from chagok.progress import records
from chagok.progress.profile import profile_of
from chagok.ui.screens.history.scores import scores_table, table_title
from chagok.ui.views.progress import GRAPHS, best_title, chart_of, total_facts

from helpers import SAMPLES
from helpers.fuzz import mutated
from helpers.history import MemoryRecords, desk_with, profile_in, sample_records

DAY = "2026-12-29"
RECORDS = sample_records("browser-history-v1.json")
COLUMNS = "game", "mode", "level", "rules", "merit", "ticks", "statistics", "splits", "played"
FORMATS = {
    "attempt": (records.read_attempt, records.write_attempt),
    "unstudied": (records.read_attempt, records.write_attempt),
    "days": (records.read_days, records.write_days),
    "feats": (records.read_feats, records.write_feats),
    "score-index": (read_index, write_index),
}


def sample_key(kind):
    return min(key for key in RECORDS if key.partition("/")[0] == kind)


def show_everything(store):
    """Work out all that the screens would show, or raise a Problem."""
    for _ in store.catch_up(""):
        pass
    profile = profile_of(store.history, store.personal_bests(), DAY)
    charts = [chart_of(profile, graph, "", str) for graph in GRAPHS]
    bests = [best_title(score, str) for score in profile.bests]
    tables = [(table_title(top[0], str), scores_table(top, str)) for top in store.tables(9)]
    return total_facts(profile, str), charts, bests, tables, list(store.history.attempts())


@pytest.mark.parametrize("store", ["own disk", "browser"])
def test_the_first_version_still_reads(home, store):
    home.mkdir()
    shutil.copy(SAMPLES / "history-v1.sqlite3", home / "history.sqlite3")
    desk = desk_with(store, home, MemoryRecords(RECORDS))
    desk.today = DAY
    profile, history = profile_in(desk), desk.store.history
    assert profile.totals == (4, 3, 1, 8654, 165, 49, 165, 8654, 46, 4323, 136, 0, 4295, 4, 0, 0)
    assert (profile.summary.streak, profile.summary.beaten["blocks"]) == (1, {1})
    assert sorted(each.end for each in history.attempts()) == ["", "goal", "knock_out", "retired"]
    assert [history.unstudied(name).game for name in history.unstudied_names()] == ["chains"]


@pytest.mark.parametrize("kind", FORMATS)
def test_a_record_is_written_as_the_first_version_was_and_a_newer_is_refused(kind):
    (read, write), data = FORMATS[kind], RECORDS[sample_key(kind)]
    assert write(read(data)) == data
    with pytest.raises(Problem, match="newer Chagok"):
        read(data.replace(b'"version":1', b'"version":3' if kind == "days" else b'"version":2'))


@pytest.mark.parametrize("kind", [*FORMATS, "score"])
@settings(max_examples=40)
@given(data=st.data())
def test_any_record_is_shown_or_refused(kind, data):
    key = sample_key(kind)
    nearly_right = mutated(json.loads(RECORDS[key])).map(lambda table: json.dumps(table).encode())
    stored = MemoryRecords(RECORDS | {key: data.draw(nearly_right | st.binary(max_size=9))})
    if kind == "score":  # so that it has to be read and counted
        del stored["score-index"], stored[key.replace("score", "attempt")]
    with contextlib.suppress(Problem):
        assert show_everything(desk_with("browser", Path("unused"), stored).store)


@pytest.mark.parametrize("column", COLUMNS)
def test_any_row_of_a_score_is_shown_or_refused(desk, home, column):
    home.mkdir()
    file = shutil.copy(SAMPLES / "scores-v1.sqlite3", home / "scores.sqlite3")
    # Each of the sample's rows gets one of these.
    values = -1, 2**62, float("inf"), b"\xff", "[]", '{"lines": []}', '{"seed": 1e99}'
    with contextlib.closing(sqlite3.connect(file)) as db, db:
        for row, value in enumerate(values, 1):
            db.execute(f"UPDATE scores SET {column} = ? WHERE id = ?", (value, row))
    with contextlib.suppress(Problem):
        assert show_everything(desk.store)
