"""The first release refuses text that this one allows, so it is never sent any."""

import json
import sys
import unicodedata

import pytest

from chagok.core.rules import FIRST_REVISION
from chagok.net.encoding import TO_SERVER, decode, encode, encode_refusal
from chagok.net.messages import CODE, Hello, Rename
from chagok.net.older_text import ANY_TEXT_REVISION, older_text
from chagok.net.reasons import Refusal

from helpers.simulated import Person, World

NAME, OLDER_NAME = "me 👩\u200d🔧\U0001fae8", "me 👩🔧"


def enter(world, newest, want="join", name=""):
    hello = Hello(want, "ROOM", make=True, listed=True, name=name, newest=newest)
    person = Person(world, hello)
    world.run(1)
    return person


def names(person):
    return [info.name for info in person.client.room.faces]


@pytest.mark.slow
def test_the_list_is_what_python_3_11_calls_printable():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    listed = older_text(everything)
    assert listed.isprintable() and len(listed) == 144_516
    if unicodedata.unidata_version == "14.0.0":
        assert listed == "".join(filter(str.isprintable, everything))


def test_each_client_is_sent_as_much_of_a_name_as_it_can_read():
    world = World()
    new, old = enter(world, ANY_TEXT_REVISION, name=NAME), enter(world, FIRST_REVISION, name="Jo")
    assert (names(new), names(old)) == ([NAME, "Jo"], [OLDER_NAME, "Jo"])
    for revision, host in (ANY_TEXT_REVISION, NAME), (FIRST_REVISION, OLDER_NAME):
        assert enter(world, revision, "list").client.rooms[0].host == host
    new.client.ask(Rename("\U0001fae8"))
    world.run(1)
    assert (names(new)[0], names(old)[0]) == ("\U0001fae8", "Player 1")


def test_a_match_with_an_old_client_has_one_replay_which_it_can_read():
    world = World()
    new, old = enter(world, ANY_TEXT_REVISION, name=NAME), enter(world, FIRST_REVISION)
    world.start([new, old])
    assert new.live.start == old.live.start and old.live.start.setup.seats[0].name == OLDER_NAME


@pytest.mark.parametrize("message", [Hello(name=NAME), Rename(NAME)])
def test_a_name_is_sent_so_that_any_server_takes_it(message):
    assert json.loads(encode(message))["name"] == OLDER_NAME
    assert decode(encode(message), TO_SERVER) == message


def test_nor_do_codes_and_refusals_hold_what_it_cannot_read():
    assert CODE.read("a\u200bb🎮\U0001fae8", "room") == "AB🎮"
    refused = json.loads(encode_refusal(Refusal("bad_message", NAME)))
    assert refused["value"] == OLDER_NAME and refused["text"].endswith(OLDER_NAME)
