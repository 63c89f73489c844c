"""Playing, through the screens and the painter."""

import pytest

from chagok.core.position import Position
from chagok.core.rules import NEWEST_REVISION
from chagok.match.games import GAMES, RULE_SETS, rule_sets_in
from chagok.replay.format import read_replay
from chagok.replay.playback import rerun
from chagok.replay.recording import Recording
from chagok.ui import routes
from chagok.ui.input.keys import Key

from helpers.desk import Desk, solo
from helpers.games import rows


def x(desk):
    return desk.game.falling.piece.x


def test_two_presses_of_enter_start_a_game_after_a_countdown(desk):
    desk.open().press("enter enter")
    seen = [desk.app.scene().still.players[0].banner.text for _ in "321" if desk.wait(0.6)]
    assert seen == ["3", "2", "1"]
    assert desk.wait(0.3).screen.ghost()


@pytest.mark.parametrize("rules", GAMES["blocks"].rule_sets)
def test_every_rule_set_is_in_the_menu_and_is_remembered(desk, home, rules):
    desk.open().pick("Blocks").press("o").choose("Rules")
    while f" {rules.title()} " not in desk.text:
        desk.press("right")
    assert desk.press("enter enter").game.rules.name == rules
    assert Desk(home).open().pick("Blocks").press("enter").game.rules.name == rules


def test_a_pause_hides_the_well_and_stops_the_clock(desk):
    desk.play().stack(6).press("c p")
    scene, tick = desk.app.scene(), desk.game.tick
    player = scene.still.players[0]
    assert (player.well.rows, player.queue.pieces, player.hold.pieces, scene.moving_pieces) == (
        (),
        (),
        (),
        (None,),
    )
    assert desk.app.deadline() is None
    assert desk.wait(100).press("p").wait(1.001).game.tick == tick + 60


def test_a_stopped_process_comes_back_paused(desk):
    desk.play().app.advance(500)
    assert (desk.game.tick, "PAUSED" in desk.text) == (0, True)


def test_a_clear_flashes_and_is_named_while_keys_still_work(desk):
    slot = rows("XX........ X...XXXXXX XX.XXXXXXX")
    desk.play(start=Position(slot, "TO")).press("up left left v up space left")
    assert "T-SPIN" in desk.text and "DOUBLE" in desk.text
    assert len(desk.app.scene().still.players[0].well.flash) == 20
    assert x(desk) == 3
    assert not desk.wait(0.25).app.scene().still.players[0].well.flash
    assert "T-SPIN" not in desk.wait(2).text


def test_back_to_back_and_combo_are_shown(desk):
    desk.play(start=Position(rows("XXXXXXXXX. " * 9), "II"))
    for _ in range(2):
        desk.press("up f space").wait(0.2)
    assert (desk.screen.fact("Back to back"), desk.screen.fact("Combo")) == ("x1", "x1")


def test_a_sprint_sets_a_best_and_the_next_is_paced_against_it(desk):
    desk.play(mode="sprint").stack(999, 0.3).wait(1.1)
    assert "FINISHED!" in desk.text and "New personal best: 0:3" in desk.text
    assert "Singles: " in desk.text
    desk.pick("Play again").stack(40, 0.6)
    assert desk.screen.fact("Pace").startswith("+")
    assert "Number 2 of 2. Personal best: 0:3" in desk.stack(999, 0.3).wait(1.1).text
    assert "Sprint, level 1" in desk.wait(1).pick("Main menu").pick("Profile").pick("Scores").text


def test_the_end_says_why_and_is_deaf_for_a_moment(desk):
    desk.play()
    while not desk.game.end:
        desk.wait(0.15).press("space")
    assert "GAME OVER" in desk.press("space enter q escape r").wait(0.9).text
    assert " out: a " in desk.wait(0.2).press("space").text


def test_zen_is_scored_when_the_player_ends_it(desk):
    desk.play(mode="zen").stack(5).press("escape").pick("End game").wait(1.1)
    assert "New personal best" in desk.text


def test_restarting_a_long_game_asks_first(desk):
    game = desk.play(mode="zen").wait(61).game
    assert "Restarting deletes" in desk.press("r r r").text
    assert desk.press("escape p down enter enter").game is game
    assert desk.press("r down enter").game.tick == 0


@pytest.mark.parametrize("mode", ["sprint", "dig", "practice"])
def test_ending_a_game_that_would_have_no_score_asks_first(desk, mode):
    desk.play(mode=mode).stack(3).press("escape").pick("End game")
    assert f"Blocks {mode.title()}" in desk.text and "continued." in desk.text
    assert not desk.press("enter").game.end
    assert desk.press("escape").pick("End game").pick("End game").game.end


def test_restarting_a_resumed_game_asks_however_short_it_is(desk, home):
    desk.play(mode="zen").stack(3).press("q")
    later = Desk(home).open().pick("Continue")
    assert "Restarting deletes" in later.press("r").text and "Blocks Zen" in later.text
    assert "Restarting deletes" in later.press("enter r").text and later.game.pieces == 3
    assert later.pick("Restart").game.pieces == 0
    assert "PAUSED" not in later.press("r").text


def test_without_releases_a_held_drop_key_drops_once(desk):
    desk.play()
    for _ in range(20):
        desk.press("space").wait(0.033)
    assert desk.game.pieces == 1
    assert desk.wait(0.1).press("space").game.pieces == 2


def test_with_releases_a_repeat_never_drops_and_quick_presses_do(desk):
    assert desk.play().press("+space").wait(0.5).press("*space *space").game.pieces == 1
    assert desk.press("-space +space -space +space").game.pieces == 3


def test_two_keys_for_one_direction(desk):
    desk.app.settings = desk.app.settings._replace(
        keys=desk.app.settings.keys._replace(preset="vi")
    )
    assert x(desk.play().press("+h +left -h").wait(0.5)) == 0


def test_a_pause_lets_go_of_held_keys(desk):
    before = x(desk.play().press("+left"))
    assert x(desk.press("p -left p").wait(0.5)) == before


@pytest.mark.parametrize("keys", ["+left +r -r", "*left"])
def test_a_direction_held_from_before_the_game_is_picked_up(desk, keys):
    assert x(desk.play().press(keys).wait(0.5)) == 0


def test_hangul_plays_and_brings_a_hint(desk):
    desk.play().app.key(Key("c", hangul=True))
    assert desk.game.held
    assert "Korean input is on" in desk.text


def test_handling_changed_in_a_pause_applies_at_once(desk):
    desk.play().press("p").pick("Settings").choose("ARR").press("left " * 20 + "escape escape")
    assert x(desk.press("+left").wait(0.17)) == 0


def test_a_key_is_timed_from_when_it_really_went_down(desk):
    desk.app.settings = desk.app.settings.with_handling("blocks", das=55, arr=0)
    start = x(desk.play().wait(0.55 / 60))
    assert x(desk.press("+left").wait(5.4 / 60).press("-left")) == start - 1
    assert x(desk.press("+left").wait(5.6 / 60).press("-left")) == 0
    replayed = rerun(read_replay(desk.top.recording.take()))
    assert replayed.checksum() == desk.top.match.checksum()


def test_a_direction_held_through_a_pause_survives_it_with_its_charge(desk):
    start = x(desk.play())
    desk.press("+right").wait(0.1).press("+p -p").wait(2).press("+p -p")
    assert x(desk.wait(0.05)) == start + 1
    assert x(desk.wait(0.03)) == start + 2


@pytest.mark.parametrize(
    ("in_the_pause", "moved"),
    [("-right", 1), ("-right +left", -3), ("-right +left -left", 1), ("-right +down", 1)],
)
def test_keys_that_come_up_or_go_down_in_a_pause_count_after_it(desk, in_the_pause, moved):
    start = x(desk.play(start=Position((), "T")))
    desk.press("+right +p -p").wait(1).press(in_the_pause).press("+escape").wait(0.5)
    assert x(desk) == start + moved and not desk.game.score


@pytest.mark.parametrize(
    "away", [lambda desk: desk.top.look_away(), lambda desk: desk.pick("Help").press("escape")]
)
def test_a_direction_is_let_go_if_its_release_could_be_missed(desk, away):
    start = x(desk.play())
    away(desk.press("+right +p -p").wait(1))
    assert x(desk.press("escape").wait(0.5)) == start + 1


def test_a_chosen_seed_is_ranked_apart_even_after_a_break(desk, home):
    assert "New personal best" in desk.play().top_out().text
    desk.open().play(solo(seed=7)._replace(chosen_seed=True)).press("space q")
    later = Desk(home).open().pick("Continue").press("escape").top_out()
    assert "ranked apart" in later.text and "personal best" not in later.text
    assert [(top[0].table.seed, len(top)) for top in later.store.tables(9)] == [(7, 1), (None, 1)]
    assert later.press("enter").game.setup.seed == 7


def test_an_old_saved_game_goes_on_under_its_rules_and_the_next_under_ours(desk):
    desk.app.settings = desk.app.settings.with_handling("blocks", das=66)
    old = solo(rules=rule_sets_in(1)["league"].resized(8, 20))._replace(revision=1)
    desk.open(routes.Play(Recording.begin(old))).press("escape").wait(0.01)
    assert desk.press("+left").wait(0.2).game.handling.das == 70
    assert desk.press("-left").top_out().press("enter").game.setup.revision == NEWEST_REVISION
    assert desk.game.rules == RULE_SETS["league"].resized(8, 20)
