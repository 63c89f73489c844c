"""A nazo link keeps its task."""

from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.bots.chains.situation import Move
from chagok.chains.links import write_ishikawa
from chagok.cli import play as play_command
from chagok.cli.main import main
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.hosts.browser.links import follow_link
from chagok.learn import linked_puzzle
from chagok.learn.linked_puzzle import SearchingGuide, read_linked_puzzle
from chagok.learn.task import is_solved, play_move
from chagok.ui import routes
from chagok.ui.views.goals import nazo_sentence

from helpers.desk import solo
from helpers.games import rows
from helpers.learning import NAZO, link_route, make_move, solve, until_over


def link_data(field, pairs, task):
    return write_ishikawa(Position(rows(field), pairs), 6).partition("?")[2] + "__" + task


# Red upright in the first column pops five, and the nuisance. Four green and four blue follow.
FIELD = ".B.... .G.... .RB... .RGB.. ORGGBY"
TWO_STEPS = ".G.... .RG... .RG... .RG..."


@pytest.mark.parametrize(
    ("met", "not_met"),
    [
        ("210", "200"),  # clear all
        ("260", "270"),
        ("a03", "a02"),  # colours in all
        ("b02", "b04"),
        ("c0e", "c7e"),  # cells in all
        ("c61", "c62"),
        ("d14", "d16"),
        ("u03", "u02"),  # a chain
        ("v02", "v04"),
        ("w23", "w43"),  # and clear all
        ("x31", "x01"),
        ("E01", "E02"),  # colours at once
        ("F01", "F02"),
        ("G06", "G76"),  # cells at once
        ("H75", "H07"),
        ("I01", "I02"),  # groups at once
        ("J21", "J41"),
        ("Q15", "Q14"),  # a group's size
        ("R05", "R35"),
    ],
)
def test_each_kind_of_task(met, not_met):
    def is_met(task):
        puzzle = read_linked_puzzle(NAZO + link_data(FIELD, "RR", task))
        match = puzzle.task(SearchingGuide(puzzle)).begin()
        play_move(match, Move(0, 0))
        return is_solved(match)

    assert is_met(met) and not is_met(not_met)


@pytest.mark.parametrize("task", ["E02", "G08", "I02", "I11"])
def test_two_groups_at_once(desk, task):
    desk.open(link_route(link_data("R....G RR..GG", "RG", task)))
    assert "SOLVED!" in until_over(make_move(desk, Move(2, 1))).text


def test_cells_in_all_are_counted_over_several_pairs(desk):
    desk.open(link_route(link_data("RR..GG", "RRGG", "c08")))
    assert "Clear exactly 8 cells in all." in desk.text
    assert not make_move(desk, Move(0, 0)).top.match.end
    assert "SOLVED!" in until_over(make_move(desk, Move(5, 0))).text


def test_a_hint_is_searched_for_and_the_solution_plays_itself(desk):
    desk.open(link_route(link_data("..G... .RG... .RG...", "RGRY", "u02")))
    assert "Make a chain of exactly 2." in desk.text
    assert "Thinking..." in desk.press("h").text
    assert desk.wait(0.1).app.scene().still.players[0].well.outlines
    assert "SOLVED!" in solve(desk).text
    desk.pick("Play again").press("escape").wait(0.6).pick("Show me").wait(0.1)
    assert "That is how" in until_over(desk).text and desk.game.counts["max_chain"] == 2


def test_a_search_that_finds_nothing_says_so(desk):
    desk.open(link_route(link_data(TWO_STEPS, "RY", "u05"))).press("escape").wait(0.6)
    assert "found no solution" in desk.pick("Show me").wait(0.1).text
    assert not desk.top.watching


def test_a_search_that_is_too_long_says_so_and_every_pair_is_shown(desk, monkeypatch):
    monkeypatch.setattr(linked_puzzle, "MOST_FIELDS", 50)
    desk.open(link_route(link_data(TWO_STEPS, "RYGBRYGBRYPP", "u09")))
    assert "Pairs: RY GB RY GB RY PP" in desk.text
    assert "too many pairs left" in desk.press("h").wait(0.1).text


def import_in_practice(desk, link):
    desk.play(solo("practice", "tsu")).press("escape").wait(0.6).pick("Import")
    desk.top.type(link, False)
    return desk.press("enter")


def test_practice_imports_the_task(desk):
    import_in_practice(desk, NAZO + link_data(TWO_STEPS, "RY", "v02"))
    assert "Make a chain of 2 or more." in desk.text
    assert desk.press("q").game.position().rows == rows(TWO_STEPS)  # the practice room


@pytest.mark.parametrize(
    ("pairs", "task", "said"),
    [
        ("RY", "z02", "its task, z02, is of a kind"),
        ("RY", "u0", "its task, u0, is of a kind"),
        ("RY", "Q64", "groups of nuisance"),
        ("RY" * 21, "u02", "from 1 to 20 pairs"),
    ],
)
def test_a_task_that_cannot_be_played_leaves_the_field_and_says_why(desk, pairs, task, said):
    import_in_practice(desk, NAZO + link_data(TWO_STEPS, pairs, task))
    assert said in desk.app.notice.text
    assert desk.game.position().rows == rows(TWO_STEPS)


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ("", routes.PlayLinkedPuzzle),
        ("--mode practice", routes.PlayLinkedPuzzle),
        ("--mode zen", routes.Play),
        ("--vs bot:1", routes.Play),
    ],
)
def test_the_command_line_keeps_the_task(monkeypatch, desk, options, route):
    opened = []
    monkeypatch.setattr(play_command, "make_app", lambda *_: desk.app)
    monkeypatch.setattr(play_command, "launch", lambda _, app, route: opened.append(route))
    main(["play", "chains", "--from", NAZO + link_data(TWO_STEPS, "RY", "u02"), *options.split()])
    assert [type(each) for each in opened] == [route]


def test_a_link_to_the_page_keeps_the_task(desk):
    link = NAZO + link_data(TWO_STEPS, "RY", "210")
    follow_link(desk.open().app, "https://chagok.example/", f"position={quote(link)}", "")
    assert "Clear all the red cells." in desk.text


def test_a_link_with_no_task_is_only_a_position():
    assert read_linked_puzzle(NAZO + "a0sK_c1G1") is None
    assert read_linked_puzzle("RR..GG") is None


@given(st.text("a0sK9_~.", max_size=8), st.text("2acuwEGIQR0167z-_%é", max_size=4))
def test_any_task_is_played_or_refused(field, task):
    with suppress(Problem):
        if puzzle := read_linked_puzzle(f"{NAZO}{field}_01__{task}"):
            assert nazo_sentence(puzzle.nazo).render(str).endswith(".")
            assert play_move(puzzle.task(SearchingGuide(puzzle)).begin(), Move(2, 0))
