"""Every attempt is counted once, in each kind of store."""

import sqlite3
import threading

import pytest

from chagok.core.problem import Problem
from chagok.progress.attempt import attempt_from_score, bots_beaten
from chagok.progress.daily import day_from
from chagok.progress.profile import MOST_POINTS, pieces_a_second, sprint_seconds
from chagok.storage.quota import BLOCK, QuotaStore
from chagok.ui import routes

from helpers.desk import Desk, duel, solo
from helpers.games import play_seat
from helpers.history import STORES, MemoryRecords, desk_with, end_game, profile_in, sprint


@pytest.fixture(params=STORES)
def any_desk(home, request):
    return desk_with(request.param, home).open()


def a_sprint(played, seconds):
    return attempt_from_score(sprint(played, seconds)).played_at(played)


def test_a_restarted_attempt_counts_but_is_not_a_finished_game(any_desk):
    desk = any_desk.play().stack(3).press("r").wait(0.1).stack(2)
    totals = profile_in(end_game(desk)).totals
    assert (totals.attempts, totals.games, totals.pieces) == (2, 1, 5)
    assert desk.store.replays(0, 0)[0] == 1


def test_a_restart_before_the_first_piece_is_no_attempt(any_desk):
    assert profile_in(any_desk.play().wait(0.5).press("r").wait(0.5)).totals.attempts == 0


def test_a_game_that_was_put_away_counts_once_and_whole(any_desk):
    desk = any_desk.play().stack(2).press("q").wait(1)
    assert profile_in(desk).totals.attempts == 0
    end_game(desk.pick("Continue").press("escape").wait(3.5).stack(5))
    totals = profile_in(desk.open(routes.Profile()).wait(1)).totals
    assert (totals.attempts, totals.games, totals.pieces, totals.judged) == (1, 1, 5, 5)


def test_practice_adds_to_the_time_but_not_to_the_speed(desk):
    totals = profile_in(desk.play(solo("practice")).stack(3).press("r")).totals
    assert totals.ticks > 0 and pieces_a_second(totals) is None


def test_a_deleted_score_is_no_longer_a_best_and_is_not_counted_again(any_desk):
    desk = end_game(end_game(any_desk.play().stack(1)).press("r").wait(0.1).stack(4))
    best, second = desk.store.tables(9)[0]
    desk.store.delete_score(best.replay)
    profile = profile_in(desk.open(routes.Profile()).wait(1))
    assert (profile.bests, profile.totals.games) == ([second], 2)


def test_equal_scores_rank_by_age_in_every_store(any_desk):
    store, standings = any_desk.store, []
    for number, seconds in enumerate([70, 60, 60, 80]):
        store.append(str(number), solo("sprint"), b"replay")
        _, standing = store.finish(str(number), sprint("", seconds))
        standings.append((standing.rank, standing.games))
    assert standings == [(1, 1), (1, 2), (2, 3), (4, 4)]
    assert [score.ticks // 60 for score in store.tables(3)[0]] == [60, 60, 70]


def test_a_day_has_its_best_sprint_and_the_speed_of_all_its_play(any_desk):
    times = {"2026-01-31T10": 51, "2026-01-31T23": 153, "2026-02-01T00": 68}
    attempts = {played: a_sprint(played, seconds) for played, seconds in times.items()}
    for _ in range(2):
        any_desk.store.history.add(attempts)
    profile = profile_in(any_desk)
    assert [point.value for point in profile.graph(sprint_seconds, "blocks")] == [51, 68]
    assert [point.value for point in profile.graph(pieces_a_second, "blocks")] == [1.0, 1.5]
    assert len(profile.graph(sprint_seconds, "blocks", since="2026-02-01")) == 1


def test_a_graph_of_years_has_few_points_and_keeps_the_record(desk):
    days = [day_from(739_000 + number) for number in range(700)]
    desk.store.history.add({day: a_sprint(day, 30 if day == days[333] else 90) for day in days})
    points = profile_in(desk).graph(sprint_seconds, "blocks")
    assert len(points) <= MOST_POINTS and min(point.value for point in points) == 30


def test_games_that_end_at_once_are_all_counted(home):
    def count(name):
        Desk(home).store.history.add({name: a_sprint("2026-01-31", 60)})

    threads = [threading.Thread(target=count, args=[name]) for name in "abcdefab"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert profile_in(Desk(home)).totals.games == 6


@pytest.mark.parametrize("strengths, beaten", [((100, 100), (3,)), ((200, 100), ())])
def test_a_bot_is_beaten_only_on_even_terms(desk, strengths, beaten):
    setup = duel("modern", "modern", countdown=0).with_bots([0, 3])
    seats = (seat._replace(strength=s) for seat, s in zip(setup.seats, strengths, strict=True))
    match = desk.play(setup._replace(seats=tuple(seats))).top.match
    play_seat(match, "retire", seat=1).advance(600)
    assert (match.winners, bots_beaten(match)) == ([0], beaten)


def test_a_visitors_history_stays_within_their_room(desk, home):
    history = QuotaStore(desk.folders, 5 * BLOCK).history
    history.add({"first": a_sprint("2026-01-31", 60)})
    with pytest.raises(Problem, match="are full"):
        history.add({f"{number:060}": a_sprint("2026-01-31", 60) for number in range(1000)})
    assert profile_in(desk).totals.games == 1
    assert (home / "history.sqlite3").stat().st_size <= 5 * BLOCK


def spoil(home, how):
    file = home / "history.sqlite3"
    if how == "garbled":
        file.write_text("not a database, whatever its name says")
        return file
    db = sqlite3.connect(file, isolation_level=None)
    db.execute("PRAGMA user_version = 2" if how == "newer" else "UPDATE records SET value = '['")
    db.close()
    return file


@pytest.mark.parametrize(
    "how, said", [("garbled", "database"), ("newer", "newer"), ("damaged records", "JSON")]
)
def test_an_unreadable_history_is_left_alone_and_refilled_once_it_has_gone(home, cli, how, said):
    end_game(Desk(home).open().play().stack(1))
    file = spoil(home, how)
    before, desk = file.read_bytes(), Desk(home)
    assert said in end_game(desk.play().stack(2)).text
    assert "New personal best" in desk.text  # the score has a file of its own
    assert said in desk.open(routes.Profile()).wait(1).text
    assert "Marathon" in desk.pick("Scores").text
    for flags in (), ("--json",), ("--csv",):
        status, _, error = cli("stats", *flags)
        assert status != 0 and str(file) in error and error.count("\n") == 1
    assert file.read_bytes() == before
    file.unlink()
    assert profile_in(Desk(home).open(routes.Profile()).wait(1)).totals.games == 2


def test_a_browsers_damaged_month_is_left_alone(home):
    records = MemoryRecords()
    desk = desk_with("browser", home, records)
    month = f"days/{desk.today[:7]}"
    records[month] = b'{"version": 3}'
    assert "newer Chagok" in end_game(desk.play().stack(1)).text
    assert records[month] == b'{"version": 3}' and desk.store.history.names() == []
