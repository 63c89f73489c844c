"""Bots in Python files, run in real processes."""

import json
import random
import re
import runpy
import subprocess
import sys
from unittest.mock import Mock

import pytest

from chagok import api
from chagok.bots.file_bot import FileBot
from chagok.bots.program import BotFile
from chagok.hosts import bot_process
from chagok.ui import routes

from helpers import ROOT
from helpers.accounts import ask
from helpers.desk import duel
from helpers.examples import examples_pass
from helpers.terminal import CHAGOK, PATIENCE

FIRST = 'def choose(turn):\n    return turn["moves"][0]\n'
RAISES = 'def choose(turn):\n    print("\\x1b[2Jthinking")\n    return 1 / 0\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(code, name="mine.py"):
    with open(name, "w", encoding="utf-8", newline="") as file:
        file.write(code)
    return f"py:{name}"


def run(cli, *words):
    status, out, error = cli("bot", *words, "--seed", 1, "--json")
    assert status == 0, error
    return json.loads(out), error


@pytest.mark.parametrize(("game", "rules"), [("blocks", "modern"), ("chains", "tsu")])
def test_a_starter_plays_the_same_game_as_in_the_api(cli, folder, game, rules):
    assert cli("bot", "new", game, "mine.py")[0] == 0
    result, _ = run(cli, game, "--bot", "py:mine.py", "--pieces", 40, "--save", "kept")
    assert (result["pieces"], result["topped_out"]) == (40, False)
    assert result.get("lines", 0) > 10 or result["max_chain"] >= 2
    direct = api.play(game, runpy.run_path("mine.py")["choose"], seed=1, pieces=40, rules=rules)
    assert all(direct[key] == result[key] for key in ("score", "ticks", "attack"))
    kept = api.check_replay((folder / result["replay"]).read_bytes())
    assert (kept["players"][0]["name"], kept["scored"]) == ("mine", False)


def test_a_starter_never_overwrites(cli, folder):
    write("precious")
    status, _, error = cli("bot", "new", "blocks", "mine.py")
    assert status == 2 and "mine.py: exists already" in error
    assert (folder / "mine.py").read_text() == "precious"


def test_two_files_of_different_games_play_each_other(cli):
    cli("bot", "new", "blocks", "good.py")
    result, _ = run(cli, "blocks", "--bot", "py:good.py", "--vs", write(FIRST), "--vs-game=chains")
    assert result["won"] and "forfeit" not in result


def test_a_file_has_the_pace_of_its_built_in_opponent_unless_told(cli):
    match = "chains", "--bot", write(FIRST), "--vs", "bot:2", "--pieces", 2
    assert [run(cli, *match, *more)[0]["level"] for more in ([], ["--pace", 7])] == [2, 7]


def test_a_file_may_be_untidy_and_may_import_its_neighbours(cli):
    write("def last(moves):\n    moves.reverse()\n    return dict(moves[-1])\n", "helper.py")
    code = '\ufeffimport helper\r\ndef choose(turn):\r\n    return helper.last(turn["moves"])\r\n'
    write(code + 'assert __name__ != "__main__"\r\n', "내 봇.py")
    result, _ = run(cli, "blocks", "--bot", " PY: 내 봇.py ")
    assert result["ticks"] == api.play("blocks", lambda turn: turn["moves"][0], seed=1)["ticks"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "line 3: ZeroDivisionError: division by zero"),
        ("import json; json.loads('')", "line 3: json.decoder.JSONDecodeError"),
        ("raise SystemExit", "line 3: SystemExit"),
        ("input()", "line 3: EOFError"),
        ("return {'x': 9}", "line 3: a bot must return one of turn[\"moves\"], not {'x': 9}"),
        ("turn.clear()", 'line 3: a bot must return one of turn["moves"], not None'),
        ("import time; time.sleep(600)", "line 3: still running after 1 seconds"),
        ("import os; os._exit(7)", "it exited with status 7"),
    ],
)
def test_a_bot_that_fails_forfeits_and_its_line_is_named(cli, monkeypatch, body, said):
    if "sleep" in body:
        monkeypatch.setattr(bot_process, "MOVE_SECONDS", 1)
    bot = write(f"def choose(turn):\n    pass\n    {body}\n")
    result, error = run(cli, "blocks", "--level", 1, "--vs", bot)
    assert result["won"] and said in result["forfeit"] and "mine forfeits: " in error
    assert f"    {body}\n" in error or "_exit" in body
    assert "bot_runner" not in error


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("x = 1\ndef choose(turn)\n", "mine.py, line 2: SyntaxError"),
        ("\nimport nowhere\n", "mine.py, line 2: ModuleNotFoundError"),
        ("", "mine.py: it has no function choose(turn)"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_refused_before_any_game(cli, code, said):
    status, out, error = cli("play", "chains", "--vs", write(code))
    assert (status, out) == (2, "") and f"chagok: {said}" in error


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("bot blocks --bot py:none.py", "none.py: no such file"),
        ("bot blocks --vs py:.", ".: not a file"),
        ("play --bot py:", "--bot: give a file"),
        ("play --bot mine.py", "py:FILE"),
        ("play --bot 3 --pace 3", "--pace: this is for"),
        ("bot blocks --bot py:mine.py --pace 11", "--pace: "),
        ("bot blocks --bot py:mine.py --level 3", "--level: cannot"),
        ("bot blocks mine.py", "--bot py:"),
        ("bot new blocks", "give a game and a file"),
        ("bot new blocks no/such.py", "cannot be written"),
    ],
)
def test_bad_arguments(cli, command, said):
    write(FIRST)
    status, _, error = cli(*command.split())
    assert status == 2 and said in error


def test_a_log_is_limited_and_its_end_is_kept_even_if_it_cannot_be_written(folder, monkeypatch):
    monkeypatch.setattr(bot_process, "MAX_LOG_BYTES", 100)
    write("")
    good, bad = (bot_process.BotLog(str(folder / at / "a.log")) for at in ("logs", "mine.py"))
    for number in range(1000):
        for log in good, bad:
            log.add(f"{number}\n".encode())
    kept = (folder / "logs/a.log").read_text()
    assert len(kept) <= 100 and kept.endswith("999\n")
    assert (good.is_kept, bad.is_kept, bad.last_lines()[-1]) == (True, False, "999")


def test_any_answer_is_read_or_is_a_fault():
    class Says(list):
        send = close = staticmethod(lambda *_: None)

        def receive(self):
            return self.pop() if self else None

    chance = random.Random(1)
    values = [None, 1, -1, "slow", "raised", "{x}\x1b", [], {}, 1.5]
    for _ in range(500):
        keys = chance.sample(["number", "move", "fault", "words", "file", "line"], 5)
        line = json.dumps({key: chance.choice(values) for key in keys})
        bot = FileBot(Says([line[: chance.choice([None, None, 9])]]))
        assert not bot.is_loading and str(bot.fault).isprintable()


def test_api_play_takes_rules_by_name_or_from_a_file(folder):
    write('game = "blocks"\n[well]\nwidth = 6\n', "narrow.toml")
    turns = []

    def choose(turn):
        turns.append(turn)
        return turn["moves"][0]

    api.play("blocks", choose, pieces=1, rules=folder / "narrow.toml")
    assert (turns[0]["width"], len(turns[0]["moves"][0]["after"][0])) == (6, 6)
    for rules in "tsu", "nothing", 5:
        with pytest.raises(ValueError, match="rule"):
            api.play("blocks", choose, rules=rules)


def test_a_move_of_chains_is_worked_out_under_the_rules_that_are_played(folder):
    write('game = "chains"\n[well]\nwidth = 8\nheight = 8\n', "wide.toml")
    wells = []

    def choose(turn):
        wells.extend([turn["field"], turn["moves"][-1]["after"]])
        return turn["moves"][-1]

    api.play("chains", choose, pieces=3, rules="wide.toml")
    assert wells[1] == wells[2] and wells[3] == wells[4]


def test_on_screen_prints_wait_until_the_end_and_a_new_game_reads_the_file_again(terminal, home):
    term = terminal("play", "blocks", "--no-countdown", "--bot", write(RAISES))
    term.until("Play again").until("mine forfeits: mine.py, line 3: ZeroDivisionError")
    write("def choose(turn):\n    return 'mended'\n")
    term.pick("Play again").until("line 2").until("Play again")
    assert b"thinking" not in term.output
    term.send("q")
    assert term.exit_status() == 0 and not term.left_behind()
    assert b"?[2Jthinking" in term.output
    assert "thinking" in (home / "bot-logs/mine.log").read_text()


def test_a_file_plays_on_a_servers_bot_ladder(serve, crowd):
    server = serve()
    code = FIRST.replace("    return", '    assert not turn["board"]\n    return')
    command = "join", server.url, "--ranked", "--bot", write(code), "--json"
    with subprocess.Popen([*CHAGOK, *command], stdout=subprocess.PIPE) as bot:
        try:
            ask(server, "Rival", "claim", name="Rival")
            rival = crowd.take_seat(crowd.join(server, "ranked", secret="Rival", program=True))
            crowd.until(lambda: rival.live and any(rival.live.match.wins))
            assert rival.live.match.moves == 1
            rival.close()
            printed = json.loads(bot.communicate(timeout=PATIENCE)[0])
        finally:
            bot.kill()
    assert printed["forfeit"] == "mine.py, line 2: AssertionError" and printed["played"] == 1
    ladder = json.loads(server.get("api/standings/blocks?bots=1")[1])["players"]
    assert {player["name"] for player in ladder} == {"mine", "Rival"}


def test_the_examples_in_the_guide_run(cli, monkeypatch, folder):
    text = (ROOT / "docs/own-bot.md").read_text("utf-8")
    for command in re.findall(r"^chagok (bot .*?)(?: +#.*)?$", text, re.MULTILINE):
        short = [] if " new " in command else ["--pieces", 5]
        status, _, error = cli(*command.split(), *short)
        assert (status, error) == (0, ""), command
    monkeypatch.syspath_prepend(folder)
    assert examples_pass(text)
    del sys.modules["mine"]

    anything, blocks, chains, broken = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert "forfeit" not in run(cli, "chains", "--bot", write(anything), "--pieces", 3)[0]
    assert run(cli, "blocks", "--bot", write(blocks), "--pieces", 50)[0]["lines"] >= 15
    assert run(cli, "chains", "--bot", write(chains), "--pieces", 30)[0]["max_chain"]
    complaint, *_ = run(cli, "blocks", "--bot", write(broken))[1].splitlines()
    assert f"\n{complaint}\n" in text


def test_the_host_of_an_ssh_visitor_cannot_start_a_file(folder, monkeypatch):
    """Even if a screen should ask for one, a built-in bot plays instead."""
    visitor = pytest.importorskip("chagok.hosts.worker.visitor")
    write(f"open({str(folder / 'ran')!r}, 'w')\n{FIRST}")
    terminal_host = Mock()
    monkeypatch.setattr(visitor, "TerminalHost", terminal_host)
    monkeypatch.setattr(visitor, "RemoteConsole", Mock())
    monkeypatch.setattr(visitor, "SshDevice", Mock())
    monkeypatch.setenv("CHAGOK_SITE", "http://game.test/")
    visitor.run_game((80, 24), 0, guest=True)
    app = terminal_host.call_args.args[0]
    setup = duel("modern", "modern").with_bots([0, 10])
    app.open(routes.Play(setup, commands={1: BotFile(str(folder / "mine.py"), "mine")}))
    match = app.screens[-1].match
    for _ in range(2000):
        if not match.games[1].pieces:
            app.screens[-1].opponents.bots.work_or_skip()
    assert match.games[1].pieces == 1
    assert app.host.programs is None and not (folder / "ran").exists()
