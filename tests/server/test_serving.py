import contextlib
import json
import os
import signal
import socket
import ssl
import subprocess
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosed

from chagok.core.inputs import Button, ButtonInput
from chagok.net import limits
from chagok.net.encoding import encode
from chagok.net.messages import AddBot, Hello, Moves, Ping, Remove

from helpers.server import answer, eventually, free_port, greet, listening, program
from helpers.terminal import CHAGOK


def test_headless_bots_play_a_match_and_print_the_same_result(serve, crowd, cli):
    server = serve()
    assert server.url == f"http://127.0.0.1:{server.port}/"
    person = crowd.join(server, room="T 1", name="Jo")
    commands = [["--bot", "3", "--game", "chains"], ["--watch", "--name", "S"]]
    others = [
        subprocess.Popen(
            [*CHAGOK, "join", server.url, "--room", "t1", "--headless", "--json", *words],
            stdout=subprocess.PIPE,
        )
        for words in commands
    ]
    crowd.until(lambda: len(person.room.faces) == 2 and person.room.spectators)
    crowd.start(person)
    crowd.until(lambda: person.press(ButtonInput(Button.HARD_DROP)) or person.live.finished)
    results = [json.loads(other.communicate(timeout=20)[0]) for other in others]
    checked = json.loads(cli("replay", results[0]["replay"], "--check", "--json")[1])
    for result in results:
        assert (result["room"], result["winner"]) == ("T1", "Bot 3")
        assert (result["ticks"], result["checksum"]) == (checked["ticks"], checked["checksum"])
    assert checked["checksum"] == f"{person.live.replay.match.checksum():08x}"
    eventually(lambda: server.metric("matches_finished_total") == 1)
    assert server.metric("messages_total") > 50 and "room T1: finished" in server.log


def test_a_broken_socket_is_resumed(serve, crowd):
    server = serve()
    a, b = crowd.duel(server, server)
    broken = a._link
    broken.close()
    crowd.until(lambda: a.live.starts == 2)
    assert a._link is not broken
    crowd.finish(b, a)


def test_sigterm_drains(serve, crowd):
    server = serve()
    assert server.get("healthz") == (200, '{"status": "ok", "redis": null, "database": true}')
    a, b = crowd.duel(server, server)
    server.process.terminate()
    crowd.until(lambda: server.get("healthz")[0] == 503)
    assert crowd.join(server, "create").fault.reason == "stopping"
    assert server.process.poll() is None
    crowd.finish(a, b)
    crowd.until(lambda: server.process.poll() is not None)
    assert server.process.returncode == 0


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 0)])
def test_a_stop_that_cannot_wait_still_says_so(serve, crowd, number, status):
    server = serve(drain=0)
    a, b = crowd.duel(server, server)
    server.process.send_signal(number)
    crowd.until(lambda: a.fault and b.fault)
    assert a.fault.reason == b.fault.reason == "stopping"
    assert server.process.wait(10) == status


def test_bots_are_workers_and_there_are_only_so_many(serve, crowd):
    server = serve(workers=1, equal_priority=False)
    host = crowd.join(server)
    host.ask(AddBot(10))
    host.ask(AddBot(2))
    crowd.until(lambda: host.refusals and len(host.room.faces) == 2)
    assert host.refusals[0].reason == "workers" and server.metric("workers") == 1
    (bot,) = subprocess.check_output([program("pgrep"), "-P", str(server.process.pid)]).split()
    crowd.until(lambda: not host.room.faces[1].away)
    assert os.getpriority(os.PRIO_PROCESS, int(bot)) > os.getpriority(os.PRIO_PROCESS, 0)
    assert os.getsid(int(bot)) == os.getsid(0)  # or that would count for nothing
    host.ask(Remove(host.room.faces[1].member))
    crowd.until(lambda: not server.metric("workers"))


def test_a_servers_bot_plays_and_ends_with_its_room(serve, crowd):
    server = serve()
    host = crowd.join(server)
    host.ask(AddBot(10, "tsu"))
    crowd.start(host)
    crowd.until(lambda: host.live.match.games[1].pieces > 1)
    host.close()
    eventually(lambda: not server.metric("workers") and not server.metric("rooms"))


def test_bad_first_messages(serve):
    server = serve()
    for first, reason in {
        '{"type": "hello", "protocol": 99}': "version",
        "hello": "bad_message",
        '{"type": "leave"}': "bad_message",
        encode(Hello("join")): "bad_message",
        encode(Hello("resume", token="old.token")): "gone",
        bytes(limits.MAX_MESSAGE + 1): "too_large",
    }.items():
        with server.socket() as each:
            each.send(first)
            assert answer(each) == reason
    with server.socket() as each, pytest.raises(ConnectionClosed):
        each.send(bytes(100 * limits.MAX_MESSAGE))
        each.recv(10)
    with socket.create_connection(("127.0.0.1", server.port)) as bare:
        bare.sendall(b"\x16\x03\x01 nonsense\r\n\r\n")
        assert b" 400 " in bare.recv(99)
    assert server.get("ws")[0] == 400 and server.get("healthz")[0] == 200


def test_a_flood_is_told_why(serve):
    with serve().socket() as flooder:
        assert greet(flooder) == "rooms"
        for _ in range(limits.MESSAGES_AT_ONCE * 3 // 2):
            flooder.send(encode(Ping(0)))
        assert answer(flooder) == "too_many"


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("per_address", "address_full"), ("connections", "server_full"), ("arrivals", "arrivals")],
)
def test_limits_on_connections(serve, limit, reason):
    server = serve(**{limit: 2})
    with contextlib.ExitStack() as stack:
        # No proxy is trusted, so what a client says of its address counts for nothing.
        claims = [{"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3)]
        sockets = [stack.enter_context(server.socket(additional_headers=each)) for each in claims]
        assert [answer(sockets[2]), greet(sockets[0])] == [reason, "rooms"]
    assert server.metric(f'refusals_total{{reason="{reason}"}}') == 1
    eventually(lambda: not server.metric("connections"))


def test_guessing_is_limited_for_each_address_behind_a_trusted_proxy(serve, crowd):
    server = serve("--trusted-proxy", "127.0.0.0/8", guesses=2)
    code = crowd.join(server, "create").room.code

    def guess(address, room, make=False):
        with server.socket(additional_headers={"X-Forwarded-For": address}) as each:
            return greet(each, Hello("join", room, make))

    tries = [("A", False), ("B", True), (code, False), ("C", True)]
    assert [guess("192.0.2.1", *each) for each in tries] == ["no_room", "welcome", *["guesses"] * 2]
    assert guess("192.0.2.2", code) == "welcome"


def test_the_silent_and_the_deaf_are_dropped_and_hold_nobody_up(serve, crowd):
    server = serve(per_address=4)
    a, b = crowd.duel(server, server)
    with contextlib.ExitStack() as stack:
        mute, deaf = (stack.enter_context(server.socket(max_queue=1)) for _ in range(2))
        deaf.send(encode(Hello("join", "ROOM", watching=True)))
        address = "127.0.0.1", server.port
        bare = [stack.enter_context(socket.create_connection(address)) for _ in range(33)]
        bare[-1].settimeout(5)
        assert bare.pop().recv(1) == b""  # one more than an address may hold
        crowd.until(lambda: a.room.spectators)
        crowd.until(lambda: deaf.send(encode(Ping(0))) or time.sleep(0.1) or not a.room.spectators)
        assert answer(mute) == "no_hello" and bare[0].recv(1) == b""
        deaf.close_socket()
    assert server.metric('drops_total{reason="slow_reader"}') == 1
    assert a.live.starts == b.live.starts == 1
    crowd.finish(a, b)


def test_moves_from_a_spectator(serve):
    with serve().socket() as each:
        assert [greet(each, Hello("create")), answer(each)] == ["welcome", "room"]
        each.send(encode(Moves(0, 0, 0, 0, 0, b"")))
        assert "impossible" in (answer(each) for _ in range(2))


@pytest.fixture
def certificate(tmp_path):
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    words = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    words += " -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *words.split(), "-out", files[0], "-keyout", files[1]]
    subprocess.run(command, check=True, capture_output=True)
    return files


def test_tls(serve, crowd, certificate, monkeypatch):
    server = serve("--certificate", certificate[0], "--key", certificate[1])
    assert server.url.startswith("https://")
    assert "certificate is not trusted" in str(crowd.join(server).fault)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    crowd.finish(*crowd.duel(server, server.url.replace("https", "wss")))


def test_one_thread_reads_and_writes_a_tls_connection(serve, crowd, certificate, monkeypatch):
    """With two, a handshake hangs now and then: too seldom to be caught in the act."""
    threads = set()

    def noted(method):
        return lambda *given: threads.add(threading.get_ident()) or method(*given)

    for kind in ssl.SSLSocket, ssl.SSLObject:
        for name in {"read", "write", "send"} & set(vars(kind)):
            monkeypatch.setattr(kind, name, noted(getattr(kind, name)))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    assert crowd.join(serve("--certificate", certificate[0], "--key", certificate[1])).room
    assert len(threads) == 1


def test_a_wrong_address_is_explained(serve, crowd):
    url = serve().url
    assert "does not speak TLS" in str(crowd.join(url.replace("http", "https")).fault)
    assert "not a Chagok server" in str(crowd.join(url + "elsewhere/").fault)


def test_behind_nginx_with_tls_under_a_path(serve, crowd, certificate, tmp_path, monkeypatch):
    nginx, port = program("nginx"), free_port()
    server = serve("--trusted-proxy", "127.0.0.1", "--url", f"https://127.0.0.1:{port}/game")
    folders = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (tmp_path / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {" ".join(f"{name}_temp_path {name};" for name in folders)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate {certificate[0]}; ssl_certificate_key {certificate[1]};
                location /game/ {{
                    proxy_pass http://127.0.0.1:{server.port}/;
                    proxy_http_version 1.1;
                    proxy_set_header Upgrade $http_upgrade;
                    proxy_set_header Connection upgrade;
                    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }} }} }}""")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            eventually(lambda: listening(port))
            crowd.finish(*crowd.duel(server, server))
        finally:
            proxy.kill()


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("serve --port 70000", 2, "--port"),
        ("serve --limit room=3", 2, "--limit: room: unknown key"),
        ("serve --limit rooms", 2, "--limit: rooms"),
        ("serve --trusted-proxy nginx", 2, "--trusted-proxy: nginx is not an address"),
        ("serve --key k", 2, "needs --certificate"),
        ("serve --port 0 --certificate none.pem", 2, "none.pem: no such file"),
        ("serve --port 0 --redis localhost", 2, "not a Redis URL"),
        ("serve --port 0 --redis redis://:secret@127.0.0.1:{free}", 1, "--redis: cannot connect"),
        ("serve --port {taken}", 1, "cannot listen: Address already in use"),
        ("serve --port 0 --ssh-port {taken}", 1, "cannot listen"),
        ("join 127.0.0.1:{free} --bot 1", 1, "cannot connect: Connection refused"),
        ("join ftp://127.0.0.1 --bot 1", 2, "not a server's address"),
        ("join 127.0.0.1:{free} --bot 12", 2, "--bot"),
        ("join 127.0.0.1:{free} --headless", 2, "needs --bot or --watch"),
        ("join 127.0.0.1:{free} --watch", 2, "--room: missing"),
        ("join 127.0.0.1:{free} --name " + "x" * 17, 2, "--name"),
        ("join 127.0.0.1:{free} --game chains --rules modern", 2, "--rules"),
    ],
)
def test_bad_commands(words, status, said):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        words = words.format(taken=taken.getsockname()[1], free=free_port()).split()
        done = subprocess.run([*CHAGOK, *words], capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout) == (status, "")
    assert said in done.stderr and "Traceback" not in done.stderr and "secret" not in done.stderr


def test_a_closed_terminal_gets_its_seat_back_with_the_same_command(serve, terminal, crowd):
    server = serve()
    command = "join", server.url, "--room", "ROOM", "--name", "Mina"
    first = terminal(*command).until("Waiting for players").send("\r")
    rival = crowd.join(server)
    rival.ask(rival.me.choice._replace(ready=True))
    first.until(lambda: crowd.step() or first.screen.ghost()).send(" ")
    crowd.until(lambda: rival.live.match.games[0].pieces == 1)
    first.hang_up()
    crowd.until(lambda: rival.room.faces[0].away)
    again = terminal(*command)
    again.until(lambda: crowd.step() or again.screen.ghost()).send(" ")
    crowd.until(lambda: rival.live.match.games[0].pieces == 2)
    assert not rival.live.forfeits and rival.room.host == rival.room.faces[0].member


def test_a_bot_in_a_terminal_says_that_it_waits_and_where_to_watch(serve, terminal, crowd):
    server = serve()
    bot = terminal("join", server.url, "--room", "ROOM", "--bot", "1").until("Waiting for a match")
    rival = crowd.join(server)
    rival.ask(rival.me.choice._replace(ready=True))
    bot.until(lambda: crowd.step() or f"{server.url}#room=ROOM" in bot.screen.text)
    assert bot.screen.text.count("Waiting for a match") == 1
