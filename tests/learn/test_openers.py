import itertools

import pytest

from chagok.hosts.course import course_files
from chagok.learn.openers import deal, first_bag, read_openers
from chagok.learn.task import is_solved, play_through
from chagok.ui import routes

from helpers.desk import solo
from helpers.learning import solve

TKI, DT_CANNON, PERFECT_CLEAR = read_openers(course_files("openers"))


def test_a_bag_is_the_one_that_a_real_game_deals(desk):
    assert desk.play(solo(seed=77)).game.position(ahead=1).queue == first_bag(77)


@pytest.mark.parametrize("opener", [TKI, DT_CANNON, PERFECT_CLEAR], ids=["tki", "dt", "pc"])
def test_whatever_is_outlined_can_be_built(opener):
    tasks = [dealt.task for seed in range(12) if (dealt := deal(opener, first_bag(seed))).task]
    assert tasks and all(is_solved(play_through(task)) for task in tasks)


@pytest.mark.parametrize("opener", [TKI, DT_CANNON, PERFECT_CLEAR], ids=["tki", "dt", "pc"])
def test_every_build_is_possible_with_some_bag(opener):
    for build in opener.builds:
        alone = opener._replace(builds=(build,))
        assert any(deal(alone, first_bag(seed)).task for seed in range(60))


def test_tki_ends_in_its_spin():
    assert play_through(deal(TKI, "TILOSZJ").task).game.tally.spin_lines == 2


def test_a_bag_may_need_the_mirror_image():
    """The J rests on the others, and in the mirror image it is the L that does."""
    assert not deal(TKI, "TILOSZJ").mirrored
    assert deal(TKI, "TJIOSZL").mirrored


def test_a_bag_with_a_late_i_allows_no_tki():
    assert not deal(TKI, "SZTOLJI").task


def test_the_trainer_says_when_a_bag_allows_nothing_and_goes_on(desk):
    seeds = range(200)
    bad = next(seed for seed in seeds if not deal(TKI, first_bag(seed)).task)
    good = next(seed for seed in seeds if deal(TKI, first_bag(seed)).task)
    dealt = itertools.chain([bad], itertools.repeat(good))
    desk.open(routes.Openers()).app.random = lambda: next(dealt)
    assert f"The bag {first_bag(bad)} allows none" in desk.pick("TKI").text
    assert len(desk.pick("Next bag").app.scene().still.players[0].well.outlines) == 28
    assert solve(desk).screen.fact("Bags built") == "1"
    assert not desk.pick("No outlines").app.scene().still.players[0].well.outlines
    assert solve(desk).pick("Next bag").screen.fact("Bags built") == "1"
    assert "Opener trainer" in desk.press("q").text
