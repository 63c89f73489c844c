import contextlib
import json
from ipaddress import ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.net.address_limiter import AddressLimiter
from chagok.net.client_address import address_of
from chagok.net.encoding import FROM_SERVER, TO_SERVER, decode, encode
from chagok.net.limits import Limits
from chagok.net.link import read_address
from chagok.net.messages import Hello, Listing, MemberInfo, Moves, Ping, Rooms, RoomView, Verdict
from chagok.net.reasons import REASONS, Refusal

from helpers import ROOT
from helpers.fuzz import is_harmless, mutated
from helpers.simulated import duel

KNOWN = TO_SERVER | FROM_SERVER
START = duel()[1].live.start
SAMPLES = [
    *(blank for name, blank in KNOWN.items() if name != "start"),
    START,
    Hello("join", "방", name="민아"),
    RoomView(faces=(MemberInfo(1, "a"), MemberInfo(2, "b", 3))),
    Rooms((Listing("A", "b"),)),
    Verdict(0, (1,)),
]
small = st.integers(0, 3)
anything = (
    st.binary(max_size=30)
    | st.builds(
        Moves, small, small, st.integers(170, 300), small, small, st.binary(max_size=12)
    ).map(encode)
    | st.sampled_from(SAMPLES).map(encode)
    | st.sampled_from(SAMPLES)
    .flatmap(lambda sample: mutated(json.loads(encode(sample)) | {"spare": 0}))
    .map(lambda table: json.dumps(table).encode())
)


@pytest.mark.parametrize(
    "message", [*SAMPLES, Moves(1, 2, 300, 4, 2**32, b"ab"), Ping(5, ((1, 200),))]
)
def test_round_trip(message):
    found = decode(encode(message), KNOWN)
    assert (type(found), found) == (type(message), message)


def test_the_bytes_of_protocol_1():
    assert encode(Moves(0, 1, 300, 2, 0, b"\x03\x0b")).hex(" ") == "01 00 01 ac 02 02 00 03 0b"
    assert encode(Verdict(0, (1,))) == b'{"type":"verdict","round":0,"winners":[1]}'


def test_the_protocol_s_page_names_every_message_key_and_reason():
    page = (ROOT / "docs" / "protocol.md").read_text("utf-8")
    words = {*KNOWN, *REASONS, *(key for blank in KNOWN.values() for key in blank._fields)}
    assert {word for word in words if f"`{word}`" not in page} == set()


@pytest.mark.parametrize("hello", [{}, {"protocol": 2, "want": 7}, {"protocol": 1, "revision": 2}])
def test_another_version_is_told_so_first(hello):
    with pytest.raises(Refusal, match=r"another version.*protocol 1"):
        decode(json.dumps({"type": "hello"} | hello).encode(), TO_SERVER)


def test_what_a_later_release_adds_is_passed_over():
    assert decode(b'{"type":"fireworks"}', FROM_SERVER) is None
    assert decode(b'{"type":"verdict","why":1}', FROM_SERVER) == Verdict()


@pytest.mark.slow
@settings(max_examples=500)
@given(
    anything
    | st.sampled_from([b"[" * 8000, b'{"type":' + b"9" * 8000 + b"}", b"\1" + b"\xff" * 99])
)
def test_fuzz_the_decoder(data):
    try:
        message = decode(data, KNOWN)
    except Problem as problem:
        assert is_harmless(str(problem))
    else:
        assert message is None or decode(encode(message), KNOWN) == message


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(anything, min_size=1, max_size=4))
def test_nothing_that_a_client_sends_harms_its_opponent(messages):
    world, hostile, honest = duel()
    for data in messages:
        hostile.path.link.send(data)
    world.run(2)
    assert not honest.client.fault
    assert honest.live.playing or honest.live.replay.match.winners == [1]


@pytest.mark.slow
@settings(max_examples=150)
@given(st.lists(anything, min_size=1, max_size=4))
def test_nothing_that_a_server_sends_crashes_a_client(messages):
    world, person, _ = duel()
    for data in messages:
        person.path.link.put(data)
    world.run(2)
    assert is_harmless(str(person.client.fault))


@pytest.mark.parametrize(
    ("typed", "socket", "room"),
    [
        ("192.168.0.5", "ws://192.168.0.5:7460/ws", ""),
        (" HTTP://Example.org:80 ", "ws://example.org:80/ws", ""),
        ("wss://example.org/game/ws", "wss://example.org/game/ws", ""),
        ("<https://example.org/game/index.html#room=%EB%B0%A9>", "wss://example.org/game/ws", "방"),
        ("[::1]:9", "ws://[::1]:9/ws", ""),
    ],
)
def test_addresses_as_people_give_them(typed, socket, room):
    address = read_address(typed)
    assert (address.socket, address.room) == (socket, room)
    assert read_address(address.link) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "ftp://a", "a:b", "a:99999", "http://u:p@a", "[", "a..b"]
)
def test_what_is_not_an_address(typed):
    with pytest.raises(Problem, match="not a server's address"):
        read_address(typed)


@given(st.text("hp:/.[]@#%=aw1\x1b한 ", max_size=16), st.sampled_from(["", "http://"]))
def test_fuzz_addresses(text, start):
    with contextlib.suppress(Problem):
        assert is_harmless(read_address(start + text).socket)
    assert address_of("10.0.0.1", [text], [ip_network("10.0.0.0/8")]).isascii()


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.1", ["198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["203.0.113.9, 198.51.100.1:555", "10.0.0.2"], "198.51.100.1"),
        ("::ffff:10.0.0.1", ["[2001:db8::5]:80"], "2001:db8::/64"),
        ("10.0.0.1", ["198.51.100.1, unknown"], "10.0.0.1"),
    ],
)
def test_only_a_trusted_proxy_says_who_is_behind_it(peer, forwarded, counted):
    assert address_of(peer, forwarded, [ip_network("10.0.0.0/8")]) == counted


def test_guesses_come_back_with_time_and_only_for_that_address():
    limiter = AddressLimiter(Limits(guesses=2))
    limiter.count_wrong_guess("a", 0)
    limiter.count_wrong_guess("a", 0)
    limiter.forget_quiet(29)
    with pytest.raises(Refusal, match="unknown room codes"):
        limiter.check_guess("a", 29)
    limiter.check_guess("b", 29)
    limiter.check_guess("a", 31)
