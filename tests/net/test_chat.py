import pytest

from chagok.net.chat import LINES_AT_ONCE
from chagok.net.messages import CHAT_LINES, MAX_SAID, Mute, Say

from helpers.fuzz import is_harmless
from helpers.simulated import World, refusals


@pytest.fixture
def world():
    return World()


@pytest.fixture
def people(world):
    people = [world.join(name, secret=name) for name in ("Mina", "Jo", "Sam")]
    world.run(1)
    return people


def lines(person):
    return [f"{said.name}: {said.text}" for said in person.client.chat.lines]


def say(person, text):
    person.client.ask(Say(text))
    person.world.run(0.3)


def test_everybody_gets_a_line_and_a_newcomer_gets_the_recent_ones(world, people):
    for number in range(CHAT_LINES + 2):
        say(people[number % 3], f"<b>{{{number}}} 안녕 🩷")
        world.run(0.5)
    say(people[0], " \u200b ")
    late, old = world.join("late", watching=True), world.join("old", newest=1)
    world.run(1)
    assert lines(late) == lines(people[1]) and len(lines(late)) == CHAT_LINES
    assert lines(late)[-1] == "Jo: <b>{31} 안녕 🩷" and lines(old) == []


def test_coming_in_again_does_not_lift_the_rate_limit(world, people):
    mina, jo, _ = people
    for _ in range(LINES_AT_ONCE + 3):
        jo.client.ask(Say("spam"))
    world.run(0.2)
    jo.client.close()
    again = world.join("Joe", secret="Jo")
    world.run(0.3)
    say(again, "more")
    assert len(lines(mina)) == LINES_AT_ONCE
    assert (refusals(jo), refusals(again)) == (["chatter"] * 3, ["chatter"])


def test_a_mute_hides_past_lines_and_holds_when_either_comes_back(world, people):
    mina, jo, sam = people
    say(jo, "rude")
    mina.client.ask(Mute(jo.client.member))
    jo.client.close()
    mina.client.close()
    world.run(1)
    mina, jo = world.join("Mina", secret="Mina"), world.join("Somebody", secret="Jo")
    world.run(1)
    say(jo, "ruder")
    say(sam, "hello")
    assert lines(mina) == ["Sam: hello"] and len(lines(sam)) == 3
    assert mina.client.chat.muted == (jo.client.member,)
    mina.client.ask(Mute(jo.client.member, muted=False))
    world.run(1)
    assert lines(mina) == lines(sam)


def test_muting_everybody_leaves_ones_own_lines(people):
    mina, jo, _ = people
    mina.client.ask(Mute(0))
    say(mina, "mine")
    say(jo, "theirs")
    assert lines(mina) == ["Mina: mine"] and mina.client.chat.muted == (0,)


@pytest.mark.parametrize(
    "text", ["\x1b[2J", "a\nJo: b", "a\u202eb", "\ud800", "x" * (MAX_SAID + 1)]
)
def test_what_is_not_plain_text_reaches_nobody(people, text):
    mina, jo, _ = people
    say(jo, text)
    assert jo.reason == "bad_message" and is_harmless(str(jo.client.fault))
    assert lines(mina) == [] and not mina.client.fault
