import random
import unicodedata

import pyte
import pytest

from chagok.match.games import RULE_SETS
from chagok.ui import routes
from chagok.ui.scene.themes import THEMES
from chagok.ui.screens.play.play import PlayScreen
from chagok.vt.colour import Depth, Look, depth_of
from chagok.vt.painter import Painter
from chagok.vt.surface import TooSmall
from chagok.vt.tiles import tiles_for

from helpers.desk import Desk, duel, solo
from helpers.screen import Screen

KEYS = ["left", "right", "up", "down", "space", "z", "c", "d", "f", "v", "enter"] * 3
KEYS += ["p", "escape", "r", "delete", "+left", "-left", "+down", "-down"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(18))
def test_a_wanderer_always_sees_what_a_fresh_paint_would_show(home, seed):
    """Any keys on any screen: all fits 80 × 24, and drawing differences leaves nothing stale."""
    choose = random.Random(seed).choice
    desk = Desk(home, look=Look(choose(list(Depth)), unicode=seed % 4 > 0))
    desk.app.override("language", "ko" if seed % 2 else "en")
    desk.app.override("theme", choose(["auto", *THEMES]))
    desk.open()
    if seed < len(RULE_SETS):
        desk.play(mode="zen", rules=list(RULE_SETS)[seed], countdown=30)
    elif seed < 14:
        desk.play(duel(choose(list(RULE_SETS)), choose(["tsu", "modern"]), countdown=30))
    painter, screen = Painter(desk.look, 80, 24), Screen(80, 24)
    for step in range(240):
        if not desk.press(choose(KEYS)).app.screens:
            desk.open()
        desk.wait(choose([0, 0.02, 0.12, 0.6]))
        try:
            screen.feed(painter.paint(desk.app.scene()).encode())
        except TooSmall:
            rules = desk.game.rules
            two_wide_wells = rules.name == "pento" and len(desk.top.match.setup.people) == 2
            assert two_wide_wells or rules.size != RULE_SETS[rules.name].size
            desk.press("q")
            continue
        if step % 8 == 0:
            kept = desk.app.scene()
            if isinstance(desk.top, PlayScreen):
                desk.top._still = None
            assert desk.app.scene() == kept
            assert screen.looks() == desk.screen.looks()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_setting_cuts_its_text_short(desk, language):
    desk.app.override("language", language)
    desk.open()
    for route in routes.Settings(), routes.PlaySettings(), routes.Keys():
        desk.open(route)
        for _ in range(18):
            assert ".." not in desk.press("down").text.replace("...", "")


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("theme", ["modern", "letters", "stages", "desktop"])
def test_the_pieces_can_be_told_apart_at_any_depth(depth, theme):
    tiles = tiles_for(THEMES[theme], 0, Look(depth, True), 1)
    assert len({*(tiles.solid[letter] for letter in "IOTSZJL"), tiles.empty}) == 8


@pytest.mark.parametrize("theme", THEMES)
def test_the_plainest_terminal_gets_ascii_and_no_colour(home, theme):
    desk = Desk(home, look=Look(Depth.NONE, unicode=False))
    desk.app.override("theme", theme)
    assert desk.play().stack(4).painted().isascii()
    assert {(c.fg, c.bg) for row in desk.screen.cells() for c in row} == {("default", "default")}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_everything_lines_up_where_ambiguous_characters_are_wide(desk, rules, monkeypatch):
    def drawn(screen):
        cells = ((x, y, c) for y, row in enumerate(screen.cells()) for x, c in enumerate(row))
        return {(x, y, c.data) for x, y, c in cells if c.data.strip() and c.data != "━"}

    desk.app.override("language", "ko")
    narrow = drawn(desk.play(mode="zen", rules=rules).press("space").wait(2).screen)
    monkeypatch.setattr(
        pyte.screens, "wcwidth", lambda c: 1 + (unicodedata.east_asian_width(c) in "WFA")
    )
    assert drawn(desk.screen) == narrow


def test_a_move_with_its_ghost_costs_few_bytes(desk):
    painter = Painter(desk.look, 100, 40)
    for seed in range(12):
        painter.paint(desk.play(seed=seed).wait(2.1).app.scene())
        painter.paint(desk.press("left").app.scene())
        assert 0 < len(painter.paint(desk.press("right").app.scene()).encode()) < 130
        assert painter.paint(desk.app.scene()) == ""


def test_a_name_from_a_file_stays_text(desk):
    rules = RULE_SETS["modern"]._replace(name="\x1b[31m{x}\u202e")
    desk.app.open(routes.Play(solo(rules=rules)))
    assert "?[31m{x}?" in desk.text


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm-256color", "COLORTERM": "truecolor"}, Depth.TRUE),
        ({"TERM": "tmux-256color"}, Depth.INDEXED),
        ({"TERM": "who-knows"}, Depth.BASIC),
        ({"TERM": "xterm-kitty", "NO_COLOR": "1"}, Depth.NONE),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, Depth.INDEXED),
    ],
)
def test_colour_depth(environment, depth):
    assert depth_of(environment) is depth
