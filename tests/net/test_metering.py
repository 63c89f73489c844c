"""The limits on what one connection, and one address, may make a server do."""

import asyncio
import json
import time

import pytest

from chagok.core.inputs import Attack, Button, ButtonInput, Handling, Stroke
from chagok.core.problem import Problem
from chagok.net import limits
from chagok.net.address_limiter import AddressLimiter
from chagok.net.encoding import PING_CODE
from chagok.net.messages import CODE
from chagok.net.reasons import Refusal
from chagok.server.turns import TURN_SECONDS, Turns

from helpers.simulated import World, duel

PADDED = json.dumps({"type": "here", "x": "x" * 8000}).encode()


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        ([bytes([PING_CODE]).ljust(12, b"\1")], "too_large"),
        ([PADDED] * 8, None),
        ([PADDED] * 9, "too_much"),
    ],
)
def test_bytes_are_counted(messages, reason):
    world = World()
    person = world.join("A")
    world.run(1)
    for message in messages:
        person.path.link.send(message)
    world.run(1)
    assert person.reason == reason


def test_a_long_code_is_refused_before_it_is_normalized():
    assert CODE.read(" " * 100 + "ａ", "room") == "A"
    with pytest.raises(Problem):
        CODE.read(" " * 200 + "ａ", "room")


def test_the_fastest_honest_player_stays_within_the_limits_through_a_lost_link():
    world, a, _ = duel()
    for step in range(12 * 60):
        if step == 6 * 60:
            a.path.drop(3, noticed_by=())
        a.press(
            Handling(das=10 + step % 200) if step % 2 else ButtonInput(Button.LEFT, Stroke.PRESS)
        )
        a.press(ButtonInput(Button.LEFT, Stroke.RELEASE))
        world.run(1 / 60)
    assert a.reason is None and a.live.starts == 2 and a.live.playing


def test_answering_a_heap_of_attacks_is_not_a_flood():
    world, a, _ = duel()
    a.path.drop(3)
    world.run(1)
    record = world.room.referee._players[0]
    for _ in range(2 * limits.MESSAGES_AT_ONCE):
        record.issue(0, Attack(0, False, 1), a.game.tick)
    world.run(5)
    assert a.reason is None and not record.pending_attacks()


def test_an_address_that_has_been_sent_too_much_of_matches_must_wait():
    limiter = AddressLimiter(limits.Limits(catch_up_mb=60))
    limiter.count_catching_up("A", 0, 62_000_000)
    limiter.enter("B", 0)
    with pytest.raises(Refusal) as refused:
        limiter.enter("A", 1)
    assert refused.value.reason == "retry"
    limiter.enter("A", 3)


def test_an_address_that_has_had_its_turn_waits_and_its_connections_alternate():
    done = []

    async def run():
        turns = Turns()
        busy, neighbour, other = map(turns.line_for, "AAB")
        for number in range(3):
            busy.do(lambda n=number: done.append(f"busy {n}") or time.sleep(TURN_SECONDS))
        neighbour.do(lambda: done.append("neighbour"))
        other.do(lambda: done.append("other"))
        await busy.wait()

    asyncio.run(run())
    assert done == ["busy 0", "other", "busy 1", "neighbour", "busy 2"]
