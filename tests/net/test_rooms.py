import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.net.limits import Limits
from chagok.net.messages import AddBot, Hello, Listing, Remove, RoomOptions
from chagok.net.room_manager import CODE_LENGTH, CODE_LETTERS

from helpers.fuzz import is_harmless
from helpers.simulated import Person, World, duel, finish, names, refusals


def test_only_listed_rooms_are_listed():
    world = World()
    listed, private = (Person(world, Hello("create", listed=n, name="Mina")) for n in (True, False))
    looking = Person(world, Hello("list"))
    world.run(1)
    assert looking.client.rooms == (Listing(listed.client.room.code, "Mina", 1, False, 16),)
    private.client.ask(RoomOptions(listed=True))
    listed.client.close()
    world.run(1)
    assert [room.code for room in looking.client.rooms] == [private.client.room.code]


def test_a_code_is_read_however_it_is_typed():
    world = World()
    a, b = world.join("a", room="friday 9"), world.join("b", room=" ＦＲＩＤＡＹ9 ")
    stranger = Person(world, Hello("join", "FRIDAY8"))
    world.run(1)
    assert names(a) == names(b) == ["a", "b"] and a.client.room.code == "FRIDAY9"
    assert stranger.reason == "no_room"


def test_a_full_server_of_private_rooms_takes_weeks_to_guess_one_of():
    tries = len(CODE_LETTERS) ** CODE_LENGTH / Limits().rooms
    assert tries / Limits().guesses / (60 * 24) > 30


def test_names_are_told_apart_and_checked():
    world = World()
    people = [world.join(name) for name in ("Jo", "Jo", "", "x" * 17, "\x1b[2J", "a\u202eb")]
    world.run(1)
    assert names(people[0]) == ["Jo", "Jo (2)", "Player 3"]
    for person in people[3:]:
        assert "printable text of at most 16" in str(person.client.fault)
        assert is_harmless(str(person.client.fault))


def test_a_seventeenth_watches_and_a_room_can_fill():
    world = World(spectators=1)
    *_, extra, last = (world.join(f"P{n}") for n in range(18))
    world.run(1)
    assert extra.client.me.choice.watching and last.reason == "room_full"
    extra.choose(watching=False)
    world.run(1)
    assert refusals(extra) == ["seats"] and extra.client.me.choice.watching


def test_the_limit_on_rooms():
    world = World(rooms=1)
    people = [world.join("a", room=code) for code in ("ONE", "TWO", "ONE")]
    world.run(1)
    assert [person.reason for person in people] == [None, "rooms", None]


def test_only_the_host_arranges_and_the_next_inherits_it():
    world = World()
    host, guest = world.join("host"), world.join("guest")
    world.run(1)
    for request in RoomOptions(5), AddBot(), Remove(1):
        guest.client.ask(request)
    world.run(1)
    assert refusals(guest) == ["not_host"] * 3 and guest.client.room.arranged.first_to == 1
    host.client.close()
    world.run(1)
    assert guest.client.room.host == guest.client.member


def test_a_host_can_remove_somebody():
    world = World()
    host, guest = world.join("host"), world.join("guest")
    world.run(1)
    host.client.ask(Remove(guest.client.member))
    world.run(1)
    assert guest.reason == "removed" and names(host) == ["host"]


def test_one_team_alone_does_not_start():
    world = World()
    people = [world.join("a"), world.join("b")]
    world.run(1)
    for person in people:
        person.choose(team=2, ready=True)
    assert not world.run(5, lambda: world.room.playing)


@pytest.mark.slow
def test_bots_fill_seats_play_only_when_asked_and_go_with_the_last_person():
    world = World()
    host = world.join("host", watching=True)
    world.run(1)
    host.client.ask(AddBot(9, "modern"))
    host.client.ask(AddBot(1, "tsu"))
    assert not world.run(5, lambda: world.room.playing)
    host.choose(ready=True)
    assert finish(world, [host])
    assert [seat.bot for seat in host.live.start.setup.seats] == [9, 1]
    world.run(1)
    assert not world.run(5, lambda: world.room.playing)
    host.client.close()
    world.run(1)
    assert not world.room_manager.rooms and not world.room_manager.connections


def test_a_quick_match_starts_by_itself():
    world = World()
    a = Person(world, Hello("quick"))
    world.run(1)
    assert a.client.room.searching
    b = Person(world, Hello("quick", rules="tsu"))
    assert world.run(3, lambda: a.live and b.live)
    assert [seat.rules.game for seat in a.live.start.setup.seats] == ["blocks", "chains"]


def test_whoever_comes_during_a_match_watches_it_and_plays_the_next():
    world, a, b = duel()
    late = world.join("late")
    world.run(1)
    late.choose(ready=True)
    a.choose(rules="tsu")
    world.run(1)
    assert late.live.seat is None and refusals(a) == ["in_match"]
    a.press(ButtonInput(Button.RETIRE))
    world.run(1)
    world.start([a, b, late])
    assert late.live.seat == 2


@pytest.mark.parametrize("hello", [Hello("list"), Hello("create")])
def test_idleness(hello):
    world = World(idle=20)
    person = Person(world, hello)
    assert not world.run(19, lambda: person.client.fault)
    world.run(2)
    assert person.reason == "idle" and not world.room_manager.rooms


def test_a_match_that_nobody_plays_is_closed():
    world, a, b = duel(world=World(idle=20), first_to=2)
    world.run(21)
    assert a.reason == b.reason == "idle"


def test_a_token_that_is_wrong_takes_nobody_s_place():
    world, a, _ = duel()
    thief = Person(world, Hello("resume", "ROOM", token="guess"))
    world.run(1)
    assert thief.reason == "away" and a.live.playing


def test_an_attempt_that_was_given_up_does_not_displace_the_next():
    world, a, _ = duel()
    token = world.room.members[0].token
    a.path.drop(1)
    world.run(2)
    Person(world, Hello("resume", "ROOM", token=token)).stopped = True
    world.run(1)
    assert a.live.playing and not a.client.fault


def test_stopping_lets_a_match_finish_and_starts_no_other():
    world, a, b = duel()
    waiting = world.join("c", room="OTHER")
    world.run(1)
    world.stopping = True
    late = world.join("d")
    a.path.drop(2)
    world.run(5)
    assert waiting.reason == late.reason == "stopping" and a.live.playing
    a.press(ButtonInput(Button.RETIRE))
    world.run(1)
    assert a.live.finished and b.live.finished and b.reason == "stopping"
    assert not world.room_manager.rooms


def test_any_key_or_company_puts_idleness_off():
    world = World(idle=20)
    host, looking = world.join("host"), Person(world, Hello("list"))
    watcher = world.join("watcher", watching=True)
    world.run(15)
    friend = world.join("friend")
    for _ in range(3):
        looking.client.note_activity()
        friend.client.note_activity()
        assert not host.client.fault or world.now > 35
        world.run(10)
    assert [person.reason for person in (host, looking, watcher, friend)] == ["idle", *[None] * 3]


def test_the_list_comes_back_after_a_drop():
    world = World()
    looking = Person(world, Hello("list"))
    world.run(1)
    looking.path.drop(5)
    Person(world, Hello("create", listed=True))
    world.run(7)
    assert looking.client.rooms and not looking.client.fault


def test_a_burst_of_keys_in_a_room_is_no_flood():
    world = World()
    person = world.join("a")
    world.run(1)
    for number in range(2000):
        person.choose(team=number % 5)
    world.run(1)
    assert not person.client.fault


def test_a_host_who_slept_between_matches_finds_the_room_again():
    world = World()
    host = Person(world, Hello("create", name="host"))
    world.run(1)
    host.stopped = True
    world.run(100)
    friend = world.join("friend", room=host.client.room.code)
    world.run(5)
    host.stopped = False
    host.wake()
    world.run(1)
    assert names(host) == names(friend) == ["friend", "host"]


@pytest.mark.parametrize("want", ["list", "create", "match"])
def test_a_warning_counts_down_to_an_idle_drop(want):
    world = World(idle=40)
    person = duel(world=world)[1] if want == "match" else Person(world, Hello(want))
    world.run(10)
    assert not person.client.refusals
    world.run(35)
    warnings = [(each.reason, each.value) for each in person.client.refusals]
    assert warnings == [("idle_soon", left) for left in ("20", "15", "10", "5")]
    assert person.reason == "idle"
