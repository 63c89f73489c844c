"""A place in a room follows its owner, and somebody who is removed stays out."""

import pytest

from chagok.core.inputs import Button, ButtonInput
from chagok.net.messages import MAX_NAME, AddBot, Hello, Remove, Rename, RoomOptions
from chagok.net.roster import ADDRESS_BAN_SECONDS

from helpers.simulated import Person, World, finish, names


def pair(world):
    mina = world.join("Mina", secret="m")
    world.run(0.5)
    jo = world.join("Jo", secret="j")
    world.run(0.5)
    return mina, jo


def play_and_win(world, winner, loser):
    world.start([winner, loser])
    loser.press(ButtonInput(Button.RETIRE))
    assert finish(world, [winner, loser], 5)
    world.run(0.5)


def test_a_reload_keeps_the_hosts_role_and_the_wins():
    world = World()
    mina, jo = pair(world)
    play_and_win(world, mina, jo)
    mina.client.step_out()
    world.run(5)
    again = world.join("Mina", secret="m")
    world.run(1)
    assert again.client.is_host and again.client.me.wins == 1 and names(jo) == ["Mina", "Jo"]
    assert not again.live


def test_a_lone_host_finds_the_bots_and_the_options():
    world = World()
    host = world.join("Mina", secret="m")
    world.run(0.5)
    host.client.ask(RoomOptions(3, listed=True))
    host.client.ask(AddBot(2))
    world.run(1)
    host.client.step_out()
    world.run(20)
    again = world.join("Mina", secret="m")
    world.run(1)
    assert names(again) == ["Mina", "Bot 2"] and again.client.room.arranged[:2] == (3, True)


def test_a_spectator_comes_back_as_one():
    world = World()
    pair(world)
    watcher = world.join("Sam", secret="s", watching=True)
    world.run(1)
    watcher.client.step_out()
    world.run(1)
    again = world.join("Sam", secret="s")
    world.run(1)
    assert again.client.me.choice.watching and again.client.room.spectators == 1


@pytest.mark.parametrize("noticed_by", [("server",), ()])
def test_the_link_gives_back_a_seat_in_a_match(noticed_by):
    world = World()
    mina, jo = pair(world)
    world.start([mina, jo])
    mina.press(ButtonInput(Button.HARD_DROP))
    world.run(0.5)
    mina.stopped = True
    mina.path.drop(999, noticed_by)
    world.run(3)
    again = world.join("Mina", secret="m", undecided=True)
    world.run(1)
    assert again.live.playing and again.game.pieces == 1
    play = [again, jo]
    jo.press(ButtonInput(Button.RETIRE))
    assert finish(world, play, 5) and again.live.replay.data() == jo.live.replay.data()
    assert again.live.replay.match.winners == [0]


def test_an_account_takes_its_seat_to_another_device_and_the_first_is_told():
    world = World()
    world.accounts = {"m": "Mina", "phone": "Mina"}
    mina, jo = pair(world)
    world.start([mina, jo])
    phone = world.join("whoever", secret="phone")
    world.run(5)
    assert mina.reason == "replaced" and phone.live.playing and names(jo) == ["Mina", "Jo"]


def test_an_account_can_watch_itself_without_losing_its_seat():
    world = World()
    world.accounts = {"m": "Mina"}
    mina, jo = pair(world)
    world.start([mina, jo])
    watcher = world.join("Mina", secret="m", watching=True)
    world.run(1)
    assert mina.live.playing and watcher.live.seat is None


def test_guests_at_one_computer_are_two_players():
    world = World()
    people = [world.join("Jo", secret="same") for _ in range(2)]
    world.run(1)
    people[0].path.drop(5)
    world.run(1)
    sister = world.join("Sam", secret="same")
    world.run(6)
    assert names(sister) == ["Jo", "Jo (2)", "Sam"]
    assert [person.reason for person in people] == [None, None]


def test_a_name_alone_takes_nobodys_place():
    world = World()
    mina, jo = pair(world)
    mina.client.step_out()
    world.run(1)
    thieves = world.join("Mina"), world.join("Mina", secret="other")
    world.run(1)
    assert names(jo) == ["Mina", "Jo", "Mina (2)", "Mina (3)"]
    assert not any(thief.client.is_host for thief in thieves)


def test_wins_wait_for_somebody_who_left():
    world = World()
    mina, jo = pair(world)
    play_and_win(world, jo, mina)
    jo.client.close()
    world.run(60)
    again = world.join("Jo", secret="j")
    world.run(1)
    assert again.client.me.wins == 1 and not again.client.is_host


def test_a_player_who_has_gone_holds_the_match_up_only_briefly():
    world = World()
    mina, jo = pair(world)
    gone = world.join("Sam", secret="s")
    world.run(1)
    gone.client.step_out()
    for person in mina, jo:
        person.choose(ready=True)
    assert not world.run(9, lambda: mina.live)
    assert world.run(3, lambda: mina.live) and len(mina.live.start.members) == 2


def test_somebody_who_was_removed_stays_out_under_any_name_and_on_any_device():
    world = World()
    world.accounts = {"j": "Jo", "phone": "Jo"}
    mina, jo = pair(world)
    mina.client.ask(Remove(jo.client.member))
    world.run(1)
    del world.accounts["j"]
    tries = [world.join("New", secret="j"), world.join("Jo", secret="phone", watching=True)]
    neighbours = [world.join("Sam", secret="s"), world.join("Old")]
    world.run(1)
    assert [each.reason for each in [jo, *tries]] == ["removed", "banned", "banned"]
    assert [each.reason for each in neighbours] == [None, None]


def test_a_client_with_no_secret_is_kept_out_by_its_address_for_a_while():
    world = World(idle=9999)
    mina, old = world.join("Mina", secret="m"), world.join("Old", address="there")
    world.run(1)
    mina.client.ask(Remove(old.client.member))
    world.run(1)
    back, other = world.join("Other", address="there"), world.join("Other", address="elsewhere")
    world.run(ADDRESS_BAN_SECONDS)
    later = world.join("Old", address="there")
    world.run(1)
    assert (back.reason, other.reason, later.reason) == ("banned", None, None)


def test_removing_somebody_at_the_same_computer_does_not_ban_the_host():
    world = World()
    mina, sam = world.join("Mina", secret="same"), world.join("Sam", secret="same")
    other = world.join("Jo")
    world.run(1)
    mina.client.ask(Remove(sam.client.member))
    mina.client.close()
    world.run(1)
    again = world.join("Mina", secret="same")
    world.run(1)
    assert names(again) == names(other) == ["Jo", "Mina"]


def test_whoever_was_away_is_told_the_true_reason():
    world = World()
    mina, jo = pair(world)
    jo.path.drop(5)
    world.run(1)
    mina.client.ask(Remove(jo.client.member))
    world.run(8)
    assert jo.reason == "removed"


def test_a_reload_that_comes_too_late_joins_afresh():
    world = World()
    mina, jo = pair(world)
    saved = mina.client.step_out()
    world.run(40)
    again = Person(world, saved._replace(name="Mina", undecided=True))
    world.run(1)
    assert names(again) == names(jo) == ["Jo", "Mina"]


@pytest.mark.parametrize(
    ("entry", "reasons"),
    [("claimed", ["claimed_only", None, None]), ("nobody", ["locked", "locked", None])],
)
def test_the_host_chooses_who_may_come_in(entry, reasons):
    world = World()
    world.accounts = {"s": "Sam"}
    mina, jo = pair(world)
    mina.client.ask(RoomOptions(entry=entry))
    jo.client.close()
    world.run(1)
    comers = (
        world.join("G", secret="g"),
        world.join("Sam", secret="s"),
        world.join("Jo", secret="j"),
    )
    world.run(1)
    assert [person.reason for person in comers] == reasons


def test_a_guest_gives_way_to_the_owner_of_a_name():
    world = World()
    guests = [world.join("mina"), world.join("Mina")]
    world.run(1)
    world.accounts = {"m": "Mina"}
    owner = world.join("", secret="m")
    world.run(1)
    assert names(owner) == ["mina (guest)", "Mina 2 (guest)", "Mina"]
    assert [info.claimed for info in owner.client.members] == [False, False, True]
    owner.client.ask(Rename("Jo"))
    guests[0].client.ask(Rename("Jo"))
    world.run(1)
    guests[0].client.ask(Rename("MINA"))
    world.run(1)
    assert names(owner)[0].startswith("MINA") and names(owner)[0].endswith("(guest)")
    assert names(owner)[2] == "Mina"


def test_the_longest_names_stay_distinct_and_readable():
    world, name = World(), "Sixteen letters!"
    world.accounts = {"m": name}
    people = [world.join(name) for _ in range(12)]
    world.run(1)
    shown = names(people[0])
    assert len(set(shown)) == 12 and max(map(len, shown)) == MAX_NAME
    assert all(each.endswith("(guest)") for each in shown)


def test_one_account_cannot_be_both_sides_of_a_quick_match():
    world = World()
    world.accounts = {"m": "Mina", "phone": "Mina"}
    first = Person(world, Hello("quick", secret="m"))
    world.run(1)
    second = Person(world, Hello("quick", secret="phone"))
    world.run(3)
    assert first.reason == "replaced" and second.client.room.searching
