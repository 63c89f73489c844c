"""Chains, through the screens and the painter."""

import pytest

from chagok.core.position import Position
from chagok.ui.scene.themes import THEMES
from chagok.ui.views.chains.view import tray_symbols
from chagok.vt.colour import Depth, Look
from chagok.vt.round_tiles import RoundTiles

from helpers.desk import Desk
from helpers.games import rows


def well(desk):
    """The rows of a well drawn without colour, from the top of its stack down."""
    lines = [line.split("|")[1] for line in desk.text.splitlines() if line.count("|") == 2]
    return [line for line in lines[1:] if line.strip(" .")]


@pytest.fixture
def desk(home):
    return Desk(home, look=Look(Depth.NONE, unicode=False))


def start(desk, field, pairs):
    return desk.play(mode="endless", rules="tsu", start=Position(rows(field), pairs))


def test_cells_join_and_the_ghost_marks_what_would_pop(desk):
    start(desk, "GRR... GGROO.", "BR").press("f")
    assert well(desk) == ["(G)(R  R) .  .  R ", "(G  G)(R)(o)(o) B "]
    assert " X " in desk.text
    assert well(desk.press("left left left up")) == [
        " .  .  B  .  .  . ",
        "(G)*R**R**R* .  . ",
        "(G  G)*R*(o)(o) . ",
    ]


def test_each_step_pops_and_falls_with_its_count_and_score(desk):
    start(desk, ".G.... .RG... .RG... .RG...", "RG").press("d space").wait(0.4)
    assert "1-CHAIN" in desk.text and "+40" in desk.text
    assert "".join(well(desk)).count("*R*") == 4
    assert "".join(well(desk.wait(0.6))).count(" * ") == 4
    heights = set()
    while "2-CHAIN" not in desk.wait(0.05).text:
        heights.add(len(well(desk)))
    assert heights == {4, 3}
    assert "+500" in desk.text and "50 x 10" in desk.text
    assert desk.wait(1).app.scene().still.players[0].banner.text == "ALL CLEAR!"
    assert not desk.wait(1).app.scene().still.players[0].banner


@pytest.mark.parametrize("scale", [1, 2, 3])
@pytest.mark.parametrize("unicode", [True, False])
def test_each_colour_has_its_own_shape(scale, unicode):
    tiles = RoundTiles(THEMES["modern"], Look(Depth.NONE, unicode), scale)
    assert len({*tiles.solid.values(), *tiles.ghost.values(), *tiles.lit.values()}) == 18


def test_the_tray():
    assert tray_symbols(37, 6) == (30, 6, 1)
    assert tray_symbols(2879, 6) == (1440, 720, 360, 180, 30, 30)


def test_it_pauses_continues_and_is_scored_as_blocks_is(desk, home):
    game = (
        desk.open()
        .pick("Chains")
        .press("o")
        .choose("Colours")
        .press("right enter enter")
        .wait(2)
        .stack(6)
        .game
    )
    assert "PAUSED" in desk.press("p").text
    assert desk.app.scene().still.players[0].well.rows == ()
    desk.press("q")
    later = Desk(home).open().pick("Continue")
    assert later.game.digest() == game.digest()
    assert "The stack reached the top" in later.press("enter").top_out().text
    assert (
        "Chains Endless (Tsu, Colours 5), level 1"
        in later.pick("Main menu").pick("Profile").pick("Scores").text
    )
