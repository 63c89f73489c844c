import pytest

from chagok.match.ranking import table_of
from chagok.progress.attempt import attempt_from_score
from chagok.progress.daily import (
    DAILY_MODES,
    challenge_day,
    daily_setup,
    daily_table,
    longest_streak,
    streak_on,
)
from chagok.ui import routes

from helpers.desk import Desk, solo
from helpers.history import STORES, desk_with, end_game, profile_in, sprint

DAY = "2027-01-31"
SEED = 9020270131


def on_day(desk, day):
    desk.today, desk.store.now = day, lambda: f"{day}T12:00:00"
    return desk.open().pick("Daily")


def do_the_chains_challenge(desk):
    return desk.pick("Chains").wait(3.5).top_out().wait(1)


@pytest.mark.parametrize("game", DAILY_MODES)
def test_everybody_gets_the_seed_of_the_date(tmp_path, game):
    desks = [on_day(Desk(tmp_path / name), DAY).pick(game.title()) for name in "ab"]
    one, other = (desk.top.match.setup for desk in desks)
    assert one.seats[0].seed == other.seats[0].seed == SEED
    assert challenge_day(table_of(one)) == DAY
    assert desks[0].press("r").top.match.setup.seats[0].seed == SEED
    assert daily_setup(game, "2027-02-01").seats[0].seed != SEED


@pytest.mark.parametrize(
    "setup",
    [
        solo("marathon", seed=SEED),
        solo("sprint", "league", seed=SEED),
        solo("sprint", seed=SEED, level=5),
        solo("sprint", seed=9020270231),
        solo("sprint", seed=7),
    ],
)
def test_any_other_game_is_no_challenge(setup):
    assert challenge_day(table_of(setup._replace(chosen_seed=True))) == ""


@pytest.mark.parametrize(
    "played, counts",
    [("2027-01-30", False), (DAY, True), ("2027-02-01", True), ("2027-02-02", False)],
)
def test_a_challenge_counts_on_its_day_or_just_after(played, counts):
    attempt = attempt_from_score(sprint("", 60, daily_table("blocks", DAY)))
    assert attempt.played_at(f"{played}T00:01:00").daily == (DAY if counts else "")


@pytest.mark.parametrize(
    "today, streak", [("2028-02-28", 1), ("2028-03-01", 3), ("2028-03-02", 3), ("2028-03-03", 0)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(today, streak):
    done = {"2027-12-31", "2028-01-01", "2028-02-28", "2028-02-29", "2028-03-01"}
    assert (streak_on(today, done), longest_streak(done)) == (streak, 3)


@pytest.mark.parametrize("store", STORES)
def test_a_streak_grows_from_day_to_day(home, store):
    desk = on_day(desk_with(store, home), DAY)
    assert "start a streak" in desk.text
    assert "Streak: 1 day" in do_the_chains_challenge(desk).text
    assert "keep it going" in on_day(desk, "2027-02-01").text
    assert "Streak: 2 days" in do_the_chains_challenge(desk).text
    assert "2-day streak" in desk.pick("Main menu").text
    assert "start a streak" in on_day(desk, "2027-02-03").text


def test_giving_up_does_not_complete_a_challenge(desk):
    end_game(on_day(desk, DAY).pick("Chains").wait(3.5).press("space").wait(1))
    assert "Streak" not in desk.text and profile_in(desk).summary.streak == 0


def test_a_challenge_that_could_not_be_kept_is_not_shown_as_done(desk, home):
    (home / "history.sqlite3").mkdir(parents=True)
    text = do_the_chains_challenge(on_day(desk, DAY)).text
    assert "Progress is not being kept" in text and "Streak" not in text


def test_a_screen_that_was_open_overnight_starts_the_new_challenge(desk):
    desk.today = DAY
    desk.open(routes.Daily()).today = "2027-02-01"
    assert desk.pick("Blocks").top.match.setup.seats[0].seed == 9020270201
