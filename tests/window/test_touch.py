"""Layouts for fingers, on screens of every shape."""

import random
from itertools import combinations

import pytest

from chagok.core.inputs import Button
from chagok.gfx.fingers import Fingers
from chagok.gfx.painter import Painter
from chagok.hosts.window.raster import measure
from chagok.ui.input.touch import TOUCH
from chagok.ui.views.coach import key_caps

from helpers.desk import Desk, duel, solo

PHONES = [(390, 844), (360, 620), (844, 390), (667, 340), (390, 664), (844, 320)]


@pytest.fixture
def desk(home):
    desk = Desk(home, graphics=True)
    desk.app.pad = TOUCH
    return desk


def overlap(one, other):
    return all(
        abs(2 * (one[n] - other[n]) + one[n + 2] - other[n + 2]) < one[n + 2] + other[n + 2] - 4
        for n in (0, 1)
    )


@pytest.mark.slow(keep_every=8)
@pytest.mark.parametrize("size", [*PHONES, (820, 1180), (64, 64)])
def test_a_wandering_finger_always_has_something_in_reach(desk, size):
    luck, fingers = random.Random(sum(size)), Fingers(desk.app)
    painter = Painter(measure, *size, touch=True)
    desk.app.override("language", luck.choice(["en", "ko"]))
    for _ in range(300):
        if not desk.app.screens:
            desk.open()
        scene = desk.wait(luck.choice([0.02, 0.3])).app.scene()
        fingers.look_at(scene, picture := painter.paint(scene, desk.app.now))
        assert any(target.action for target in picture.targets), scene
        middles = [(x + w / 2, y + h / 2) for (x, y, w, h), *_ in picture.targets]
        assert size not in PHONES or all(0 < x < size[0] and 0 < y < size[1] for x, y in middles)
        start = luck.choice(middles)
        end = luck.choice([start, start, luck.choice(middles)])
        fingers.down(number := luck.randrange(2), *start)
        fingers.move(number, *end)
        fingers.up(number, *end)


@pytest.mark.parametrize("size", PHONES)
@pytest.mark.parametrize("wells", [1, 2, 3, 8])
def test_buttons_are_a_fingers_width_and_cover_no_well(desk, size, wells):
    names = (["modern", "tsu"] * 4)[:wells]
    setup = duel(*names).with_bots([0, *[1] * (wells - 1)]) if wells > 1 else solo("practice")
    painter = Painter(measure, *size, touch=True)
    buttons = [target.box for target in painter.paint(desk.play(setup).app.scene(), 0).targets]
    boxes = [player.well for player in painter._layout.players]
    assert len(buttons) >= 9 and min(min(box[2:]) for box in buttons) >= 37
    assert not any(overlap(*pair) for pair in combinations(buttons + boxes, 2))
    assert boxes[0].width >= 110 and all(box.height < boxes[0].height * 1.1 for box in boxes)


def test_a_thumb_that_goes_on_dropping_does_not_leave_the_results(desk):
    fingers, painter = Fingers(desk.app), Painter(measure, *PHONES[0], touch=True)

    def tap_after(seconds):
        scene = desk.wait(seconds).app.scene()
        fingers.look_at(scene, painter.paint(scene, desk.app.now))
        fingers.down(0, 300, 820)
        fingers.up(0, 300, 820)

    desk.open().pick("Blocks").press("enter")
    for _ in range(60):
        tap_after(0.25)
    assert "Play again" in desk.text
    tap_after(1)
    assert "Play again" not in desk.text


def test_a_hint_shows_the_buttons_signs(desk):
    keys = [Button.LEFT_WALL, Button.ANTICLOCKWISE, Button.FLOOR, Button.CLOCKWISE]
    desk.app.releases = True
    assert key_caps(desk.app, keys) == "◀ to the wall, ↺, ▼ to the floor, ↻"
