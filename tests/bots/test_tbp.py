import contextlib
import json
import signal
import subprocess
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.blocks.game import BlocksGame
from chagok.bots.blocks.bot import BlocksBot
from chagok.bots.match_bots import MatchBots
from chagok.bots.player import BotForfeit
from chagok.bots.tbp import outside_bot
from chagok.bots.tbp.messages import RULES, read_move, write_move, write_start
from chagok.bots.tbp.server import Server
from chagok.bots.trial import solo_trial, versus_trial
from chagok.core.game import GameSetup
from chagok.core.inputs import Attack, Button, ButtonInput
from chagok.core.problem import Problem
from chagok.core.slices import finish
from chagok.hosts.program import split_command
from chagok.match.match import Match
from chagok.modes.catalogue import TRIAL
from chagok.replay.recording import Recording

from helpers.bots import OUR_BOT, Stub
from helpers.desk import solo
from helpers.fuzz import mutated
from helpers.games import last_placement
from helpers.terminal import CHAGOK


def move(piece, orientation, x, y, spin="none"):
    return {"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin}


def start(diagram="", queue="TIO", **more):
    rows = [*reversed(diagram.split()), *["." * 10] * 40][:40]
    board = [[None if cell == "." else cell for cell in row] for row in rows]
    message = {"hold": None, "queue": list(queue), "combo": 0, "back_to_back": False}
    return {"type": "start", "board": board} | message | more


@pytest.mark.parametrize(
    "piece, orientation, cells",
    [
        ("O", "north", [(5, 5), (5, 6), (6, 5), (6, 6)]),
        ("O", "east", [(5, 4), (5, 5), (6, 4), (6, 5)]),
        ("O", "south", [(4, 4), (4, 5), (5, 4), (5, 5)]),
        ("O", "west", [(4, 5), (4, 6), (5, 5), (5, 6)]),
        ("I", "north", [(4, 5), (5, 5), (6, 5), (7, 5)]),
        ("I", "east", [(5, 3), (5, 4), (5, 5), (5, 6)]),
        ("I", "south", [(3, 5), (4, 5), (5, 5), (6, 5)]),
        ("I", "west", [(5, 4), (5, 5), (5, 6), (5, 7)]),
        ("T", "south", [(4, 5), (5, 4), (5, 5), (6, 5)]),
        ("S", "east", [(5, 5), (5, 6), (6, 4), (6, 5)]),
        ("J", "north", [(4, 5), (4, 6), (5, 5), (6, 5)]),
    ],
)
def test_a_piece_is_placed_by_the_centre_that_the_protocol_names(piece, orientation, cells):
    written = move(piece, orientation, 5, 5)
    assert list(read_move(written).piece.cells) == cells
    assert write_move(read_move(written)) == written


def test_a_conversation_with_the_real_program():
    slot = "GG........ G...GGGGGG GG.GGGGGGG GGGG.GGGGG"
    spin = move("T", "south", 2, 2, "full")
    messages = [
        {"type": "rules", "randomizer": "seven_bag"},
        {"type": "something new"},
        start(slot, "STZ", randomizer={"type": "seven_bag", "bag_state": ["I"]}),
        {"type": "suggest"},
        {"type": "play", "move": spin},
        {"type": "new_piece", "piece": "I"},
        {"type": "suggest"},
        {"type": "stop"},
        {"type": "suggest"},
        {"type": "quit"},
        {"type": "rules"},
    ]
    lines = "".join(json.dumps(message) + "\r\n" for message in messages)
    done = subprocess.run(
        [*CHAGOK, "bot", "blocks", "--tbp"], input=lines, capture_output=True, text=True
    )
    info, ready, first, second, stopped = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr, ready) == (0, "", {"type": "ready"})
    assert set(info) == {"type", "name", "version", "author", "features"}
    assert first["moves"][0] == spin
    assert {each["location"]["type"] for each in second["moves"]} <= {"S", "Z"}
    assert second["moves"] and stopped["moves"] == []


def test_a_bad_line_is_named_and_the_rest_go_on():
    lines = ["{oops", json.dumps(start() | {"queue": ["Q"]}), '{"type": "rules"}']
    done = subprocess.run(
        [*CHAGOK, "bot", "blocks", "--tbp"], input="\n".join(lines), capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, '{"type":"ready"}')
    assert "line 1: not valid JSON" in done.stderr and "line 2: queue[0]" in done.stderr


@given(mutated(start("GG.GGGGGGG")), mutated({"type": "play", "move": move("T", "north", 4, 1)}))
def test_the_server_survives_any_message(begin, play):
    server = Server(3)
    for message in begin, {"type": "suggest"}, play, {"type": "suggest"}:
        with contextlib.suppress(Problem):
            answer = server.answer(json.dumps(message))
            assert answer is None or json.loads(answer)["type"] == "suggestion"


class Wire:
    """Our server at the other end, with all that it was told."""

    def __init__(self, *scripted):
        self.server, self.told, self.scripted = Server(6), [], list(scripted)
        self.lines = [self.server.greeting()]

    def send(self, line):
        self.told.append(json.loads(line))
        if answer := self.server.answer(line):
            scripted = self.scripted and "suggestion" in answer
            self.lines.append(json.dumps(self.scripted.pop()) if scripted else answer)

    def receive(self):
        return self.lines.pop(0) if self.lines else None

    def close(self):
        pass


@pytest.mark.slow
def test_a_guest_is_started_again_only_after_garbage():
    wire, recording = Wire(), Recording.begin(solo_trial(RULES, 10, 1))
    bots = MatchBots(recording, {0: ""}, lambda _: wire)
    game = recording.match.games[0]
    for _ in bots.play_out(60):
        if game.pieces == 30 and not game.garbage.waiting and game.tick % 5 == 0:
            recording.apply(0, Attack(2))
    kinds = [message["type"] for message in wire.told]
    assert (game.pieces, bots.forfeits(), game.tally.lines > 15) == (60, [], True)
    assert kinds[:5] == ["rules", "start", "suggest", "play", "new_piece"]
    assert (kinds.count("start"), kinds.count("stop")) == (2, 1)
    assert "G" in wire.told[kinds.index("stop") + 1]["board"][0]


@given(mutated({"type": "suggestion", "moves": [move("T", "north", 4, 0)]}), st.integers(0, 9))
def test_any_suggestion_is_played_or_forfeits(suggestion, seed):
    match = Match(versus_trial([RULES] * 2, [1, 1], seed))
    situation = BlocksBot().see(match, 0)
    with contextlib.suppress(BotForfeit):
        assert situation.allows(
            finish(outside_bot.OutsideBot(Wire(suggestion)).think(situation))[0]
        )


def test_the_first_legal_move_is_played():
    letter = BlocksGame(RULES, GameSetup(TRIAL, 1)).position().queue[0]
    moves = [move(letter, "north", 4, 9), {}, move(letter, "north", 2, 0, "full")]
    recording = Recording.begin(solo_trial(RULES, 10, 1))
    wire = Wire({"type": "suggestion", "moves": moves})
    finish(MatchBots(recording, {0: ""}, lambda _: wire).play_out(1))
    assert last_placement(recording.match.games[0]).piece.cells == read_move(moves[2]).piece.cells


FAULTS = {
    "greet(); hear('suggest')": "sent no suggestion in 1 seconds",
    "greet(); sys.exit('out of cheese')": "exited with status 1 (out of cheese)",
    "greet()\nwhile True: say('noise')": "it ",
    "greet()\nwhile True: print('x' * 9999, end='')": "flooded its output",
    "greet()\nwhile True: print('x' * 9999, file=sys.stderr)": "sent no suggestion",
    "greet(); subprocess.Popen(['sleep', '100']); os._exit(3)": "exited with status 3",
    "greet(); os.close(1)": "closed its output",
    "print('\\x1b[2Jhello', flush=True)": '"?[2Jhello", which is no JSON',
    "say('info'); hear('rules'); say('error', reason='unsupported_rules')": "unsupported_rules",
    "greet(); hear('suggest'); say('suggestion', moves=[])": "suggested no move",
    "q = greet()['queue']; hear('suggest'); say('suggestion', moves=[move(q[0], 4, 7)])": "4, 7",
    "q = greet()['queue']; hear('suggest'); say('suggestion', moves=[move(q[2], 4, 0)])": "illegal",
}


@pytest.mark.parametrize("code, reason", FAULTS.items(), ids=range(len(FAULTS)))
def test_a_bad_bot_forfeits_with_a_reason_and_leaves_nothing(
    code, reason, cli, tmp_path, monkeypatch
):
    monkeypatch.setattr(outside_bot, "ANSWER_SECONDS", 1 if "sent no" in reason else 5)
    stub = Stub(tmp_path, code)
    status, out, err = cli(
        "bot", "blocks", "--level", 1, "--seed", 1, "--vs", stub.command, "--json"
    )
    result = json.loads(out)
    assert (status, result["won"]) == (0, True)
    assert reason in result["forfeit"] and "forfeits: " in err
    give_up = time.monotonic() + 10
    while not stub.gone():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def test_our_own_bot_plays_as_a_guest_in_a_terminal(terminal):
    game = terminal("play", "blocks", "--no-countdown", "--vs", f"tbp:{OUR_BOT}")
    game.until("Chagok").until(lambda: any(f"{n}." in game.screen.text for n in (1, 2)))
    assert game.send("q").exit_status() == 0 and b"forfeit" not in game.output


def test_a_forfeit_is_shown_and_a_name_stays_text(terminal, tmp_path):
    stub = Stub(tmp_path, "greet('\\x1b]0;Evil\\x07'); hear('suggest'); sys.exit(3)")
    game = terminal("play", "blocks", "--no-countdown", "--vs", stub.command)
    game.until("You win!").until("?]0;Evil? forfeits: it exited with status 3").until(stub.gone)
    assert (game.send("q").exit_status(), game.left_behind()) == (0, [])


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_no_process_outlives_the_game(ending, terminal, tmp_path):
    stub = Stub(tmp_path, "")
    game = terminal("play", "blocks", "--vs", stub.command).until(lambda: len(stub.pids) == 2)
    game.until("NEXT").process.send_signal(signal.Signals[ending])
    game.until(stub.gone)


def test_a_program_that_cannot_start_is_bad_input(cli):
    status, _, err = cli("play", "blocks", "--vs", "tbp:/no/such/bot")
    assert status == 2 and "/no/such/bot: cannot be started" in err
    assert "10 x 20" in cli("play", "chains", "--vs", "tbp:true")[2]


@pytest.mark.parametrize("previews", [0, 1, 5, 6])
def test_a_guest_is_told_what_is_left_in_the_bag(previews):
    rules = RULES._replace(pieces=RULES.pieces._replace(previews=previews))
    match = Match(solo(rules=rules, seed=5))
    dealt = match.games[0].position(ahead=30).queue
    for placed in range(9):
        told = json.loads(write_start(BlocksBot().see(match, 0)))["randomizer"]
        seen = placed + 1 + previews
        rest_of_bag = dealt[seen : seen // 7 * 7 + 7]
        assert (told["type"], told["bag_state"]) == ("seven_bag", sorted(rest_of_bag))
        match.apply(0, ButtonInput(Button.HARD_DROP))


@pytest.mark.parametrize(
    ("command", "windows", "words"),
    [
        (r'"C:\Program Files\cc.exe" -c a\b#', True, [r"C:\Program Files\cc.exe", "-c", r"a\b#"]),
        (r"C:\O'Neil\bot.exe", True, [r"C:\O'Neil\bot.exe"]),
        (r"'my bot' a\ b #1", False, ["my bot", "a b", "#1"]),
    ],
)
def test_a_command_is_split_as_its_system_would(command, windows, words):
    assert split_command(command, windows) == words
