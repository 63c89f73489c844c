"""Ctrl and Alt, through a real pty, in both of the dialects that report them."""

import pytest

from chagok.core.inputs import Button, ButtonInput, Stroke
from chagok.replay.timeline import Timeline
from chagok.storage.replays import load_replay

from helpers.terminal import BLOCKS, KITTY_ANSWERS

# Each key's code in the kitty protocol, and on Windows. A letter's is its own.
CODES = {"ctrl": (57442, 17), "alt": (57443, 18), "tab": (9, 9), "escape": (27, 27)}
CODES |= {letter: (ord(letter), ord(letter.upper())) for letter in "cqxz"} | {"space": (32, 32)}


def kitty(name, down, held):
    modifiers = 1 + 4 * ("ctrl" in held) + 2 * ("alt" in held)
    return f"\x1b[{CODES[name][0]};{modifiers}:{1 if down else 3}u"


def windows(name, down, held):
    modifiers = 8 * ("ctrl" in held) + 1 * ("alt" in held)  # together, these two are AltGr
    return f"\x1b[{CODES[name][1]};0;0;{int(down)};{modifiers};1_"


class Player:
    def __init__(self, terminal, home, dialect, settings, arguments):
        home.mkdir()
        (home / "config.toml").write_text(settings)
        self.term = terminal(*arguments, answers=KITTY_ANSWERS).playing()
        self._home, self._dialect, self._held = home, dialect, set()

    def press(self, keys):
        """Each key goes down and up. After + it only goes down, and after - it only comes up."""
        for word in keys.split():
            name = word.lstrip("+-")
            if not word.startswith("-"):
                self._held.add(name)
                self.term.send(self._dialect(name, True, self._held))
            if not word.startswith("+"):
                self._held.remove(name)
                self.term.send(self._dialect(name, False, self._held))
        return self.term

    def buttons_pressed(self):
        (file,) = (self._home / "replays").iterdir()
        inputs = [given for _, _, given in Timeline(load_replay(str(file))).inputs()]
        buttons = [given for given in inputs if isinstance(given, ButtonInput)]
        return [given.button for given in buttons if given.stroke is not Stroke.RELEASE]


@pytest.fixture(params=[kitty, windows])
def play(request, terminal, home):
    def start(settings="", arguments=BLOCKS):
        return Player(terminal, home, request.param, settings, arguments)

    return start


def test_a_bound_ctrl_is_the_games_until_it_is_pressed_afresh_in_the_pause(play):
    player = play('[keys]\nsoft_drop = ["ctrl"]')
    player.press("+ctrl c z escape c z").until("PAUSED")
    assert player.press("-ctrl escape x escape +ctrl c").exit_status() == 130
    assert player.buttons_pressed() == [
        Button.SOFT_DROP,
        Button.HOLD,
        Button.ANTICLOCKWISE,
        Button.CLOCKWISE,
    ]


def test_ctrl_may_belong_to_one_of_two_players(play):
    player = play('[player2]\nsoft_drop = ["ctrl"]', (*BLOCKS, "--vs", "local"))
    assert player.press("+ctrl c -ctrl escape").until("PAUSED").process.poll() is None
    assert player.press("q").exit_status() == 0


def test_alt_tab_does_not_hold_and_alt_gr_c_does_not_quit_but_ctrl_c_does(play):
    player = play()
    player.press("+alt tab space -alt +ctrl +alt c z q -alt -ctrl x")
    assert player.press("+ctrl c").exit_status() == 130
    assert player.buttons_pressed() == [Button.CLOCKWISE]


def test_a_bound_alt_leaves_only_tab_to_the_desktop(play):
    player = play('[keys]\nsoft_drop = ["alt"]')
    assert player.press("+alt tab x +ctrl z -ctrl -alt q").exit_status() == 0
    assert player.buttons_pressed() == [Button.SOFT_DROP, Button.CLOCKWISE, Button.ANTICLOCKWISE]


def test_a_terminal_that_cannot_report_ctrl_by_itself_keeps_ctrl_c(terminal, home):
    home.mkdir()
    (home / "config.toml").write_text('[keys]\nsoft_drop = ["ctrl"]')
    assert terminal(*BLOCKS).playing().send(kitty("c", True, {"ctrl"})).exit_status() == 130
