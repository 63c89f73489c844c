"""The pages and the game's own screens, on a real server."""

import asyncio
import gzip
import http.client
import json
import subprocess
import time
from types import SimpleNamespace

import pytest
from sqlalchemy import make_url

from chagok.hosts.websocket import WebSocketLink
from chagok.net.link import read_address
from chagok.net.messages import Hello
from chagok.net.record_client import RecordsCall
from chagok.net.record_messages import RecordsRequest
from chagok.server.page_routes import _has_matches
from chagok.server.pages import reader
from chagok.server.tasks import Tasks

from helpers.accounts import ask
from helpers.club import fill_club, sample
from helpers.postgresql import Line
from helpers.server import eventually, program
from helpers.terminal import PATIENCE


def look_up(server, secret, *request, **more):
    link = WebSocketLink(read_address(server.url).socket, bool)
    call = RecordsCall(
        link, Hello(secret=secret), RecordsRequest(*request, **more), time.monotonic()
    )
    eventually(lambda: call.advance(time.monotonic()) or call.done)
    return call.answer or call.fault.reason


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        response.body = response.read()
    connection.close()
    return response


def test_a_server_answers_browsers_scripts_and_the_game(serve, cli, ssh, tmp_path, home):
    fill_club(f"sqlite:///{home}/server/server.sqlite3")
    key = tmp_path / "id"
    subprocess.run([program("ssh-keygen"), "-qt", "ed25519", "-N", "", "-f", key], check=True)
    server = serve("--ssh-port", 0)
    visitor = ssh(server, key)

    page = fetch(
        server, "/players/..%2Fa%2Fb%3Fc%23d", Accept_Language="ko", Accept_Encoding="gzip"
    )
    assert '<html lang="ko">' in gzip.decompress(page.body).decode()
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    data = fetch(server, "/api/players/100%252F")
    assert json.loads(data.body)["name"] == "100%2F"
    assert data.headers["Access-Control-Allow-Origin"] == "*"
    assert [fetch(server, "/api/events", each).status for each in ("HEAD", "OPTIONS", "POST")] == [
        200,
        204,
        405,
    ]
    assert (
        fetch(server, "/api/nothing").status == fetch(server, "/players/a%0Ab%ff/x").status == 404
    )
    assert b"\r\n1,Mina," in fetch(server, "/api/standings/blocks.csv").body
    assert len(ask(server, "Mina", "export").data["matches"]) == 73

    standings, history = (
        look_up(server, "Jo", "standings"),
        look_up(server, "Jo", "history", page=2),
    )
    assert standings.rows[standings.own.place - 1] == standings.own and standings.own.name == "Jo"
    assert (history.name, history.matches[-1].id, history.matches[-1].rival) == ("Jo", "M0", "Mina")
    assert history.ladders[0].graph[-1] == standings.own.rating
    assert look_up(server, "guest", "history") == "claim_first"
    assert look_up(server, "", "replay", id="sixteen") == sample("v2-sixteen")[0].data

    status, out, _ = cli("replay", f"{server.url}matches/race?lang=ko", "--check", "--json")
    assert (status, json.loads(out)["winners"]) == (0, [3])
    assert cli("replay", f"{server.url}#run=s1900", "--check")[0] == 0
    status, _, err = cli("replay", f"{server.url}#match=NONE", "--json")
    assert status == 2 and "no match with that code" in err

    visitor.pick("Online").pick("Standings and history").until("On the web").send("\r")
    visitor.until("Alexandria Great").send("\r").until("16 players").send("jj\r").until("seek")


@pytest.mark.slow
def test_nobody_is_turned_away_while_the_reader_starts(tmp_path, monkeypatch):
    fill_club(url := f"sqlite:///{tmp_path}/server.sqlite3")
    monkeypatch.setattr(reader, "WAIT_SECONDS", 0)

    async def ask_twice_at_once(pages):
        asks = [pages.ask(address, _has_matches) for address in ("one", "two")]
        return await asyncio.gather(*asks, return_exceptions=True)

    async def at_first_and_later():
        pages = reader.Reader(SimpleNamespace(up=True, url=make_url(url)), Tasks())
        try:
            return await ask_twice_at_once(pages), await ask_twice_at_once(pages)
        finally:
            await pages.close()

    at_first, (_, later) = asyncio.run(at_first_and_later())
    assert at_first == [True, True] and later.reason == "pages_busy"


def test_pages_say_so_while_the_database_is_away(serve, postgresql):
    line = Line(postgresql.port)
    server = serve("--database", postgresql.url(postgresql.new_database(), line.port))
    assert json.loads(server.get("api/standings/chains")[1])["players"] == []
    line.cut()
    assert server.get("standings/chains")[0] == 503
    eventually(lambda: not server.metric("database_up"))
    assert json.loads(server.get("api/events")[1])["reason"] == "no_database"
    assert look_up(server, "", "standings") == "no_database"
    line.is_cut = False
    eventually(lambda: server.get("events")[0] == 200)
    line.close()
