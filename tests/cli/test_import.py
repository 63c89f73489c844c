import json
import random

import pytest

from chagok.core.inputs import Handling
from chagok.core.problem import Problem
from chagok.ui.stored.settings import Settings, read_settings, write_settings
from chagok.ui.stored.tetrio import import_config

CUSTOM = {
    "moveLeft": ["KEYJ", "", None],
    "moveRight": ["KEYL"],
    "softDrop": ["KEYK", "NUMPAD2"],
    "hardDrop": ["SPACE"],
    "rotateCCW": ["KEYA", "CONTROLLEFT"],
    "rotateCW": ["KEYD", "KEYJ"],
    "rotate180": [None, ""],
    "hold": ["SHIFTLEFT", "SHIFTRIGHT", "GAMEPAD4"],
    "exit": ["ESCAPE"],
    "retry": ["BACKQUOTE"],
    "chat": ["KEYT"],
}
CONFIG = {
    "controls": {"style": "custom", "custom": CUSTOM, "sensitivity": 0.5},
    "handling": {
        "das": "7.3",
        "arr": 0.4,
        "dcd": "1",
        "sdf": "41",
        "safelock": False,
        "irs": "off",
    },
    "volume": {"music": 0},
}


def imported(**parts):
    return import_config(json.dumps(parts), Settings())


def test_handling_and_keys_are_taken_over():
    settings, notes = imported(**CONFIG)
    assert settings.handling == Handling(73, 4, 0, 10, 0, buffer=False)
    assert settings.chains_handling == Settings().chains_handling
    keys = settings.keys.layout()
    assert (keys["left"], keys["soft_drop"], keys["restart"]) == (("j",), ("k", "2"), ("`",))
    assert (keys["anticlockwise"], keys["hold"]) == (("a", "ctrl"), ("shift",))
    assert (keys["clockwise"], keys["left_wall"]) == (("d",), ("home",))
    assert [note.render(str) for note in notes] == [
        "The key GAMEPAD4 is left out.",
        "The key J is left out.",
    ]


@pytest.mark.parametrize(("style", "drop"), [("guideline", "space"), ("WASD", "s")])
def test_custom_keys_count_only_in_the_custom_style(style, drop):
    settings, notes = imported(controls={"style": style, "custom": CUSTOM})
    assert settings.keys.layout()["hard_drop"][0] == drop
    assert "j" not in settings.keys.layout()["left"] and not notes


def test_a_number_that_we_do_not_have_becomes_the_nearest():
    settings, notes = imported(handling={"das": 0.5, "arr": 1.25, "sdf": 6})
    assert settings.handling[:3] == (10, 12, 6)
    assert notes[0].render(str) == "DAS was 0.5. The nearest here is 1."


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("[]", "not a TETR.IO config"),
        ("{", "not valid JSON"),
        ('{"handling": 3}', "handling"),
        ('{"handling": {"das": "NaN"}}', "handling.das"),
        ('{"handling": {"arr": true}}', "handling.arr"),
        ('{"controls": {"style": "mine"}}', "controls.style"),
        ('{"controls": {"custom": {"hold": [3]}}}', "controls.custom.hold"),
    ],
)
def test_a_bad_config_is_refused_with_its_place(text, place):
    with pytest.raises(Problem, match=place):
        import_config(text, Settings())


def test_any_config_is_refused_or_gives_settings_that_can_be_read_back():
    chance = random.Random(7)
    odd = [None, "", "x", "\x1b", -1, 0, 1e300, "1e3", True, [], {}, [[]], ["KEYA"] * 9, ["\x1b"]]
    taken = 0
    for _ in range(500):
        config = json.loads(json.dumps(CONFIG))
        for _ in range(2):
            table = chance.choice([config["handling"], config["controls"]["custom"]])
            table[chance.choice(list(table))] = chance.choice(odd)
        try:
            settings, _ = imported(**config)
        except Problem:
            continue
        taken += 1
        assert read_settings(write_settings(settings)) == settings
    assert 50 < taken < 450


def test_the_command_shows_the_changes_and_keeps_the_old_file(cli, home, tmp_path):
    (file := tmp_path / "config.ttc").write_text(json.dumps(CONFIG), "utf-8-sig")
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(old := "# mine\n[handling]\ndas = 9\n")
    status, output, _ = cli("import", file)
    assert status == 0 and "DAS 150 ms (9F) -> 122 ms (7.3F)" in " ".join(output.split())
    assert (home / "config-before-import.toml").read_text() == old
    assert json.loads(cli("config", "show")[1])["handling"]["das"] == 7.3
    assert "already match" in cli("import", file)[1]
    assert len(list(home.glob("*.toml"))) == 2


def test_a_bad_file_changes_nothing(cli, home, tmp_path):
    (file := tmp_path / "config.ttc").write_text('{"handling": {"das": 6, "arr": "fast"}}')
    status, _, errors = cli("import", file)
    assert status == 2 and "config.ttc: handling.arr" in errors
    assert not (home / "config.toml").exists()


def test_a_pasted_config_is_shown_before_it_is_taken(desk):
    desk.open().pick("Settings").pick("Import from TETR.IO").top.type("{", False)
    assert "not valid JSON" in desk.press("enter").text
    desk.press("delete").top.type(json.dumps(CONFIG, indent=2), False)
    assert "167 ms (10F) → 122 ms (7.3F)" in desk.press("enter").text
    assert desk.app.settings == Settings()
    assert "122 ms" in desk.press("enter").text and desk.app.settings.handling.das == 73
