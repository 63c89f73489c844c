"""Scenes only describe, and whatever they offer to click is an action."""

import random

import pytest

from chagok.core.events import Cleared, Locked
from chagok.core.position import Position
from chagok.ui import routes
from chagok.ui.input.touch import TOUCH
from chagok.ui.scene.game import GameScene

from helpers.desk import Desk, solo
from helpers.games import rows


@pytest.fixture
def desk(home):
    return Desk(home, graphics=True)


def hints_of(scene):
    if not isinstance(scene, GameScene):
        return scene.hints
    still = scene.still  # two at one keyboard each have their own keys
    return still.dialog.hints if still.dialog else still.hints or still.players[0].keys


def test_asking_for_a_scene_uses_nothing_up(desk):
    desk.play(solo("practice", start=Position(rows("XXX....XXX"), "I"))).press("space")
    assert desk.app.scene() == desk.app.scene()
    assert {Locked, Cleared} <= {type(cue.event) for cue in desk.app.take_cues()}
    assert desk.app.take_cues() == []


def test_seeking_in_a_replay_sets_off_no_sounds_or_effects(desk):
    desk.play(solo()).stack(40).top_out().wait(1).pick("Watch the replay").app.scene()
    desk.app.act("later")
    assert desk.game.pieces > 5 and desk.app.take_cues() == []
    assert desk.wait(0.5).app.take_cues()


@pytest.mark.slow
@pytest.mark.parametrize("pad", ["", "pad1", TOUCH])
def test_a_wanderer_can_use_every_hint_and_gets_the_same_scene_twice(desk, pad):
    luck, app, seen = random.Random(3), desk.app, set()
    for _ in range(600):
        if not app.screens:
            desk.open()
        app.pad = pad
        scene = desk.wait(0.05).app.scene()
        assert scene == app.scene()
        seen.add(type(desk.top))
        shortcut = luck.choice([each for hint in hints_of(scene) for each in hint.shortcuts])
        if shortcut.held:
            app.hold(shortcut.action, down=True)
            app.hold(shortcut.action, down=False)
        elif shortcut.action:
            app.act(shortcut.action)
        desk.settle()
    assert len(seen) >= 5


def test_a_click_does_what_it_says_whatever_its_key_is_bound_to(desk):
    keys = desk.app.settings.keys.rebound("hard_drop", ("escape",)).rebound("restart", ("enter",))
    desk.app.change(desk.app.settings.changed(keys=keys))
    desk.play(solo()).app.act("back")
    assert "PAUSED" in desk.text and desk.game.pieces == 0

    desk.app.act("select")  # Resume
    desk.app.key = None  # and nothing below is a key
    while not desk.top.match.end:
        desk.wait(0.2).app.hold("hard_drop", down=True)
    desk.wait(1.1).app.act("down")
    desk.app.act("select")  # Main menu, where the Enter key would play again
    assert "Replays" in desk.settle().text


def test_a_hint_shows_the_button_of_a_gamepad(desk):
    desk.open(routes.Settings()).open(routes.Keys()).press("pad1:down")
    assert [hint.keys for hint in desk.app.scene().hints] == ["↑ ↓", "A", "Back", "B"]
    assert [hint.keys for hint in desk.press("up").app.scene().hints][1:] == ["Enter", "Del", "Esc"]
