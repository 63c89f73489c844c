"""Each of these is dropped with its reason, and the honest player wins."""

import pytest

from chagok.core.inputs import Attack, Button, ButtonInput, Edit, Freeze, Handling
from chagok.net import limits
from chagok.net.encoding import MOVES_CODE, TO_SERVER, decode, encode
from chagok.net.messages import IssuedAttack, Moves, Ping
from chagok.replay.inputs import write_inputs

from helpers.simulated import duel, finish


def caught(world, cheat, honest, seconds=2):
    assert finish(world, [cheat, honest], seconds)
    assert honest.live.replay.match.winners == [1]
    assert honest.live.forfeits[0].reason == cheat.reason
    return cheat.reason


def rewrite(person, change):
    def tamper(data):
        message = decode(data, TO_SERVER)
        return encode(change(message)) if type(message) is Moves else data

    person.path.tamper = tamper


@pytest.mark.parametrize(
    "inputs",
    [
        [ButtonInput(Button.UNDO)],
        [ButtonInput(Button.GRAVITY)],
        [Edit(())],
        [Attack(0, True, 1)],
        [Freeze(60)],
        [ButtonInput(Button.LEFT)] * 300,
    ],
)
def test_impossible_inputs(inputs):
    world, cheat, honest = duel()
    rewrite(
        cheat, lambda m: m._replace(inputs=write_inputs([(m.tick, 0, e) for e in inputs], 0, 2))
    )
    assert caught(world, cheat, honest) == "impossible"


@pytest.mark.parametrize("fine", [ButtonInput(Button.LEFT, tenth=3), Handling(das=75)])
def test_tenths_are_not_passed_on_to_a_client_of_the_first_revision(fine, monkeypatch):
    monkeypatch.setattr("chagok.net.revisions.NEWEST_REVISION", 1)
    world, cheat, honest = duel()
    honest.press(fine)  # which its client rounds
    rewrite(cheat, lambda m: m._replace(inputs=write_inputs([(m.tick, 0, fine)], 0, 2)))
    assert caught(world, cheat, honest) == "impossible"
    assert not honest.client.fault


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seat": 1}, "impossible"),
        ({"round": 1}, "impossible"),
        ({"tick": 5}, "impossible"),
        ({"offset": 9}, "impossible"),
        ({"inputs": b"\0\x09"}, "bad_message"),  # a key in the past
        ({"inputs": b"\xff"}, "bad_message"),
        ({"check": 1}, "out_of_step"),
        ({"tick": 2**26}, "fast"),
        ({"inputs": bytes(limits.MAX_MESSAGE)}, "too_large"),
    ],
)
def test_forged_moves(change, reason):
    world, cheat, honest = duel()
    rewrite(cheat, lambda moves: moves._replace(**change))
    assert caught(world, cheat, honest) == reason


@pytest.mark.parametrize(("rate", "reason"), [(1.05, "fast"), (0.8, "slow")])
def test_a_wrong_clock(rate, reason):
    world, cheat, honest = duel(rate=rate)
    assert caught(world, cheat, honest, 40) == reason


def ignore_attacks(person):
    receive = person.live.receive
    person.live.receive = lambda message, now: (
        type(message) is IssuedAttack or receive(message, now)
    )


@pytest.mark.slow
def test_not_accepting_attacks():
    world, cheat, honest = duel(levels=(0, 10))
    ignore_attacks(cheat)
    assert caught(world, cheat, honest, 60) == "unaccepted"


@pytest.mark.slow
def test_reconnecting_again_and_again_dodges_no_attack():
    world, cheat, honest = duel(levels=(0, 10))
    ignore_attacks(cheat)
    for number in range(30):
        world.at(world.now + 2 * number, lambda: cheat.client.fault or cheat.path.drop(0))
    assert finish(world, [honest], 40)
    assert honest.live.forfeits[0].reason == "unaccepted"


@pytest.mark.slow
def test_accepting_less_than_was_sent():
    world, cheat, honest = duel(levels=(0, 10))
    receive = cheat.live.receive
    cheat.live.receive = lambda m, now: receive(
        m._replace(amount=0) if type(m) is IssuedAttack else m, now
    )
    assert caught(world, cheat, honest, 60) == "impossible"


def test_a_flood_of_messages():
    world, cheat, honest = duel()
    for _ in range(limits.MESSAGES_AT_ONCE + 1):
        cheat.path.link.send(encode(Ping(0)))
    assert caught(world, cheat, honest) == "too_many"


def test_a_reader_that_falls_behind():
    world, cheat, honest = duel()
    cheat.path.tamper = lambda data: None if type(decode(data, TO_SERVER)) is Ping else data
    assert caught(world, cheat, honest, 15) == "slow_reader"


def test_a_match_too_long_to_keep(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TRACK", 100)
    world, wordy, honest = duel(levels=(10, 0))
    assert caught(world, wordy, honest, 15) == "too_long"


def test_an_honest_client_never_presses_faster_than_the_server_allows():
    world, a, _ = duel()
    for _ in range(10):
        for _ in range(2000):  # as from a paste
            a.press(ButtonInput(Button.LEFT))
        world.run(0.5)
    assert not a.client.fault and a.live.playing


def play_on_while_away(world, cheat, seconds):
    """Drop the connection but not the clock, and send all that play on coming back."""
    live, starts = cheat.live, cheat.live.starts
    live.freeze = lambda: None
    cheat.path.tamper = lambda data: data if live.starts > starts or data[0] != MOVES_CODE else None
    cheat.path.drop(seconds)
    world.run(seconds + 2, lambda: cheat.client.fault)


@pytest.mark.parametrize("seconds", [8, 28])
def test_sending_play_long_after_it_was_made(seconds):
    world, cheat, honest = duel()
    reported = honest.live.match.clocks[0]
    play_on_while_away(world, cheat, seconds)
    assert caught(world, cheat, honest) == "late"
    assert honest.live.match.clocks[0] < reported + 60  # none of it counted


def test_late_play_in_smaller_parts_uses_up_the_time_allowed_away():
    world, cheat, honest = duel()
    play_on_while_away(world, cheat, 6)
    assert not cheat.client.fault
    cheat.path.drop(15)  # and these two are honest
    del cheat.live.freeze
    cheat.live.freeze()
    world.run(17)
    cheat.path.drop(15)
    cheat.live.frozen_ticks = 0  # so that the client does not give up by itself
    assert caught(world, cheat, honest, 20) == "away"
