"""The figures that come from playing a replay again."""

import pytest

from chagok.blocks.game import Placed
from chagok.blocks.paths import Paths
from chagok.core.events import EventReader, Locked
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.core.ticks import MINUTE
from chagok.progress.finesse import FewestKeys
from chagok.progress.study import MOST_SAMPLES, Study, vs_score
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.storage.replays import load_replay

from helpers import SAMPLES
from helpers.desk import solo
from helpers.games import play_seat, rows


def studied(replay, seat=0):
    study = Study(replay, seat)
    finish(study.work())
    return study


def sample(name):
    return load_replay(SAMPLES / "replays" / f"{name}.chagok")


def study_of(keys, position):
    recording = Recording.begin(solo(start=position))
    play_seat(recording, f"{keys} retire")
    return studied(read_replay(recording.take())).seats[0]


@pytest.mark.parametrize(
    "keys, counts",
    [
        ("drop", (1, 1, 0)),
        ("left drop", (2, 1, 0)),
        ("left right drop", (3, 1, 1)),
        ("cw cw cw drop", (4, 1, 1)),
        ("left right hold drop", (4, 1, 0)),  # the held piece's keys are not the next one's
        ("left right drop left drop", (5, 2, 1)),
    ],
)
def test_keys_and_finesse(keys, counts):
    assert study_of(keys, Position(queue="TLJ")).key_counts == counts


def test_only_rows_with_garbage_count_as_garbage_cleared():
    seat = study_of(
        "cw right right right right drop 30", Position(rows("LLLJJJOOO. XXXXXXXXX."), "IT")
    )
    assert (len(seat.line_times), seat.garbage_cleared) == (2, 1)


def test_the_vs_score_is_for_each_hundred_seconds():
    assert vs_score(attack=40, garbage_cleared=20, ticks=MINUTE) == 100


def test_a_sprints_lines_come_at_the_times_that_its_score_has():
    study = studied(sample("v1-modern"), None)
    assert tuple(study.seats[0].line_times) == study.match.games[0].splits


@pytest.mark.parametrize("name", ["v1-versus-league-league", "v1-versus-tsu-tsu"])
def test_each_graph_of_attack_ends_at_the_players_total(name):
    study = studied(sample(name), None)
    totals = tuple(totals["attack"] for totals in study.match.all_totals())
    assert any(totals) and study.samples[-1].attacks == totals
    assert study.samples == sorted(study.samples) and len(study.samples) <= MOST_SAMPLES


def test_remembered_finesse_is_what_a_search_finds(desk):
    game = desk.play().game
    reader, fewest, judged = EventReader(game.events), FewestKeys(game.rules), 0
    for pieces in range(1, 40):
        desk.stack(pieces) if pieces < 30 else desk.press("space").wait(0.2)
        for event in reader.take():
            if isinstance(event, Locked) and isinstance(placed := event.placement, Placed):
                path = Paths(game.rules, placed.board).finesse(placed.piece)
                assert fewest.to_reach(placed) == (len(path.keys) if path else None)
                judged += 1
    assert judged > 30
