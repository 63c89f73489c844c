"""Accounts on real servers, and `chagok account`."""

import contextlib
import io
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis as RedisConnection

from chagok.core.problem import Problem
from chagok.net.encoding import encode
from chagok.net.identity import Identity
from chagok.net.messages import Hello, Rename
from chagok.server.database.engine import database_url, make_engine, upgrade
from chagok.server.forwarded_hello import read_forwarded, write_forwarded

from helpers import SAMPLES
from helpers.accounts import ask, begin, outcome
from helpers.postgresql import PASSWORD, Line
from helpers.server import Redis, Server, answer, eventually, program
from helpers.terminal import CHAGOK, PATIENCE


def is_up(server):
    return json.loads(server.get("healthz")[1])["database"]


def name_in_room(crowd, server, room, **hello):
    return crowd.join(server, room=room, **hello).me.name


def test_two_processes_that_start_together_know_the_same_players(database, tmp_path, crowd):
    with contextlib.ExitStack() as stack:
        redis = Redis(tmp_path)
        stack.callback(redis.kill)

        def start(name):
            server = Server(tmp_path / name, ["--database", database, "--redis", redis.url], {})
            stack.callback(server.close)
            return server

        with ThreadPoolExecutor() as pool:
            one, two = pool.map(start, ["one.log", "two.log"])
        claims = begin(one, "a", "claim", name="Mina"), begin(two, "b", "claim", name="MlNA")
        first, second = map(outcome, claims)
        assert [first, second].count("name_taken") == 1
        owner, name = ("a", "Mina") if second == "name_taken" else ("b", "MlNA")

        code = ask(one, owner, "link").code
        waiting = begin(one, owner, "wait")
        assert ask(two, "the phone's secret", "enter", code=code, kind="browser").name == name
        assert [device.kind for device in outcome(waiting).devices] == ["computer", "browser"]

        # The room is in the first process, so those who come by the second use a tunnel.
        assert name_in_room(crowd, one, "ROOM", name="Mina") == "Mina (guest)"
        guest = crowd.join(one, room="ROOM", name="Jo")
        guest.ask(Rename("M1NA!"))
        crowd.until(lambda: guest.me.name == "M1NA! 2 (guest)")
        traffic = stack.enter_context(RedisConnection.from_url(redis.url).pubsub())
        traffic.psubscribe("*")
        assert traffic.get_message(timeout=PATIENCE)
        assert name_in_room(crowd, two, "ROOM", name="Jo", secret="the phone's secret") == name
        carried = str(list(iter(lambda: traffic.get_message(timeout=0.01), None)))
        assert '"who"' in carried and "phone" not in carried
        with two.socket() as forger:
            hello = write_forwarded(Hello("join", "ROOM", name="Eve"), Identity("", "x", 1, "Boss"))
            forger.send(hello)
            assert answer(forger) == "welcome"
            assert json.loads(forger.recv(PATIENCE))["faces"][-1]["name"] == "Eve"
        for log in one.log, two.log:
            assert not any(word in log for word in ("Traceback", "down", "phone", code, PASSWORD))


def test_an_identity_goes_through_a_tunnel_and_a_hello_with_none_is_a_guests():
    hello, who = Hello("join", "ROOM", name="Mina"), Identity("192.0.2.7", "hash", 3, "미나")
    assert read_forwarded(write_forwarded(hello, who)) == (hello, who)
    assert read_forwarded(encode(hello)) == (hello, Identity(name="Mina (guest)"))


def test_guests_play_on_while_the_database_is_away(postgresql, serve, crowd, monkeypatch):
    with contextlib.closing(Line(postgresql.port)) as line:
        url = postgresql.url(postgresql.new_database(), line.port)
        monkeypatch.setenv("CHAGOK_DATABASE", url.replace("postgresql:", "postgres:"))
        line.cut()
        server = serve()
        assert not is_up(server) and "the database is down" in server.log
        assert ask(server, "mina", "claim", name="Mina") == "no_database"
        line.is_cut = False
        eventually(lambda: is_up(server))
        assert ask(server, "mina", "claim", name="Mina").name == "Mina"
        players = crowd.duel(server, server)

        line.flowing.clear()
        mina = crowd.join(server, room="HUNG", name="Mina", secret="mina")
        assert (mina.me.name, mina.refusals[0].reason) == ("Mina (guest)", "all_guests")
        assert ask(server, "mina") == "no_database" and not is_up(server)
        crowd.finish(*players)
        line.flowing.set()
        eventually(lambda: is_up(server))
        assert name_in_room(crowd, server, "BACK", secret="mina") == "Mina"

        line.flowing.clear()
        eventually(lambda: not is_up(server))
        server.process.terminate()  # a query that hangs does not hold up the exit
        crowd.until(lambda: server.process.poll() == 0)
        assert PASSWORD not in server.log


def test_a_server_that_cannot_write_still_serves_guests(serve, crowd, tmp_path):
    (tmp_path / "file").touch()
    server = serve("--data", tmp_path / "file" / "data")
    guest = crowd.join(server, name="Jo", secret="jo")
    assert (guest.me.name, guest.refusals) == ("Jo", [])
    assert ask(server, "jo", "claim", name="Jo") == "no_database"
    (tmp_path / "file").unlink()
    eventually(lambda: is_up(server))


@pytest.mark.parametrize("size", [0, 5000], ids=["not SQLite", "cut short"])
def test_a_damaged_database_is_refused_and_left_alone(tmp_path, size):
    data = (SAMPLES / "server-v1.sqlite3").read_bytes()[:size] or b"my notes\n" * 99
    (path := tmp_path / "server.sqlite3").write_bytes(data)
    engine = make_engine(database_url(None, str(tmp_path)))
    with pytest.raises(Problem, match=r"server\.sqlite3: cannot be read: .*database"):
        upgrade(engine)
    engine.dispose()
    assert path.read_bytes() == data


def test_the_command(serve, cli, crowd, home, monkeypatch):
    server = serve()

    def account(device, *words, status=0):
        monkeypatch.setenv("CHAGOK_HOME", str(home / device))
        done, printed, errors = cli("account", server.url, *words)
        assert done == status, errors
        assert "not encrypted" in errors
        return errors if status else printed

    def as_json(*words):
        return json.loads(account(*words, "--json"))

    assert as_json("desk") == {"name": None, "devices": []}
    assert "has no account here" in account("desk", "--link", status=2)
    claimed = as_json("desk", "--claim", " 미나 ", "--link")
    assert (claimed["name"], claimed["code_seconds"]) == ("미나", 600)
    assert "already claimed" in account("laptop", "--claim", "ㅁㅣㄴㅏ", status=2)
    assert "You are 미나." in account("laptop", "--code", claimed["code"].lower())
    assert "is wrong" in account("spare", "--code", claimed["code"], status=2)
    typed = f"\ufeff {claimed['recovery']}\r\n".encode()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    assert "Recovery code: " in account("spare", "--code", "-")
    assert (
        as_json("desk", "--bot-name", "Deep", "--claim", "Deep")["devices"][0]["kind"] == "program"
    )

    bot = [*CHAGOK, "join", server.url, "--room", "ROOM", "--bot", "1", "--name", "Deep"]
    watcher = crowd.join(server, name="미나.")
    with subprocess.Popen(bot) as playing:
        try:
            crowd.until(lambda: len(watcher.room.faces) == 2)
        finally:
            playing.kill()
    assert [face.name for face in watcher.room.faces] == ["미나. (guest)", "Deep"]

    data = as_json("desk", "--export")
    assert [device["this"] for device in data["devices"]] == [True, False, False]
    assert len(as_json("desk", "--remove", data["devices"][1]["id"])["devices"]) == 2
    assert "You are a guest" in account("laptop")
    assert "not this account's name" in account("spare", "--delete", "Jo", status=2)
    assert as_json("spare", "--delete", "미나")["name"] is as_json("desk")["name"] is None

    with server.socket() as socket:
        socket.send(encode(Hello("account", secret="any")))
        socket.send('{"type": "account", "action": "become"}')
        assert answer(socket) == "bad_message"
    assert ask(server, "") == "no_secret"
    server.close()
    assert "cannot connect" in account("desk", status=1)


def test_the_command_claims_nothing_with_a_key_that_is_not_kept(cli, home):
    home.touch()
    status, _, errors = cli("account", "http://127.0.0.1:9", "--claim", "Mina")
    assert status == 1 and "cannot keep its key" in errors and "device-key.json" in errors


def test_a_terminal_claims_and_an_ssh_key_joins_it(serve, terminal, ssh, crowd, tmp_path):
    key = tmp_path / "id"
    subprocess.run([program("ssh-keygen"), "-qt", "ed25519", "-N", "", "-f", key], check=True)
    server = serve("--ssh-port", 0)
    visitor, keyless = ssh(server, key), ssh(server)
    mina = terminal("join", server.url, "--name", "Mina").pick("Account").until("not encrypted")
    mina.pick("Claim a name").until("look-alike").send("\r").until("shown only this once")
    mina.listen(0.5).pick("I have kept it").pick("Add a device").until("It works once")
    (code,) = re.findall(r"\b\w{3}-\w{3}-\w{3}\b", mina.screen.text)

    visitor.pick("Online").pick("Account").pick("Enter a device code").until("Get one with")
    visitor.send(code + "\r").until("You are Mina.")
    assert "not encrypted" not in visitor.screen.text
    mina.until("Added: SSH key")
    visitor.send("\x1b").pick("Quick match").until("Looking for")
    other = crowd.join(server, "quick", name="mina")
    assert [face.name for face in other.room.faces] == ["Mina", "mina (guest)"]

    keyless.pick("Online").pick("Account").until("without an SSH key").until("ssh-keygen")
    # Anybody can work out the hash of a public key, so it must be no good as a secret.
    (folder,) = (tmp_path / "home" / "server" / "visitors").iterdir()
    assert ask(server, folder.name).name == ""
