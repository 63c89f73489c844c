"""One rule for people's text, whichever Unicode this Python has."""

import sys
import unicodedata

import pytest

from chagok.core.characters import replace_unsafe
from chagok.core.problem import Problem, plain
from chagok.match.setup import NAME
from chagok.replay.format import pack_header, read_replay
from chagok.storage.settings_file import load_settings
from chagok.ui import routes
from chagok.vt.keyboard import Keyboard

from helpers.desk import Desk, duel, solo

# A joiner, Unicode 15, a character that no Unicode has yet, tags, a skin tone, and Persian.
NAMES = [
    "me 👩\u200d🔧",
    "a\U0001fae8b",
    "a\U0003fff0",
    "🏴\U000e0067\U000e0062\U000e007f",
    "👍🏽\u2764\ufe0f",
    "\u0645\u06cc\u200c\u0631\u0648\u0645",
]


def test_all_that_python_calls_printable_is_allowed_and_no_control_is():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    printable = "".join(filter(str.isprintable, everything))
    assert replace_unsafe(printable, "") == printable
    allowed = replace_unsafe(everything, "")
    assert not {"Cc", "Cs", "Zl", "Zp"} & set(map(unicodedata.category, allowed))
    overrides = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not overrides & set(map(unicodedata.bidirectional, allowed))


@pytest.mark.parametrize("character", "\0\n\x1b\x7f\x85\x9b\u2028\u200f\u202e\u2067\ud800", ids=ord)
def test_what_could_act_on_a_screen_is_refused_and_never_shown(character):
    assert plain(f"a{character}b") == "a?b"
    with pytest.raises(Problem, match="not allowed"):
        NAME.read(f"a{character}b", "name")


@pytest.mark.parametrize(
    "name", ["\u3164", "\u200b \u200d", "\u2800\ufe0f", "\U000e0067"], ids=ascii
)
def test_a_name_that_cannot_be_seen_is_no_name(desk, name):
    assert NAME.read(name, "name") == ""
    assert read_replay(pack_header(solo(name=name))[0]).setup.seats[0].name == ""
    desk.open(routes.Settings()).pick("Name").top.type(name, composing=False)
    assert desk.press("enter").app.settings.name == ""


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_is_typed_saved_played_under_and_drawn_in_its_place(desk, home, name):
    keyboard = Keyboard()
    keyboard.typing = True
    desk.open(routes.Settings()).pick("Name")
    for typed in keyboard.feed(name.encode(), 0):
        desk.top.type(typed.text, composing=False)
    desk.press("enter")
    assert load_settings(desk.folders.settings_file).name == name

    match = duel("modern", "tsu")
    later, nameless = Desk(home).play(match), Desk(home / "other").play(match)
    lines = zip(later.text.splitlines(), nameless.text.splitlines(), strict=True)
    assert len([one for one, other in lines if one != other]) == 1
    assert "\u200d" not in later.painted()
    (saved,) = later.wait(6).store.replays(0, 9)[1]
    assert saved.setup.seats[0].name == name
