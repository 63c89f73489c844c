"""What stands in and around a well during a game, and the options for it."""

import re
from itertools import combinations

import pytest

from chagok.core.position import Position
from chagok.storage.settings_file import load_settings
from chagok.ui import routes
from chagok.ui.input.bindings import MAX_KEYS
from chagok.ui.scene.game import Merit
from chagok.ui.scene.page import Menu, Tone, each_part
from chagok.ui.scene.themes import THEMES
from chagok.ui.stored.settings import Figures, Play, read_settings
from chagok.vt.painter import Painter

from helpers.desk import LOOK, duel, puzzle, solo
from helpers.games import rows

QUAD = Position(rows("X......... " + "XXXXXXXXX. " * 4), "IT")
UPRIGHT_AT_THE_RIGHT = "up f space"
STAIRS = Position(rows(".GBY.. .RGBY. .RGBY. .RGBY."), "PPRR")


def player(desk, number=0):
    return desk.app.scene().still.players[number]


def choose(desk, **options):
    desk.app.change(desk.app.settings.with_play(**options))
    return desk


@pytest.mark.parametrize(
    "setup, label, value",
    [
        (solo("sprint"), "Lines left", "40"),
        (solo("marathon"), "Score", "0"),
        (solo("ultra"), "Time left", "2:00"),
        (puzzle(1), "Pairs left", "1"),
    ],
)
def test_one_figure_leads_and_is_not_among_the_others(desk, setup, label, value):
    shown = player(desk.play(setup))
    assert (shown.lead.label, shown.lead.value.partition(".")[0]) == (label, value)
    assert label not in [fact.label for fact in shown.facts]


@pytest.mark.parametrize(
    "stack, title, merit",
    [
        ("XXXXXXXXX.", "SINGLE", Merit.SMALL),
        ("XXXXXXXXX. " * 3, "TRIPLE", Merit.GOOD),
        ("XXXXXXXXX. " * 5, "QUAD", Merit.GREAT),
        ("XXXXXXXXX. " * 4, "PERFECT CLEAR", Merit.PERFECT),
    ],
)
def test_a_clear_is_announced_above_the_stack_as_its_merit_deserves(desk, stack, title, merit):
    desk.play(start=Position(rows(stack), "IT")).press(UPRIGHT_AT_THE_RIGHT).wait(0.3)
    shown = player(desk)
    assert (shown.feat.title, shown.feat.merit) == (title, merit)
    assert shown.feat.row > len(shown.well.rows) and title in desk.text
    assert title not in desk.wait(1).text


def test_over_a_high_stack_there_is_a_warning_and_a_clear_is_announced_outside(desk):
    start = Position(rows("XXXXXXXXX. " + "X.XXXXXXXX " * 15), "IT")
    shown = player(desk.play(start=start).press(UPRIGHT_AT_THE_RIGHT).wait(0.3))
    assert shown.well.danger and not shown.feat
    assert [call.text for call in shown.callouts] == ["SINGLE", "DANGER"]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_an_attack_travels_to_the_other_well_unless_motion_is_reduced(desk, reduced_motion):
    desk.app.change(desk.app.settings.with_window(reduced_motion=reduced_motion))
    desk.play(duel("modern", "modern", starts=[QUAD]).with_bots([0, 1])).wait(3.1)
    desk.press(UPRIGHT_AT_THE_RIGHT)
    columns = []
    for _ in range(6):
        columns += [line.find(">> 4 >>") for line in desk.text.splitlines() if ">> 4" in line]
        desk.wait(0.1)
    assert columns == sorted(set(columns))
    assert len(columns) == 0 if reduced_motion else len(columns) >= 3
    assert ">> 4" not in desk.text


def test_a_defeat_has_no_green_banner_and_is_counted_on_the_scoreboard(desk):
    desk.play(duel("modern", "modern", first_to=2).with_bots([0, 1])).wait(3.1)
    assert " 0 : 0 " in desk.text
    while desk.top.match.winners is None:
        desk.press("space").wait(0.15)
    own, rival = player(desk).banner, player(desk, 1).banner
    assert own.tone is Tone.BAD and rival.tone is not Tone.GOOD
    assert " 0 : 1 " in desk.text


def test_hints_fade_once_the_keys_have_been_used_and_a_pause_brings_them_back(desk):
    desk.play()
    for _ in range(6):
        desk.press("space").wait(0.3)
    assert "soft drop" in desk.text, "dropping alone shows no skill"
    desk.press("left up space").wait(0.3)
    assert "soft drop" not in desk.text and "pause" in desk.text
    assert "soft drop" in desk.press("p").text


@pytest.mark.parametrize(
    "setup, status",
    [
        (solo("sprint"), ""),
        (solo("practice"), "Not scored"),
        (solo("sprint")._replace(scored=False), "Not scored"),
        (solo("sprint")._replace(chosen_seed=True), "Chosen seed: ranked apart"),
    ],
)
def test_a_game_says_while_it_is_played_that_it_is_not_scored(desk, setup, status):
    assert player(desk.play(setup).wait(1)).status == status
    assert all(word in desk.text for word in status.split())


# Options


def test_the_countdown_has_the_length_that_was_chosen_also_after_a_restart(desk):
    usual = solo("sprint").mode.countdown
    desk.open().play(mode="sprint", countdown=usual)
    lengths = []
    for length in "none", "short", "long", "usual":
        lengths.append(choose(desk, countdown=length).press("r").top.match.setup.countdown)
    assert lengths == [0, usual // 2, usual * 2, usual]


@pytest.mark.parametrize("rules, mode", [("modern", "marathon"), ("tsu", "endless")])
def test_the_ghost_and_the_grid_can_be_turned_off(desk, rules, mode):
    assert desk.play(rules=rules, mode=mode).app.scene().moving_pieces[0].ghost
    assert " . " in desk.text
    choose(desk, ghost=False, grid=False).play(rules=rules, mode=mode)
    assert not desk.app.scene().moving_pieces[0].ghost and " . " not in desk.text


def test_figures_can_be_hidden_but_not_the_one_that_leads(desk):
    choose(desk, figures=Figures(time=False, score=False, rates=False, streaks=False)).play()
    assert [fact.label for fact in player(desk).facts] == ["Lines", "Level"]
    assert player(desk).lead.label == "Score"


def as_seen_without_green_cones(colour):
    """Viénot, Brettel and Mollon's model of deuteranopia."""
    red, green, blue = ((part / 255) ** 2.2 for part in colour.to_bytes(3))
    linear = 0.29275 * red + 0.70725 * green, blue + 0.02234 * (green - red)
    return [255 * max(0, part) ** (1 / 2.2) for part in linear]


@pytest.mark.parametrize("rules, mode", [("modern", "marathon"), ("tsu", "endless")])
def test_the_colour_blind_palette_is_easier_to_tell_apart(desk, rules, mode):
    def least_difference(colour_blind):
        shown = player(choose(desk, colour_blind=colour_blind).play(rules=rules, mode=mode))
        palette = shown.theme.round_palette if shown.well.round else shown.theme.palettes[0]
        seen = [as_seen_without_green_cones(colour) for _, colour in palette[:-1]]  # not garbage
        return min(abs(a - c) + abs(b - d) for (a, b), (c, d) in combinations(seen, 2))

    assert least_difference(True) > 1.5 * least_difference(False)


def test_no_two_themes_share_a_backdrop_or_a_style_of_cell():
    for trait in (lambda t: t.backdrop.pattern, lambda t: t.backdrop.top, lambda t: t.cells):
        assert len({trait(theme) for theme in THEMES.values()}) == len(THEMES)


def test_an_option_shows_at_once_beside_its_menu_and_is_kept(desk):
    assert "░" in desk.open(routes.Settings()).pick("In play").text
    assert "░" not in desk.choose("Ghost").press("right").text
    assert not load_settings(desk.folders.settings_file).play.ghost


def test_settings_from_before_the_options_open_whole():
    settings = read_settings({"version": 1, "theme": "retro", "window": {"music": 0}})
    assert (settings.theme, settings.window.music, settings.play) == ("retro", 0, Play())


@pytest.mark.parametrize("route", [routes.Settings(), routes.PlaySettings()])
@pytest.mark.slow
def test_no_setting_shows_an_identifier(desk, route):
    """In Korean, any word in small Latin letters has missed its translation."""
    desk.app.override("language", "ko")
    desk.open(route)

    def menu():
        scene = desk.app.scene()
        page = scene.still.dialog if hasattr(scene, "still") else scene
        return next(part for part in each_part(page.parts) if isinstance(part, Menu))

    values = set()
    for row, item in enumerate(menu().items):
        if item.adjustable and item.value != "한국어":
            desk.top.point(row)
            values |= {desk.press("right") and menu().items[row].value for _ in range(len(THEMES))}
    assert len(values) > len(THEMES)
    assert [value for value in values if re.search(r"\b[a-z]{3,}", value)] == []


def test_a_key_too_many_is_refused_and_the_others_stay(desk):
    desk.open(routes.Keys()).press("delete")
    for key in "1234"[:MAX_KEYS]:
        desk.press(f"enter {key}")
    before = desk.app.settings.keys.layout()
    assert f"has {MAX_KEYS} keys" in desk.press("enter 5").text
    assert desk.app.settings.keys.layout() == before and len(before["left"]) == MAX_KEYS


# The editor


def test_the_editor_undoes_each_change_in_turn(desk):
    desk.play(solo("practice")).press("e t f tab i")
    assert len(player(desk).queue.pieces) == 0
    assert player(desk.press("u")).queue.pieces and player(desk).well.rows == ("X.XXXXXXXX",)
    assert player(desk.press("u")).well.rows == ("T.........",)
    assert player(desk.press("u u")).well.rows == ()


# A terminal's room


def well_size(desk):
    """In characters, by the colour of the walls."""
    cells = desk.screen.cells()
    walls = [(x, y) for y, row in enumerate(cells) for x, c in enumerate(row) if c.bg == "585858"]
    return len({x for x, _ in walls}), len({y for _, y in walls})


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
def test_both_wells_fill_most_of_a_terminals_height(desk, size):
    desk.size = size
    _, blocks = well_size(desk.play())
    _, chains = well_size(desk.play(rules="tsu", mode="endless"))
    assert min(blocks, chains) > 0.75 * size[1] and abs(blocks - chains) <= size[1] // 10


def test_every_cell_of_chains_is_solid_in_a_small_terminal(desk):
    cells = desk.play(solo("endless", "tsu", start=STAIRS)).screen.cells()
    paper = next(cell.bg for row in cells for cell in row if cell.data == ".")
    faces = [cell for row in cells for cell in row if cell.data in "◉✚✦▴"]
    assert len(faces) >= 15 and paper not in {cell.bg for cell in faces}
    assert "(" not in desk.text


@pytest.mark.parametrize("size", [(80, 24), (100, 40)])
def test_a_move_in_chains_costs_under_250_bytes(desk, size):
    painter = Painter(LOOK, *size)
    desk.play(solo("endless", "tsu", start=Position((), "RG"))).wait(3)
    painter.paint(desk.app.scene())
    costs = [len(painter.paint(desk.press(key).app.scene()).encode()) for key in ["left", "right"]]
    assert 0 < max(costs) < 250
