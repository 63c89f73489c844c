"""Drawing, through a real pty."""

import os
import re
import sys
import termios
from pathlib import Path

import pytest

from helpers.terminal import BLOCKS, KITTY_ANSWERS, LEFT, RIGHT


def test_play_never_clears_the_screen(terminal):
    term = terminal(*BLOCKS).playing()
    start = len(term.output)
    term.send(LEFT).drop(3).send("p").until("PAUSED").send("p").playing()
    assert not re.search(rb"\x1b\[\d*J", term.output[start:])


@pytest.mark.parametrize("answers", [KITTY_ANSWERS, {}])
def test_large_frames_are_synchronized_only_where_offered(terminal, answers):
    term = terminal(*BLOCKS, answers=answers).playing().send("p").until("PAUSED").listen(0.1)
    assert term.output.count(b"[?2026h") == term.output.count(b"[?2026l")
    assert (b"[?2026h" in term.output) == bool(answers)


def test_a_stalled_terminal_does_not_stall_the_game(terminal, home):
    term = terminal(*BLOCKS).playing()
    termios.tcflow(term.slave, termios.TCOOFF)
    start = len(term.listen(0.1).output)
    for _ in range(100):
        term.send(LEFT).listen(0.002).send(RIGHT).listen(0.002)
    term.drop().send("p").until(lambda: list(home.glob("replays/*.chagok")))
    assert len(term.output) == start
    termios.tcflow(term.slave, termios.TCOON)
    term.until("PAUSED")
    assert len(term.output) - start < 5000  # the frames between were skipped


def test_resizing_recentres_pauses_and_scales(terminal):
    term = terminal(*BLOCKS).playing()
    left = term.screen.ghost()[0]
    term.resize(120, 30)
    term.until(lambda: term.screen.ghost()[:1] >= [left + 20])
    term.resize(40, 12)
    term.until("Too small").until("56x24")
    term.resize(140, 50)
    term.until("PAUSED").send("p").playing()
    assert len(term.screen.ghost()) == 12


@pytest.mark.parametrize("size", [(1, 1), (10, 3)])
def test_a_tiny_terminal_can_still_quit(terminal, size):
    term = terminal(size=size)
    term.until(lambda: b"[2J" in term.output)
    assert term.send("q").exit_status() == 0


@pytest.mark.parametrize(
    ("env", "colour"),
    [
        ({"COLORTERM": "truecolor"}, {"48;2"}),
        ({}, {"48;5"}),
        ({"TERM": "never-heard-of-it"}, {"basic"}),
        ({"NO_COLOR": "1"}, set()),
    ],
)
def test_colour_depths(terminal, env, colour):
    output = terminal(*BLOCKS, env=env).playing().output
    found = {kind.decode() for kind in re.findall(rb"48;[25]", output)}
    assert (found or {"basic" for _ in re.findall(rb"[\[;]9[0-7][;m]", output)}) == colour


@pytest.mark.parametrize("env", [{"LANG": "C"}, {"LC_ALL": "POSIX"}, {"LANG": "ko_KR.EUC-KR"}])
def test_ascii_where_the_locale_is_not_utf8(terminal, env):
    assert terminal(*BLOCKS, env=env).until("::").output.isascii()


def test_the_language_follows_the_locale_unless_told(terminal):
    korean = {"LANG": "ko_KR.UTF-8"}
    assert "Settings" not in terminal(env=korean).until("설정").screen.text
    assert "설정" not in terminal("--lang", "en", env=korean).until("Settings").screen.text


@pytest.mark.skipif(sys.platform != "linux", reason="counts wake-ups in /proc")
@pytest.mark.parametrize(
    ("arguments", "keys", "text"), [((), "\r", "Marathon"), (BLOCKS, "p", "PAUSED")]
)
def test_a_still_screen_never_wakes(terminal, arguments, keys, text):
    def switches():
        tasks = Path(f"/proc/{term.process.pid}/task")
        return [
            re.findall(r"ctxt_switches:\s+(\d+)", (tasks / t / "status").read_text())
            for t in os.listdir(tasks)
        ]

    term = terminal(*arguments)
    term.until(lambda: term.screen.text.strip()).send(keys).until(text)
    term.until(lambda: switches() == (term.listen(0.3) and switches()))
    before = switches()
    term.listen(2)
    assert switches() == before
