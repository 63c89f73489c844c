"""Somebody who upgrades finds their earlier games in the history."""

import shutil
from itertools import islice

import pytest

from chagok.hosts.browser.score_index import FEW_SCORES, INDEX
from chagok.hosts.browser.scores import write_score
from chagok.progress.catch_up import own_seat
from chagok.storage.replays import load_replay
from chagok.ui import routes

from helpers import SAMPLES
from helpers.history import MemoryRecords, desk_with, profile_in, sample_records, sprint

SAMPLE_SCORES = 7


def first_release(home, *replays):
    """Its sample scores, and these of its replays."""
    (home / "replays").mkdir(parents=True)
    shutil.copy(SAMPLES / "scores-v1.sqlite3", home / "scores.sqlite3")
    for name in replays:
        shutil.copy(SAMPLES / "replays" / f"v1-{name}.chagok", home / "replays")
    return home


def caught_up(desk, player=""):
    for _ in desk.store.catch_up(player):
        pass
    return profile_in(desk).totals


@pytest.mark.parametrize("store", ["own disk", "SSH visitor"])
def test_the_profile_fills_from_scores_and_replays_and_changes_neither(home, store):
    first_release(home, "modern", "tsu", "versus-league-league", "bots")
    files = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    desk = desk_with(store, home).open(routes.Profile())
    assert "first game" not in desk.text
    assert "Sprint 0:26" in desk.wait(1).text
    profile = profile_in(desk)
    # The sprint has both a score and a replay, and the bots' match is nobody's.
    assert profile.totals.games == SAMPLE_SCORES + 2
    assert profile.days["2026-12-25"]["blocks"].judged == 98
    assert profile.by_game["chains"].longest_chain == 2
    assert caught_up(desk) == profile.totals
    assert files == {path: path.read_bytes() for path in files}


def test_a_browsers_finished_game_is_counted_and_its_saved_one_is_not(home):
    records = sample_records("browser-v1.json")
    before = dict(records)
    desk = desk_with("browser", home, records).open(routes.Profile()).wait(1)
    assert profile_in(desk).totals[:2] == (1, 1) and "Best: Blocks Marathon" in desk.text
    assert list(profile_in(desk).days) == ["2026-12-25"]
    assert records.items() >= before.items()


def test_work_that_is_dropped_is_taken_up_again(tmp_path):
    whole, in_parts = (
        desk_with("own disk", first_release(tmp_path / name, "pocket", "console", "puzzle"))
        for name in "ab"
    )
    for steps in range(1, 9):
        list(islice(in_parts.store.catch_up(""), steps))
    assert caught_up(in_parts) == caught_up(whole)


def test_a_replay_that_cannot_be_read_waits_until_it_can(desk, home):
    file = first_release(home) / "replays" / "later.chagok"
    file.write_bytes(b"of the future")
    assert caught_up(desk).games == SAMPLE_SCORES
    shutil.copy(SAMPLES / "replays" / "v1-puzzle.chagok", file)
    assert caught_up(desk).games == SAMPLE_SCORES + 1


@pytest.mark.parametrize("player, games", [("Jo", 1), ("민아", 1), ("A spectator", 0), ("", 0)])
def test_an_online_match_counts_for_those_who_played_in_it(desk, home, player, games):
    first_release(home, "online")
    assert caught_up(desk, player).games == SAMPLE_SCORES + games


@pytest.mark.parametrize("names, seat", [(("Jo", "Player 2"), 1), (("Player 1", "Player 2"), None)])
def test_a_player_with_no_name_is_found_if_they_were_the_only_one(names, seat):
    setup = load_replay(SAMPLES / "replays" / "v1-online.chagok").setup
    seats = tuple(each._replace(name=name) for each, name in zip(setup.seats, names, strict=True))
    assert own_seat(setup._replace(seats=seats), "") == seat


@pytest.mark.parametrize("change", ["none", "index damaged", "best deleted", "best added"])
def test_a_browsers_index_is_only_a_shortcut(home, change):
    scores = [sprint("2026-12-25T09:00:00", 60 + n, number=n) for n in range(FEW_SCORES + 1)]
    records = MemoryRecords({f"score/{score.replay}": write_score(score) for score in scores})
    assert caught_up(desk_with("browser", home, records)).games == len(scores)
    best = scores[0]
    assert INDEX in records
    if change == "index damaged":
        records[INDEX] = b"["
    elif change == "best deleted":
        del records[f"score/{best.replay}"]
        best = scores[1]
    elif change == "best added":
        best = sprint("2026-12-26T09:00:00", 30)
        records[f"score/{best.replay}"] = write_score(best)
    assert desk_with("browser", home, records).store.personal_bests() == [best]
