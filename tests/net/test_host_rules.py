"""A room that plays by its host's own rules."""

import json

import pytest

from chagok import api
from chagok.blocks.own_pieces import OWN_LETTERS
from chagok.core.problem import Problem
from chagok.match.games import RULE_SETS, read_rules
from chagok.net.encoding import TO_SERVER, decode, encode
from chagok.net.host_rules import MOST_BYTES, check_host_rules
from chagok.net.limits import MAX_MESSAGE
from chagok.net.messages import AddBot, Hello, RoomOptions

from helpers.simulated import World, finish, refusals

PENTO = RULE_SETS["pento"]
RACE = read_rules(
    {"pieces": {"own": {"D": "##"}}, "mode": {"goal": "garbage", "board": "XXXX..XXXX"}}
)


def room_with(options):
    world = World()
    host = world.join("Host")
    world.run(3, lambda: host.client.room)
    host.client.ask(options)
    world.run(1)
    return world, host


def test_the_rules_reach_a_guest_and_a_bot_and_a_race_is_to_their_goal():
    world, host = room_with(RoomOptions(mode="race", own=RACE))
    guest = world.join("Guest", rules="tsu")
    host.client.ask(AddBot(1))
    world.start([host, guest])
    assert [seat.rules for seat in guest.live.match.setup.seats] == [RACE] * 3
    assert guest.game.board.rows == ("XXXX..XXXX",)
    guest.play(9)
    assert finish(world, [host, guest], 30)
    assert host.live.match.winners == [guest.live.seat]
    assert api.check_replay(host.live.replay.data())["ticks"]


def test_a_hello_that_opens_a_room_may_bring_pento_and_no_other_may():
    world = World()
    host, free = world.join("Host", rules="pento"), world.join("Free", room="FREE")
    world.run(1)
    late = world.join("Late", rules="trio", room="FREE")
    watcher = world.join("Eye", rules="trio", room="FREE", watching=True)
    world.run(1)
    assert (host.client.room.arranged.own, free.client.room.arranged.own) == (PENTO, None)
    assert (late.reason, watcher.client.me.choice.rules) == ("host_rules", "modern")


def test_an_older_client_is_told_to_upgrade_and_is_never_sent_the_rules():
    hello = json.loads(encode(Hello()))
    del hello["rule_files"]
    assert decode(json.dumps(hello).encode(), TO_SERVER).rule_files == 1
    world, host = room_with(RoomOptions())
    old = world.join("Old", rule_files=1)
    world.run(1)
    host.client.ask(RoomOptions(own=PENTO))
    world.run(1)
    assert (refusals(host), host.client.room.arranged.own) == (["older_player"], None)
    old.choose(watching=True)
    world.run(1)
    host.client.ask(RoomOptions(own=PENTO))
    world.run(1)
    another = world.join("Older", rule_files=1)
    world.run(1)
    assert (old.reason, another.reason) == ("newer_rules", "newer_rules")
    assert old.client.room.arranged.own is None


def test_the_ninth_to_come_watches():
    world, _ = room_with(RoomOptions(own=PENTO))
    guests = [world.join(f"Guest {n}") for n in range(8)]
    world.run(1)
    assert [guest.client.me.choice.watching for guest in guests].count(True) == 1


def test_the_largest_set_of_pieces_fits_and_rules_past_a_limit_are_refused():
    largest = "#......#/" + "#......./" * 6 + "........"
    own = dict.fromkeys(OWN_LETTERS[:32], largest)
    check_host_rules(read_rules({"pieces": {"own": own}}))
    assert len(encode(RoomOptions())) + MOST_BYTES < MAX_MESSAGE
    long = {"pieces": {"own": own}, "levels": {"scores": [10**9] * 99}}
    long["pace"] = {"gravity": [600_000] * 100}
    for table, message in (long, "7000 bytes"), ({"well": {"width": 21}}, "at most 20 wide"):
        with pytest.raises(Problem, match=f"own: .*{message}"):
            decode(encode(RoomOptions(own=read_rules(table))), TO_SERVER)
