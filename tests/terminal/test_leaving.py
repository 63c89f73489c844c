"""Every way out, through a real pty."""

import json
import os
import resource
import select
import shlex
import shutil
import signal
import subprocess
import sys
import termios
import tty

import pytest

from chagok import api
from chagok.replay.format import read_replay

from helpers.terminal import BLOCKS, CHAGOK, KITTY_ANSWERS


def continues(terminal, score):
    term = terminal().until("Continue").send("\r").until("PAUSED")
    return term.until(lambda: term.screen.fact("Score") == score)


def score_after_two_drops(term):
    for _ in range(2):
        before = term.screen.fact("Score")
        term.drop().until(lambda before=before: term.screen.fact("Score") != before)
    return term.screen.fact("Score")


@pytest.mark.parametrize(
    ("way", "status"),
    [
        (b"q", 0),
        (b"\x03", 130),
        (b"\x1b[99;5u", 130),
        (signal.SIGTERM, 1),
        (signal.SIGHUP, 1),
        (signal.SIGQUIT, 1),
    ],
)
def test_the_terminal_is_restored_and_the_game_is_kept(terminal, way, status):
    term = terminal(*BLOCKS, answers=KITTY_ANSWERS).playing()
    score = score_after_two_drops(term)
    term.send(way) if isinstance(way, bytes) else term.process.send_signal(way)
    assert (term.exit_status(), term.left_behind()) == (status, [])
    assert continues(terminal, score)


def test_a_closed_terminal_keeps_the_game(terminal):
    term = terminal(*BLOCKS).playing()
    score = score_after_two_drops(term)
    term.hang_up()
    assert term.process.wait(20) == 1
    assert continues(terminal, score)


def test_a_kill_keeps_the_game_as_last_saved(terminal, home):
    term = terminal(*BLOCKS).playing().drop(2)

    def saved_scores():  # on a slow machine the first save comes before the second drop
        replays = [read_replay(path.read_bytes()) for path in home.glob("replays/*.chagok")]
        return [str(replay.chunks[-1].score) for replay in replays]

    term.until(lambda: saved_scores() == [term.screen.fact("Score")])
    term.process.kill()
    term.process.wait()
    assert continues(terminal, term.screen.fact("Score"))


def test_a_fault_of_ours_restores_the_terminal_and_keeps_the_game(terminal):
    broken = (
        "import sys, chagok.cli.main as m, chagok.ui.screens.play.play as p;"
        "p.PlayScreen.command = lambda *_: 1 / 0; sys.exit(m.main())"
    )
    term = terminal(*BLOCKS, program=(sys.executable, "-c", broken)).playing().drop()
    score = term.screen.fact("Score")
    assert (term.send("p").exit_status(), term.left_behind()) == (1, [])
    assert "internal error" in term.screen.text
    assert continues(terminal, score)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pty that holds 6 kB")
def test_unread_keys_do_not_spill_into_the_shell(terminal):
    term = terminal(*BLOCKS).playing()
    term.process.send_signal(signal.SIGSTOP)
    os.waitpid(term.process.pid, os.WUNTRACED)
    term.send(b"q" + b"x" * 6000).listen(0.05)  # more than one read takes
    term.process.send_signal(signal.SIGCONT)
    assert term.exit_status() == 0
    tty.setcbreak(term.slave, termios.TCSANOW)
    assert not select.select([term.slave], [], [], 0.1)[0]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_ctrl_z_gives_the_shell_back_and_fg_returns_paused(terminal, home):
    term = terminal(program=("bash", "--norc", "--noediting", "-i"), env={"PS1": "ready> "})
    term.until("ready>").send(shlex.join([*CHAGOK, *BLOCKS]) + "\n").playing()
    assert term.send(b"\x1a").until("Stopped").until("ready>").left_behind() == []
    term.send("fg\n").until("PAUSED").send("p").playing().drop().send("q")
    assert term.until("ready>").left_behind() == []
    (file,) = home.glob("replays/*")
    assert api.check_replay(file.read_bytes())["players"][0]["pieces"] == 1


def test_no_terminal_gets_one_line():
    done = subprocess.run(CHAGOK, input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "needs a terminal" in done.stderr


def test_a_dumb_terminal_gets_one_line(terminal):
    term = terminal(env={"TERM": "dumb"})
    assert (term.exit_status(), term.output.count(b"\n"), b"\x1b" in term.output) == (1, 1, False)


def test_a_read_only_home_plays_and_says_so(terminal, home):
    home.mkdir(0o555)
    term = terminal(*BLOCKS, "--height", 4).until("not being kept").drop(6).until("Play again")
    assert "not being kept" in term.screen.text
    assert (term.send("q").exit_status(), list(home.iterdir())) == (0, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_loses_nothing_that_was_there(terminal, home):
    term = terminal(*BLOCKS).playing().drop().send("p")
    term.until(lambda: list(home.glob("replays/*.chagok")))
    (file,) = home.glob("replays/*")
    before = file.read_bytes()
    resource.prlimit(term.process.pid, resource.RLIMIT_FSIZE, (len(before) + 5,) * 2)
    term.send("p").drop().send("p").until("not being kept")
    assert (term.send("q").exit_status(), file.read_bytes()) == (0, before)


def test_two_whole_games_at_once_are_both_scored_and_check(terminal, cli):
    terms = [terminal(*BLOCKS, "--height", 4).playing() for _ in range(2)]
    for _ in range(6):
        terms[0].send(" ")
        terms[1].drop()
    for term in terms:
        assert term.until("Best on this one").send("q").exit_status() == 0
    scores = json.loads(cli("scores", "--json")[1])
    assert [entry["rules"] for entry in scores] == ["modern 10x4"] * 2
    for entry in scores:
        with open(entry["replay"], "rb") as file:
            assert api.check_replay(file.read())["players"][0]["score"] == entry["score"] > 0
