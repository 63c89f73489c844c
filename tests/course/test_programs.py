"""The course's programs, played as a reader would, with no packages and in the C locale."""

import ctypes
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from helpers import ROOT
from helpers.terminal import DOWN, LEFT, RIGHT, UP

EXAMPLES = ROOT / "examples"
FLAT_I = "|[][][][] . . . . . .|\n+"


def script(program, before):
    """Python that runs a program after some other code. Seed 672 deals I, I and O."""
    return (
        f"import random, runpy, sys, time; sys.path.insert(0, {str(EXAMPLES)!r})\n"
        f"random.seed(672)\n{before}\n"
        f"runpy.run_module({program!r}, run_name='__main__')"
    )


@pytest.fixture
def start(terminal):
    def start(program, *words, before=""):
        python = [sys.executable, "-S", "-B", "-c", script(program, before)]
        return terminal(*words, program=python, env={"LANG": "C", "LC_ALL": "C"})

    return start


def quits(term):
    assert term.send("q").exit_status() == 0
    assert term.left_behind() == []


def test_1_draws_a_board(terminal):
    term = terminal(program=[sys.executable, "-B", EXAMPLES / "ch01_board.py"])
    assert term.until("| . . .[][][] . . . .|\n+").exit_status() == 0


def test_2_drops_a_piece_to_the_floor(start):
    term = start("ch02_falling", before="time.sleep = lambda seconds: None")
    assert term.until("| . . .[][][] . . . .|\n+").exit_status() == 0
    assert term.output.count(b"[][][]") == 13 and term.screen.text.count("[]") == 4


def test_3_steers_between_the_walls_and_ignores_other_keys(start):
    term = start("ch03_keys").until("Q quits")
    term.send("ㅂx\x1a\x1c\x1b[15~".encode() + LEFT * 5).until("|[][][] .")
    quits(term.send(b"\x1bOC" * 9).until(".[][][]|"))


def test_4_turns_away_from_the_wall_and_stacks(start):
    term = start("ch04_turning").until("Q quits")
    term.send(LEFT + UP + b" ").until(FLAT_I)
    quits(term.until(lambda: term.screen.text.count("[]") == 8))


def test_5_clears_a_line(start):
    term = start("ch05_game").until("Q quits")
    for keys, cells_then in (UP, 8), (UP + RIGHT * 4, 12), (RIGHT * 7, 6):
        term.send(keys + b" ").until(lambda n=cells_then: term.screen.text.count("[]") == n)
    quits(term.until("Score 100"))
    assert b"You scored 100." in term.output


def test_5_ends_when_the_stack_reaches_the_top(start):
    term = start("ch05_game", before="import ch03_keys; ch03_keys.DELAY = 0.005")
    term.until("GAME OVER")
    quits(term)


def test_6_is_in_colour_and_never_wipes_the_screen_again(start):
    term = start("ch06_stages").until("Q quits")
    term.send(UP + b" ").until(FLAT_I)
    assert term.screen.cells()[14][1].bg == "cyan" and term.screen.fact("Stage") == "1"
    quits(term)
    assert term.output.count(b"\x1b[2J") == term.output.count(b"Stage") == 1


WINDOW_PLAYER = """
import pygame
pygame.display.init()
for key in pygame.K_UP, pygame.K_RIGHT, pygame.K_SPACE:
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))

def look():
    def cell(x, y):
        return pygame.display.get_surface().get_at((x * 32 + 16, y * 32 + 16))
    if cell(13, 3) == pygame.Color("gold"):  # the O is next, so the first I has locked
        print([x for x in range(10) if cell(1 + x, 15) == pygame.Color("cyan3")])
        pygame.event.post(pygame.event.Event(pygame.QUIT))

pygame.display.flip = look
"""


def test_7_plays_in_a_window():
    command = [sys.executable, "-B", "-c", script("ch07_window", WINDOW_PLAYER)]
    env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0 and done.stdout.endswith("[1, 2, 3, 4]\nYou scored 0.\n")


def test_7_says_what_to_install(start):
    assert start("ch07_window").until("This chapter needs pygame-ce").exit_status() == 1


def test_8_pops_four_of_a_colour(start):
    term = start("ch08_chains", before="random.choice = lambda pairs: 'RR'").until("Q quits")
    term.send(" ").until(lambda: term.screen.text.count("R ") == 6)  # with the preview
    quits(term.send(" ").until("Score 40"))


def test_9_records_a_game_and_shows_it_again(start, tmp_path):
    term = start("ch09_replay", "record", "mine.txt", before="random.randrange = lambda _: 672")
    quits(term.until("Q quits").send(UP + DOWN + b" ").until(FLAT_I))
    words = (tmp_path / "mine.txt").read_text().split()
    assert [word for word in words if word != "fall"] == ["672", "turn", "down", "drop"]
    quits(start("ch09_replay", "watch", "mine.txt").until("The end").until(FLAT_I))


@pytest.mark.parametrize(
    ("command", "content", "said"),
    [
        ("watch", None, "No such file"),
        ("watch", b"", "starts with its seed"),
        ("watch", b"\xef\xbb\xbf1 left \x1b[2J", r"word 3 is '\x1b[2j'"),
        ("watch", b"\xff", "can't decode"),
        ("record", b"my homework", "already exists"),
        ("play", None, "record FILE, watch FILE, test"),
    ],
)
def test_9_says_what_is_wrong_and_loses_nothing(example, tmp_path, command, content, said):
    path = tmp_path / "mine.txt"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(SystemExit) as stopped:
        example("ch09_replay").main([command, str(path)])
    assert said in stopped.value.code
    assert (path.read_bytes() if path.exists() else None) == content


def test_10_plays_by_itself(start):
    term = start("ch10_bot").until("Watching")
    quits(term.until(lambda: term.screen.text.count("[]") > 8))
    assert b"The bot cleared" in term.output


@pytest.mark.parametrize("way", ["Ctrl-C", "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_the_terminal_is_put_back_after(start, way):
    term = start("ch06_stages").until("Q quits")
    if way == "Ctrl-C":
        assert term.send("\x03").exit_status() == 0
    else:
        term.process.send_signal(signal.Signals[way])
        assert term.exit_status() == 128 + signal.Signals[way]
    assert term.left_behind() == []


def test_a_mistake_in_the_rules_can_be_read_afterwards_and_is_recorded(start, tmp_path):
    mistake = "import ch05_game; ch05_game.steered = None"
    term = start("ch09_replay", "record", "mine.txt", before=mistake)
    assert term.until("Q quits").send(LEFT).until("TypeError").exit_status() == 1
    assert term.left_behind() == ["traceback"]
    assert term.output.index(b"\x1b[?1049l") < term.output.index(b"Traceback")
    assert (tmp_path / "mine.txt").read_text().split()[1:] in (["left"], ["fall"])


def test_closing_the_terminal_ends_the_game(start):
    term = start("ch06_stages")
    term.until("Q quits").hang_up()
    assert term.process.wait(20) != 0


def test_without_a_terminal_there_is_one_clear_line(example, capsys):
    with pytest.raises(SystemExit, match="Run this in a terminal"):
        example("ch05_game").main()


def test_windows_keys_are_read_and_its_console_is_put_back(example, monkeypatch):
    typed, modes = list("\xe0H\x00M\xe0Px qleft over"), []

    def get_mode(console, mode):
        mode._obj.value = 3

    kernel = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=lambda _, m: modes.append(m))
    keyboard = SimpleNamespace(kbhit=typed.__len__, getwch=lambda: typed.pop(0), get_osfhandle=int)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setitem(sys.modules, "msvcrt", keyboard)
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        patch.setattr(signal, "SIGBREAK", 21, raising=False)
        patch.setattr(sys, "stdout", SimpleNamespace(fileno=lambda: 1))
        windows = example("terminal")
        with windows.game_settings():
            actions = [windows.read_key(1) for _ in range(6)]
    assert actions == ["turn", "right", "down", None, "drop", "quit"]
    assert (modes, typed, windows.read_key(0)) == ([7, 3], [], None)
