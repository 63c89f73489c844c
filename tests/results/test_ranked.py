"""Ranked play on real servers."""

import json
import subprocess

import pytest

from helpers.accounts import ask
from helpers.results import rows_of
from helpers.terminal import CHAGOK, PATIENCE


def queue(crowd, server, name, **hello):
    ask(server, name, "claim", name=name)
    return crowd.join(server, "ranked", secret=name, **hello)


@pytest.fixture
def two(serve, redis, postgresql):
    """Two processes, and their database."""
    url = postgresql.url(postgresql.new_database())
    return *(serve("--redis", redis.url, "--database", url) for _ in range(2)), url


def test_two_processes_pair_their_players_and_a_crashed_game_finds_its_match(two, crowd):
    one, other, url = two
    program = queue(crowd, one, "Deep", program=True)
    chains = queue(crowd, other, "Sam", rules="tsu")
    waiting = queue(crowd, one, "Mina"), queue(crowd, other, "Jo")
    assert waiting[0].waiting[:2] == (1500, 0)
    mina, jo = (crowd.take_seat(each) for each in waiting)
    crowd.until(lambda: mina.live and mina.live.playing and jo.live)
    assert mina.live.start.setup.first_to == 3 and not (program.paired or chains.paired)

    mina.step_out()
    mina = crowd.take_seat(crowd.join(other, "ranked", secret="Mina"))
    crowd.until(lambda: mina.live and mina.live.playing)
    looking = crowd.join(one, "ranked", secret="Mina", watching=True)
    mina.close()
    kept = crowd.until(lambda: jo.live.on_server)
    assert sorted(change.after for change in kept.ratings) == [1395, 1605]
    by_name = {player.id: player.name for player in rows_of(url, "players")}
    ratings = {by_name[row.player]: row.rating for row in rows_of(url, "ratings")}
    assert ratings == {"Mina": 1395, "Jo": 1605}
    crowd.until(lambda: looking.waiting[:2] == (1395, 1))
    assert crowd.join(one, "ranked", secret="Jo", watching=True).waiting[:2] == (1605, 1)


def test_a_guest_is_told_to_claim_a_name_and_an_account_waits_only_once(serve, crowd):
    server = serve()
    assert crowd.join(server, "ranked", secret="guest").fault.reason == "claim_first"
    first, second = queue(crowd, server, "Mina"), queue(crowd, server, "Mina")
    assert crowd.until(lambda: first.fault).reason == "replaced" and not second.paired


def test_a_headless_bot_claims_its_name_and_prints_its_rating(serve, crowd, cli):
    server = serve()
    command = "join", server.url, "--ranked", "--bot", "1", "--headless", "--json", "--name"
    with subprocess.Popen([*CHAGOK, *command, "Deep"], stdout=subprocess.PIPE) as bot:
        rival = crowd.take_seat(queue(crowd, server, "Rival", program=True))
        crowd.until(lambda: rival.live and rival.live.playing)
        rival.close()
        printed = json.loads(bot.communicate(timeout=PATIENCE)[0])
    assert (printed["winner"], printed["rating"], len(printed["match"])) == ("Deep", 1605, 10)
    status, _, error = cli(*command, "rival")
    assert status == 2 and "rival" in error


@pytest.mark.parametrize(
    ("options", "place"),
    [
        ("--ranked --room A", "--room"),
        ("--ranked --watch", "--watch"),
        ("--ranked --rules pocket", "--rules"),
        ("--ranked --bot 3", "--name"),
        ("--ranked --headless", "--bot"),
        ("--event A --ranked", "--ranked"),
        ("--event=", "--event"),
    ],
)
def test_options_that_do_not_go_together(cli, options, place):
    status, _, error = cli("join", "game.test", *options.split())
    assert status == 2 and error.startswith(f"chagok: {place}:")


def test_from_a_guest_to_a_rating_in_a_terminal(serve, terminal, crowd):
    server = serve()
    term = terminal("join", server.url, "--name", "Mina").until("Listed rooms").pick("Ranked")
    term.until("First claim a name").until("Claim").send("\r").until("Mina").send("\r")
    term.until("Recovery code").close()
    term = terminal("join", server.url, "--ranked").until("Provisional  1500?")
    term.pick("Practise while you wait").until("Practice")
    rival = crowd.take_seat(queue(crowd, server, "Jo"))
    term.until(lambda: crowd.step() or (rival.live and "Jo" in term.screen.text))
    rival.close()
    term.until("Rating: 1605? (+105)").pick("Next opponent").until("Looking for an opponent")
