"""Clients and servers of different releases play together, as real programs.

The next release is this one with the recipe "Change a rule" applied. So it has a rule that we
lack, which changes every game's checksum, and a rule set called `wide`.
"""

import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.core.rules import FIRST_REVISION, NEWEST_REVISION
from chagok.net.messages import Hello

from helpers import ROOT
from helpers.releases import after_recipe, first_release
from helpers.server import eventually, greet
from helpers.terminal import CHAGOK, PATIENCE, RIGHT
from helpers.unruly import session

SEEDS = range(1, 7)
TOO_OLD = "the room uses rules from a newer Chagok; upgrade yours to come in"


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return first_release(tmp_path_factory.mktemp("released"))


@pytest.fixture(scope="module")
def next_release(tmp_path_factory):
    return after_recipe("Change a rule", tmp_path_factory.mktemp("next"))


@pytest.fixture
def next_server(serve, next_release, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", next_release)
        return serve()


@pytest.fixture
def join():
    """Starts a release's client, with no screen."""
    started = []

    def start(release, server, *words):
        command = [*CHAGOK, "join", server.url, "--room", "ROOM", "--headless", "--json", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        started.append(subprocess.Popen(command, env=os.environ | {"PYTHONPATH": release}, **pipes))
        return started[-1]

    yield start
    for client in started:
        client.kill()
        client.communicate()


def refusal_of(client):
    _, errors = client.communicate(timeout=PATIENCE)
    assert client.returncode == 1
    return errors


def play_with(crowd, person, bots):
    """The person stays in long enough for the wells to be checked, and then gives up."""
    crowd.until(lambda: len(person.room.faces) + person.room.spectators == 1 + len(bots))
    crowd.start(person)
    crowd.until(lambda: max(game.pieces for game in person.live.match.games) >= 3)
    person.press(ButtonInput(Button.RETIRE))
    crowd.until(lambda: person.live.finished)
    assert not person.live.forfeits
    results = [json.loads(bot.communicate(timeout=PATIENCE)[0]) for bot in bots]
    ours = f"{person.live.replay.match.checksum():08x}"
    assert [result["checksum"] for result in results] == [ours] * len(bots)
    return person.live.start.setup.revision


@pytest.mark.parametrize("game", ["blocks", "chains"])
def test_the_first_release_plays_on_this_server(serve, crowd, join, released, game):
    server = serve()
    person = crowd.join(server)
    bot = join(released, server, "--bot", "8", "--game", game)
    assert play_with(crowd, person, [bot]) == FIRST_REVISION


def test_the_first_release_plays_with_somebody_whose_name_it_could_not_read(
    serve, crowd, join, released
):
    server = serve()
    person = crowd.join(server, name="me 👩\u200d🔧\U0001fae8")
    assert play_with(crowd, person, [join(released, server, "--bot", "8")]) == FIRST_REVISION
    assert person.live.start.setup.seats[0].name == "me 👩🔧"


@pytest.mark.slow
def test_nothing_that_a_member_says_is_fatal_to_another(released):
    """`helpers/unruly.py` says how to run many more of these sessions."""
    sessions = "".join(json.dumps(session(seed)) + "\n" for seed in SEEDS)
    done = subprocess.run(
        [sys.executable, "-P", ROOT / "tests" / "helpers" / "first_release_listener.py"],
        input=sessions,
        env=os.environ | {"PYTHONPATH": released},
        capture_output=True,
        text=True,
    )
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result["faults"] for result in results] == [[]] * len(SEEDS), done.stderr
    counts = sum([Counter(result["counts"]) for result in results], Counter())
    assert all(counts[kind] for kind in ("moves", "\\u", '"forfeit"', '"verdict"', "replayed"))


def test_three_releases_share_a_match_on_the_next_server(
    next_server, crowd, join, released, next_release
):
    person = crowd.join(next_server)
    others = [join(released, next_server, "--bot", "8"), join(next_release, next_server, "--watch")]
    assert play_with(crowd, person, others) == FIRST_REVISION


def test_the_next_release_plays_on_this_server(serve, crowd, join, next_release):
    server = serve()
    person = crowd.join(server)
    assert play_with(crowd, person, [join(next_release, server, "--bot", "8")]) == NEWEST_REVISION


def test_an_old_client_is_told_of_a_rule_set_that_it_lacks(
    next_server, terminal, join, released, next_release
):
    words = "join", next_server.url, "--room", "ROOM", "--rules", "wide"
    terminal(*words, env={"PYTHONPATH": next_release}).until("Blocks (Wide)")
    assert TOO_OLD in refusal_of(join(released, next_server, "--bot", "1"))


def test_an_old_spectator_neither_holds_a_match_back_nor_is_sent_it(
    next_server, terminal, join, released, next_release
):
    host = terminal("join", next_server.url, "--room", "ROOM", env={"PYTHONPATH": next_release})
    host.until("Waiting for players")
    spectator = join(released, next_server, "--watch")
    join(next_release, next_server, "--bot", "1")
    host.until("1 watching").until("Bot 1")
    assert "older rules" not in host.screen.text
    host.pick("Ready").until("NEXT")
    assert TOO_OLD in refusal_of(spectator)
    assert TOO_OLD in refusal_of(join(released, next_server, "--bot", "1"))  # during the match


def test_while_an_old_player_is_in_a_room_it_offers_only_their_rule_sets(
    next_server, crowd, terminal, join, next_release
):
    host = terminal("join", next_server.url, "--room", "ROOM", env={"PYTHONPATH": next_release})
    host.pick("Your game").until("Blocks (League)")
    old = crowd.join(next_server)
    crowd.until(lambda: "Older rules apply" in host.listen(0.01).screen.text)
    assert "private, older rules)" in " ".join(host.screen.text.split())
    newcomer = join(next_release, next_server, "--bot", "1", "--rules", "wide")
    assert "has an older Chagok, which lacks wide" in refusal_of(newcomer)

    def next_choice():
        before = old.room.faces[0].choice.rules
        host.send(RIGHT)
        crowd.until(lambda: host.listen(0.01) and old.room.faces[0].choice.rules != before)
        return old.room.faces[0].choice.rules

    offered = list(iter(next_choice, "league"))
    assert "retro" in offered and "wide" not in offered
    old.close()
    host.until(lambda: "older rules" not in host.screen.text)


@pytest.mark.parametrize("old_comes_first", [True, False])
def test_a_quick_match_turns_nobody_away(
    next_server, crowd, terminal, next_release, old_comes_first
):
    def newer():
        words = "join", next_server.url, "--rules", "wide", "--bot", "1"
        return terminal(*words, env={"PYTHONPATH": next_release})

    if not old_comes_first:
        newer()
        eventually(lambda: "opened" in next_server.log)
    old = crowd.join(next_server, want="quick", rules="tsu")
    if old_comes_first:
        newer()
    crowd.until(lambda: old.live or old.fault)
    assert {seat.rules.name for seat in old.live.start.setup.seats} == {"tsu", "modern"}


def test_a_client_cannot_choose_what_it_says_that_it_does_not_know(next_server):
    hello = Hello("join", "ROOM", make=True, rules="wide", newest=FIRST_REVISION)
    with next_server.socket() as socket:
        assert greet(socket, hello) == "older_player"
