"""Keys are pressed by their place, and shown by what is printed on them."""

import pytest

from chagok.core.inputs import Button
from chagok.ui import routes
from chagok.ui.input.keys import key_cap
from chagok.ui.input.labels import labels_for
from chagok.ui.views.coach import key_caps

from helpers.desk import Desk, duel, solo

US = "qwertyuiop[]asdfghjkl;'zxcvbnm,./1"
AZERTY = "azertyuiop^$qsdfghjklmùwxcvbn,;:!&"
DVORAK = "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz1"
RUSSIAN = "йцукенгшщзхъфывапролджэячсмитьбю.1"


def labels(layout):
    return labels_for(dict(zip(US, layout, strict=True)))


@pytest.fixture
def desk(home):
    return Desk(home, graphics=True)


def hinted(hints):
    return {hint.label: hint.keys for hint in hints}


@pytest.mark.parametrize(
    ("typed", "name", "cap"),
    [
        ({"a": "q", "q": "a"}, "a", "Q"),
        ({"q": "a"}, "a", "Q"),  # a guess, from the only key that is known
        ({"q": "a", "a": "ü"}, "a", "Ü"),
        ({"1": "&"}, "1", "1"),
        ({"-": "ß"}, "-", "ß"),
        ({"z": "я"}, "z", "Z"),
        ({"[": "Dead"}, "[", "["),
        ({"a": "\x1b"}, "a", "A"),
        ({"space": "x"}, "space", "Space"),
    ],
)
def test_a_keys_cap(typed, name, cap):
    assert key_cap(name, labels_for(typed)) == cap


def test_a_games_hints_follow_the_layout_at_once(desk):
    assert hinted(desk.play().app.scene().still.hints)["half turn"] == "A"
    desk.app.label_keys(labels(AZERTY))
    hints = hinted(desk.app.scene().still.hints)
    assert (hints["half turn"], hints["quit"], hints["turn back"]) == ("Q", "A", "W")
    assert key_caps(desk.app, [Button.HALF_TURN]) == "Q"


def test_a_gamepads_buttons_keep_their_names(desk):
    desk.app.label_keys(labels(AZERTY))
    assert hinted(desk.play().press("+pad1:left").app.scene().still.hints)["turn back"] == "A"
    assert hinted(desk.open().app.scene().hints)["select"] == "A"
    on_the_pad, on_keys = desk.play(duel("modern", "modern")).app.scene().still.players
    assert (hinted(on_the_pad.keys)["turn back"], hinted(on_keys.keys)["turn back"]) == ("A", "!")


def test_help_and_the_key_bindings(desk):
    desk.app.label_keys(labels(AZERTY))
    (tables,) = desk.open(routes.Help()).app.scene().parts
    assert dict(tables.parts[0].rows)["Turn anticlockwise"] == "W !"
    desk.open().pick("Settings").pick("Key bindings").pick("Hold").press("a")
    assert "Q no longer does: Half turn" in desk.text and "Q C Shift Tab" in desk.text
    assert desk.app.settings.keys.layout()["hold"][0] == "a"


@pytest.mark.parametrize(("layout", "places"), [(AZERTY, "w t"), (DVORAK, "/ k"), (RUSSIAN, "z t")])
def test_in_the_editor_a_letter_is_the_key_that_has_it_printed_on_it(desk, layout, places):
    desk.app.label_keys(labels(layout))
    desk.play(solo("practice")._replace(scored=False)).press("e")
    assert hinted(desk.app.scene().still.hints)["clear all"] == "C"
    assert desk.press(f"{places} enter").game.position().rows == ("ZT........",)
