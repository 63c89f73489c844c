import pytest

from chagok.ui import routes
from chagok.ui.scene.page import each_part
from chagok.ui.scene.pictures import Chart
from chagok.ui.views.progress import GRAPHS
from chagok.vt.colour import Depth, Look

from helpers.history import end_game, fill_history


def chart(desk):
    return next(part for part in each_part(desk.app.scene().parts) if isinstance(part, Chart))


@pytest.fixture
def profile(desk):
    history = fill_history(desk, days=10).store.history
    for number, attempt in enumerate(list(history.attempts())):
        history.add_review(str(number), attempt, 50, 80.0)
    return desk.open().pick("Profile").wait(1)


def test_a_new_player_is_told_what_will_be_there(desk):
    assert "starts with your first game" in desk.open().pick("Profile").wait(1).text
    assert "start a streak" in desk.pick("Daily challenge").text


def test_it_has_the_time_the_bests_and_a_graph_for_each_button(profile):
    assert all(words in profile.text for words in ("Time played", "Best: Blocks", "5 days"))
    for graph in GRAPHS:
        shown = chart(profile.pick(graph.name))
        assert shown.title == graph.title and len(shown.curves[0].points) > 1
        assert shown.summary and ".." not in profile.text


def test_a_graph_can_be_kept_to_the_last_week(profile):
    whole = chart(profile)
    week = chart(profile.press("down").pick("All days").press("enter"))
    assert "Last 7 days" in profile.text and week.title == whole.title
    assert week.across.high - week.across.low == 6 < whole.across.high - whole.across.low


def test_a_graph_with_nothing_in_it_says_how_to_start_it(desk):
    end_game(desk.play().stack(6)).open(routes.Profile()).wait(1)
    assert chart(desk).title == "Pieces a second"
    assert "Finish a 40-line Sprint" in desk.press("left").text


def test_a_deleted_best_is_gone_on_coming_back(desk):
    assert "Best: " in end_game(desk.play().stack(1)).open(routes.Profile()).wait(1).text
    desk.pick("Scores").press("delete").pick("Delete it").wait(1).press("escape")
    assert "Time played" in desk.text and "Best: " not in desk.text


def test_a_terminal_without_unicode_still_has_a_graph(profile):
    profile.look = Look(Depth.NONE, unicode=False)
    assert profile.text.isascii() and profile.text.count("*") > 20
