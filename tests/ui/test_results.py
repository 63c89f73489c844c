"""What the results of a game and of a match say."""

import errno
import os

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Position
from chagok.modes.lines import Sprint
from chagok.replay.recording import Recording
from chagok.ui.results.common import is_zero
from chagok.ui.results.race import line_points, splits_part
from chagok.ui.scene.page import Banner, Facts, Headline, Table, Tone, each_part
from chagok.ui.scene.pictures import Board, Chart

from helpers.desk import Desk, duel, solo
from helpers.games import play_seat, rows
from helpers.history import end_game, profile_in, show_results
from helpers.online_desk import OnlineDesk

A_QUAD_WAITS = Position(rows("XXXXXXXXX. " * 5), "IT")


def parts(desk, kind):
    return [part for part in each_part(desk.app.scene().parts) if isinstance(part, kind)]


def figures(desk):
    (facts,) = parts(desk, Facts)
    return {fact.label: fact.value for column in facts.columns for fact in column}


def test_a_sprint_leads_with_its_time_and_is_set_against_the_best(desk):
    setup = solo()._replace(mode=Sprint(goal=10))
    desk.play(setup).stack(99, 0.1).wait(1.5)
    (first,), (chart,) = parts(desk, Headline), parts(desk, Chart)
    assert first.celebrated and first.value.startswith("0:0") and len(chart.curves) == 1
    desk.play(setup).stack(99, 0.3).wait(1.5)
    (second,), (chart,), (splits,) = (parts(desk, kind) for kind in (Headline, Chart, Table))
    assert not second.celebrated and first.value in second.note
    assert [curve.label for curve in chart.curves] == ["This game", "Your best"]
    assert splits.head == ("Lines", "10") and splits.rows[1][1].startswith("+")
    assert {"Keys/piece", "Finesse"} <= figures(desk).keys() and len(parts(desk, Board)) == 1


def test_a_score_is_set_against_the_old_best_while_that_has_a_replay(desk):
    end_game(desk.play().stack(2))
    end_game(desk.play().stack(4))
    (chart,), (best, old) = parts(desk, Chart), desk.store.tables(9)[0]
    assert [curve.points[-1][1] for curve in chart.curves] == [best.score, old.score]
    desk.store.delete_replay(best.replay)
    (chart,) = parts(end_game(desk.play().stack(3)), Chart)
    assert len(chart.curves) == 1 and "Number 2 of 3" in desk.text


@pytest.mark.parametrize("graphics", [False, True])
def test_zeros_are_left_out(home, graphics):
    desk = Desk(home, graphics=graphics)
    show_results(desk, play_seat(Recording.begin(solo()), "drop 30 retire"))
    assert not any(map(is_zero, figures(desk).values()))
    assert figures(desk)["Pieces"] == "1" and "Singles" not in desk.text


def test_nothing_is_celebrated_for_a_score_of_nothing(desk):
    (headline,) = parts(end_game(desk.play().wait(0.5)), Headline)
    assert not headline.celebrated and "New personal best" not in desk.text
    assert profile_in(desk).bests == []


def test_a_sprint_that_fell_short_leads_with_its_lines(desk):
    (headline,) = parts(desk.play(solo("sprint")).top_out(), Headline)
    assert (headline.value, headline.celebrated) == ("0/40", False)


def test_splits_are_for_each_ten_lines():
    own, best = [60 * n for n in range(1, 26)], [30 * n for n in range(1, 26)]
    table = splits_part(own, best, str)
    assert table.rows == (("Split", "10.00", "10.00"), ("vs best", "+5.00", "+5.00"))
    assert splits_part(own[:9], best, str) is None
    assert line_points([60, 60, 90]) == ((0, 0), (60, 2), (90, 3))


def test_a_game_that_could_not_be_saved_is_not_shown_as_saved(desk, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    text = end_game(desk.play().stack(2)).text
    assert "No space left" in text and "best" not in text and "replay  " not in text
    assert not parts(desk, Headline)[0].celebrated and profile_in(desk).totals.games == 0


@pytest.mark.parametrize("loser, tone", [(1, Tone.GOOD), (0, Tone.BAD)])
def test_a_match_shows_each_players_attack(desk, loser, tone):
    setup = duel("modern", "modern", starts=[A_QUAD_WAITS], countdown=0).with_bots([0, 1])
    recording = play_seat(Recording.begin(setup), "cw right right right right drop 600")
    play_seat(recording, "retire 1", loser)
    show_results(desk, recording)
    (banner,), (chart,), (table,) = (parts(desk, kind) for kind in (Banner, Chart, Table))
    own = {label: value for label, value, _ in table.rows}
    assert banner.tone is tone
    assert [(c.label, c.points[-1][1]) for c in chart.curves] == [("You", 4), ("Dotori", 0)]
    # Four rows sent and four of garbage cleared, with one piece, in ten seconds.
    assert (own["Attack/piece"], round(float(own["VS score"]))) == ("4.00", 80)


def test_a_win_leads_to_the_next_bot(desk):
    setup = duel("modern", "modern", countdown=0).with_bots([0, 1])
    recording = play_seat(play_seat(Recording.begin(setup), "drop"), "retire 1", seat=1)
    show_results(desk, recording).pick("Next: Kong")
    assert desk.top.match.setup.seats[1].bot == 2
    assert profile_in(desk).summary.beaten == {"blocks": {1}, "chains": set()}


def test_an_online_match_has_its_graph_and_is_counted_once(home):
    desk = OnlineDesk(home).enter().start().stack(30, 0.2)
    desk.others[0].press(ButtonInput(Button.RETIRE))
    (chart,) = parts(desk.wait(8), Chart)
    assert chart.curves[0].points[-1][1] > 0 and "VS score" in desk.text
    for _ in desk.store.catch_up(""):
        pass
    totals = profile_in(desk).totals
    assert (totals.games, totals.wins, totals.judged) == (1, 1, 30)
