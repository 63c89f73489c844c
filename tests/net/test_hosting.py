"""Who is a room's host, what they can arrange, and that a quick match has none."""

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.net.messages import MAX_LISTED, AddBot, Handicap, HandOver, Hello, Remove, RoomOptions

from helpers.simulated import Person, World, duel, finish, names, refusals


def room_of(world, *rules):
    people = [world.join(f"P{n}", rules=each) for n, each in enumerate(rules)]
    world.run(1)
    return people


def choices(person):
    return [info.choice.rules for info in person.client.room.faces]


@pytest.mark.parametrize("hello", [{"name": "Deep", "program": True}, {"name": "Bot 7"}])
def test_a_program_is_never_host_over_a_person(hello):
    world = World()
    program = world.join(**hello)
    world.run(1)
    person = world.join("Mina")
    world.run(1)
    person.client.ask(HandOver(program.client.member))
    world.run(1)
    assert person.client.is_host and refusals(person) == ["not_a_person"]


def test_the_role_is_handed_over_and_stays_with_a_host_who_watches():
    world = World()
    first, second, third = room_of(world, "modern", "modern", "modern")
    first.client.ask(HandOver(third.client.member))
    world.run(1)
    third.choose(watching=True)
    world.run(1)
    assert third.client.is_host and not first.client.is_host
    world.start([first, second])  # the host need not be ready
    third.client.ask(Remove(first.client.member))
    world.run(1)
    assert refusals(third) == ["in_match"]
    third.client.close()
    world.run(1)
    assert first.client.is_host


def test_somebody_who_only_came_to_watch_is_not_the_players_host():
    world = World()
    watcher = world.join("W", watching=True)
    world.run(1)
    (player,) = room_of(world, "modern")
    watcher.choose(watching=False)
    world.run(1)
    assert player.client.is_host


def test_a_spectator_can_be_removed_during_a_match():
    world, a, _ = duel()
    watcher = world.join("W", watching=True)
    world.run(1)
    assert names(a) == ["A", "B", "W"]
    a.client.ask(Remove(watcher.client.member))
    world.run(1)
    assert watcher.reason == "removed" and a.live.playing


def test_fixed_rules_bind_those_here_newcomers_and_bots():
    world = World()
    host, guest = room_of(world, "modern", "pocket")
    guest.choose(ready=True)
    world.run(0.5)
    host.client.ask(RoomOptions(rules="league"))
    host.client.ask(AddBot(1, "tsu"))
    world.run(0.5)
    assert not guest.client.me.choice.ready
    world.join("late", rules="pocket")
    watcher = world.join("W", rules="tsu", watching=True)
    guest.choose(rules="pocket")
    world.run(1)
    watcher.choose(watching=False)
    world.run(1)
    assert choices(host) == ["league"] * 5 and refusals(guest) == ["fixed_rules"]


def test_a_fixed_game_leaves_its_rule_sets_open():
    world = World()
    host, _, _ = room_of(world, "simple", "league", "tsu")
    host.client.ask(RoomOptions(game="chains"))
    world.run(1)
    assert choices(host) == ["simple", "tsu", "tsu"]


def test_a_handicap_is_the_hosts_to_set_and_reaches_the_match():
    world = World()
    host, guest = room_of(world, "modern", "modern")
    guest.client.ask(Handicap(guest.client.member, 400))
    host.client.ask(Handicap(host.client.member, 50))
    host.client.ask(Handicap(99, 50))
    world.run(1)
    assert (refusals(guest), refusals(host)) == (["not_host"], ["no_member"])
    world.start([host, guest])
    assert [seat.strength for seat in guest.live.start.setup.seats] == [50, 100]


@pytest.mark.slow
def test_a_race_gives_everybody_the_hosts_rules_and_one_seed():
    world = World()
    people = room_of(world, "league", "tsu")
    people[0].client.ask(RoomOptions(mode="race"))
    world.run(1)
    world.start(people)
    for person, level in zip(people, (4, 7), strict=True):
        person.play(level)
    assert finish(world, people)
    match = people[0].live.replay.match
    assert len({(seat.rules.name, seat.seed) for seat in match.setup.seats}) == 1
    assert match.winners == [1] and match.games[1].tally.lines >= 40 > match.games[0].tally.lines


def test_sixteen_play_one_match():
    world = World()
    people = room_of(world, *["modern", "tsu"] * 8)
    world.start(people)
    for person in people[1:]:
        person.press(ButtonInput(Button.RETIRE))
    assert finish(world, people, 5)
    assert len({person.live.replay.data() for person in people}) == 1
    assert people[5].live.replay.match.winners == [0]


def test_the_first_release_keeps_a_room_to_eight_and_out_of_races():
    world = World()
    host, old = world.join("new"), world.join("old", newest=1)
    *_, ninth = room_of(world, *["modern"] * 7)
    host.client.ask(RoomOptions(mode="race"))
    world.run(1)
    assert ninth.client.me.choice.watching and refusals(host) == ["older_player"]
    old.choose(watching=True)
    world.run(1)
    assert old.client.me.choice.watching and not old.client.room.audience
    ninth.choose(watching=False)
    world.join("tenth")
    world.run(1)
    assert old.reason == "newer_rules" and len(host.client.room.faces) == 9


def test_whoever_waits_for_a_quick_match_has_no_powers():
    world = World()
    waiting = Person(world, Hello("quick", rules="pocket"))
    world.run(1)
    for request in RoomOptions(10), AddBot(10, team=1), Handicap(1, 400):
        waiting.client.ask(request)
    for change in {"team": 1}, {"watching": True}, {"rules": "pocket"}:
        waiting.choose(**change)
        world.run(0.5)
    assert refusals(waiting) == ["quick_match"] * 5 + ["full_size"]
    accomplice = world.join("friend", room=waiting.client.room.code)
    world.run(1)
    rival = Person(world, Hello("quick"))
    assert world.run(3, lambda: rival.live) and accomplice.client.me.choice.watching
    setup = rival.live.start.setup
    assert setup.first_to == 1 and [seat.rules.name for seat in setup.seats] == ["modern"] * 2


def test_a_quick_match_is_listed_while_it_is_played_even_in_a_full_list():
    world = World()
    for _ in range(MAX_LISTED):
        Person(world, Hello("create", listed=True))
    looking, mina = Person(world, Hello("list")), Person(world, Hello("quick", name="Mina"))
    world.run(1)
    assert not any(room.rival for room in looking.client.rooms)
    Person(world, Hello("quick", name="Jo"))
    world.run(2)
    assert (looking.client.rooms[-1].host, looking.client.rooms[-1].rival) == ("Mina", "Jo")
    mina.client.close()
    world.run(1)
    assert not any(room.rival for room in looking.client.rooms)


def test_somebody_who_follows_a_link_into_a_match_does_not_block_the_rematch():
    world, a, b = duel()
    late = world.join("late", undecided=True)
    world.run(1)
    a.press(ButtonInput(Button.RETIRE))
    world.run(1)
    world.start([a, b])
    assert late.live.start.match == 2 and late.live.seat is None


def test_a_crowd_of_spectators_each_know_themselves():
    world = World(spectators=40)
    crowd = [world.join(f"W{n}", watching=True) for n in range(40)]
    world.run(1)
    assert [person.client.me.name for person in crowd] == [f"W{n}" for n in range(40)]
