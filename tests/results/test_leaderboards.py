"""Checking runs, keeping the best, and a real server that times them."""

import base64
import random
import time

import pytest

from chagok.bots.player import BotPlayer
from chagok.core.inputs import Attack, Button, ButtonInput
from chagok.core.ticks import SECOND
from chagok.match.games import RULE_SETS
from chagok.net.reasons import Refusal
from chagok.net.run_client import Run
from chagok.net.run_messages import ShowBoard, StartRun
from chagok.progress.boards import BOARDS
from chagok.replay.recording import Recording
from chagok.server.database import engine
from chagok.server.leaderboards import queries
from chagok.server.leaderboards.checks import Checked, check_run
from chagok.server.leaderboards.tickets import Receipt, Signer, Ticket

from helpers.accounts import ask
from helpers.postgresql import Line
from helpers.results import add_players, opened, rows_of
from helpers.runs import quick_run

SPRINT = Ticket("run", 1, "sprint", "2027-01-31", 7, 1801353600.0)


def played(setup):
    """A bot's game, as a person's. Returns the replay, and how many seconds it took."""
    recording = Recording.begin(setup)
    match = recording.match
    bot = BotPlayer(match, 0, level=4)
    while not match.end:
        recording.advance(max(0, bot.wake - match.tick))
        if key := bot.step():
            recording.apply(0, key)
    return recording.take(), match.tick / SECOND


@pytest.fixture(scope="module")
def sprint():
    return played(BOARDS["sprint"].setup(7, ""))


def test_an_honest_run_counts(sprint):
    data, seconds = sprint
    checked = check_run(data, SPRINT, seconds + 1)
    assert (
        checked.cost == checked.ticks == round(seconds * SECOND) - BOARDS["sprint"].mode.countdown
    )


@pytest.mark.parametrize(("extra", "reason"), [(20, "run_slow"), (-10, "run_fast")])
def test_the_servers_clock_must_agree(sprint, extra, reason):
    data, seconds = sprint
    assert check_run(data, SPRINT, seconds + extra)[0] == reason


@pytest.mark.parametrize(
    "change", [{"seed": 8}, {"level": 2}, {"rules": RULE_SETS["pocket"]}, {"strength": 200}]
)
def test_it_must_be_the_game_that_was_started(change):
    setup = BOARDS["sprint"].setup(7, "")
    data, seconds = quick_run(setup._replace(seats=(setup.seats[0]._replace(**change),)))
    assert check_run(data, SPRINT, seconds)[0] == "run_other"


def test_another_goal_or_no_result_does_not_count():
    setup = BOARDS["sprint"].setup(7, "")
    data, seconds = quick_run(setup._replace(mode=setup.mode.read_values({"goal": 1})))
    assert check_run(data, SPRINT, seconds)[0] == "run_other"
    assert check_run(quick_run(setup)[0], SPRINT, seconds)[0] == "run_no_result"


@pytest.mark.parametrize(
    "inputs", [[Attack(1, True, 0)], [ButtonInput(Button.UNDO)], [ButtonInput(Button.LEFT)] * 300]
)
def test_only_keys_that_a_person_can_press_count(inputs):
    data, seconds = quick_run(BOARDS["ultra"].setup(7, ""), inputs)
    assert check_run(data, SPRINT._replace(board="ultra"), seconds)[0] == "impossible"


@pytest.mark.slow
def test_a_changed_replay_never_counts_and_never_raises(sprint):
    (data, seconds), rng = sprint, random.Random(1)
    for _ in range(200):
        at = rng.randrange(len(data))
        changed = rng.choice([data[:at], data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]])
        assert not isinstance(check_run(changed, SPRINT, seconds), Checked)


def test_a_ticket_cannot_be_changed_or_used_as_a_receipt():
    signer = Signer("key")
    token = signer.write(SPRINT)
    assert signer.read_ticket(token) == SPRINT
    forged = [token[:at] + "é" + token[at + 1 :] for at in range(len(token))]
    for wrong in *forged, "", Signer("other").write(SPRINT), signer.write(Receipt("run", "0", 0)):
        with pytest.raises(Refusal):
            signer.read_ticket(wrong)


def test_each_period_keeps_a_players_best_and_only_its_replay(database):
    def store(run, player, ticks, day, keys=None):
        began_at = time.mktime(time.strptime(day, "%Y-%m-%d")) + 12 * 3600
        ticket = Ticket(run, player, "sprint", day, 7, began_at)
        with engine.writing(made) as db:
            queries.store_run(db, ticket, Checked(ticks, 0, ticks, keys or run), run.encode())

    def top(period):
        with made.connect() as db:
            return [(each.name, each.ticks) for each in queries.top_of(db, "sprint", period, 9)]

    with opened(database) as made:
        with engine.writing(made) as db:
            add_players(db, "Mina", "Jo")
        store("a", 1, 900, "2027-01-05")
        store("b", 1, 800, "2027-01-06")
        store("c", 1, 850, "2027-01-07")
        store("d", 2, 800, "2027-02-01")
        store("e", 1, 999, "2027-02-02")
        assert top("all") == [("Mina", 800), ("Jo", 800)]
        assert top("2027-02") == [("Jo", 800), ("Mina", 999)]
        assert [row.data for row in rows_of(database, "replays")] == [b"b", b"d", b"e"]
        for again in ("e", 1, 1, "2027-02-02", "new keys"), ("f", 2, 1, "2027-02-02", "e"):
            with pytest.raises(Refusal, match="sent before"):
                store(*again)
        store("g", 2, 999, "2027-06-01")
        assert top("2027-02") == [] and len(top("all")) == 2
        with made.connect() as db:
            assert [entry.place for entry in queries.bests_of(db, 2)] == [2]
            assert (queries.replay_of(db, "b"), queries.replay_of(db, "e")) == (b"b", None)


def play_for(crowd, client, board="ultra"):
    client.start(StartRun(board, ""))
    ticket = crowd.until(lambda: client.ticket)
    client.ticket = None
    data, seconds = quick_run(BOARDS[board].setup(ticket.seed, ticket.day))
    assert seconds < 1
    return ticket.ticket, data


def test_a_run_outlasts_the_database_and_a_restart_and_counts_once(serve, crowd, postgresql):
    name, line = postgresql.new_database(), Line(postgresql.port)
    server = serve("--database", postgresql.url(name, line.port))
    ask(server, "Mina", "claim", name="Mina")
    client, kept = crowd.join(server, "boards", secret="Mina"), []
    client.on_run = lambda run, is_unsent: kept.append(run)
    ticket, data = play_for(crowd, client)
    line.cut()
    client.end(ticket, data)
    assert crowd.until(lambda: client.results.get(ticket)).reason == "no_database"
    server.close()
    line.close()

    other = crowd.join(serve("--database", postgresql.url(name)), "boards", secret="Mina")
    other.add(kept[-1])
    result = crowd.until(lambda: other.results.pop(ticket, None))
    assert (result.reason, result.all_time, result.month) == ("", 1, 1)
    other.show(ShowBoard("ultra", "month"))
    assert [(row.name, row.own) for row in crowd.until(lambda: other.board).rows] == [
        ("Mina", True)
    ]
    other.add(kept[-1])
    assert crowd.until(lambda: other.results.pop(ticket, None)).reason == "run_twice"
    other.add(kept[-1]._replace(replay=base64.b64encode(data + b"!").decode()))
    assert crowd.until(lambda: other.results.pop(ticket, None)).reason == "run_other"
    assert not other.unsent


def test_what_a_server_will_not_start(serve, crowd):
    server = serve()
    ask(server, "Mina", "claim", name="Mina")
    guest, mina = (crowd.join(server, "boards", secret=secret) for secret in ("guest", "Mina"))
    guest.start(StartRun())
    mina.start(StartRun("daily-blocks", "2001-01-01"))
    assert crowd.until(lambda: guest.declined).reason == "claim_first"
    assert crowd.until(lambda: mina.declined).reason == "run_day"
    mina.start(StartRun("daily-blocks", today := queries.day_at(time.time())))
    assert crowd.until(lambda: mina.ticket).seed == int("90" + today.replace("-", ""))
    mina.add(Run(ticket="made up", digest="0" * 64))
    assert crowd.until(lambda: mina.results.get("made up")).reason == "run_unknown"


def test_a_run_in_a_terminal(serve, terminal, cli):
    server = serve()
    assert cli("account", server.url, "--claim", "Mina")[0] == 0
    term = (
        terminal("join", server.url).until("Listed rooms").pick("Leaderboards").until("Nobody yet")
    )
    term.press_until("\x1b[B", "> Mode").send("\x1b[C").until("Ultra").pick("Play")
    term.until("no pausing").send("r").playing()
    term.drop_until("Play again")
    term.until("Your place: 1 this month, 1 of all time").pick("Leaderboard").until("> 1  Mina")
