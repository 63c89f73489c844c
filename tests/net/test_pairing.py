"""Who is paired with whom, and the room that a pair is given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.inputs import Button, ButtonInput
from chagok.net.finished import replayed
from chagok.net.messages import Hello, RoomOptions
from chagok.net.pairing import Terms, Ticket, pair_up
from chagok.net.queue_client import was_missed
from chagok.net.room import NO_SHOW_SECONDS
from chagok.replay.format import read_replay
from chagok.replay.timeline import Timeline

from helpers.simulated import Person, World, duel, finish, refusals

BLOCKS, BOTS = Terms("league", 3, "blocks"), Terms("league", 3, "blocks bots")


def pairs(*tickets):
    return [set(pairing.players) for pairing in pair_up(tickets)]


def test_the_nearest_are_paired():
    ratings = {1: 1500, 2: 1620, 3: 1610, 4: 1480, 5: 2400}
    assert pairs(*(Ticket(n, BLOCKS, r, 0) for n, r in ratings.items())) == [{2, 3}, {1, 4}]


def test_the_reach_widens_with_the_wait():
    def after(seconds):
        return pairs(Ticket(1, BLOCKS, 1500, seconds), Ticket(2, BLOCKS, 2000, seconds))

    assert (after(0), after(11), after(12)) == ([], [], [{1, 2}])


def test_nobody_meets_another_ladder_or_themselves():
    assert not pairs(Ticket(1, BLOCKS, 1500, 99), Ticket(2, BOTS, 1500, 99))
    assert not pairs(Ticket(1, BLOCKS, 1500, 99), Ticket(1, BLOCKS, 1500, 0))


def test_two_who_have_just_played_wait_a_little_for_somebody_else():
    one, two = Ticket(1, BLOCKS, 0, 1, last_opponent=2), Ticket(2, BLOCKS, 0, 1, last_opponent=1)
    assert pairs(one, two) == [] and pairs(one, two, Ticket(3, BLOCKS, 20, 0)) == [{1, 3}]
    assert pairs(one._replace(waited=5), two._replace(waited=5)) == [{1, 2}]


@given(st.lists(st.tuples(st.integers(1000, 2000), st.integers(0, 40)), max_size=30), st.randoms())
def test_every_process_finds_the_same_pairs_and_nobody_is_in_two(people, rng):
    tickets = [Ticket(n, BLOCKS, rating, waited) for n, (rating, waited) in enumerate(people, 1)]
    pairings = pair_up(tickets)
    rng.shuffle(tickets)
    players = [player for pairing in pairings for player in pairing.players]
    assert pair_up(tickets) == pairings and len(players) == len(set(players))


def test_only_the_pair_play_and_only_once_and_leaving_is_a_loss():
    world = World()
    world.arrange("Mina", "Jo", BLOCKS)
    mina, stranger = world.join("", secret="Mina", rules="pocket"), world.join("Sam")
    world.run(0.5)
    mina.client.ask(RoomOptions(1))
    mina.choose(ready=False)
    jo = world.join("", secret="Jo", rules="tsu")
    assert world.run(6, lambda: jo.live and jo.game.in_hand)
    assert refusals(mina) == ["arranged"] * 2 and stranger.live.seat is None
    assert {seat.rules.name for seat in jo.live.start.setup.seats} == {"league"}
    mina.client.close()
    assert finish(world, [jo], 5) and world.run(1, lambda: jo.live.on_server)
    (match,) = world.finished
    assert [(seat.rounds, seat.forfeit) for seat in match.seats] == [(0, "left"), (3, "")]
    assert (match.kind, match.ladder, world.room.held_seats) == ("ranked", "blocks", ())
    again = world.join("", secret="Mina")
    world.run(1)
    assert again.reason == "match_over"


def ranked_match(terms=BLOCKS):
    world = World()
    world.arrange("Mina", "Jo", terms)
    mina, jo = world.join("", secret="Mina"), world.join("", secret="Jo")
    assert world.run(9, lambda: jo.live and jo.live.playing and jo.game.in_hand)
    return world, mina, jo


@pytest.mark.parametrize("first_to", [1, 3])
@pytest.mark.parametrize("seconds_away", [0, 5])
def test_whoever_leaves_first_loses_even_if_the_other_goes_too(first_to, seconds_away):
    world, mina, jo = ranked_match(BLOCKS._replace(first_to=first_to))
    spectator = world.join("Sam")
    if seconds_away:
        jo.client.step_out()
    world.run(seconds_away + 1)
    mina.client.close()
    world.run(0.05)
    jo.client.close()  # which says nothing to the server, if they are away
    assert finish(world, [spectator], 40)
    (match,) = world.finished
    assert [(seat.won, seat.forfeit) for seat in match.seats] == [(False, "left"), (True, "")]
    assert replayed(match.messages).data == spectator.live.replay.data()
    timeline = Timeline(read_replay(spectator.live.replay.data()))
    timeline.seek(timeline.length)
    assert not timeline.fault and timeline.match.wins == [0, first_to]


@pytest.mark.parametrize(("seconds_apart", "won"), [(0, []), (5, [False, True])])
def test_two_connections_that_are_lost_at_once_decide_nothing(seconds_apart, won):
    world, mina, jo = ranked_match()
    mina.client.step_out()
    world.run(seconds_apart)
    jo.client.step_out()
    world.run(45)
    assert [seat.won for match in world.finished for seat in match.seats] == won
    assert not world.room_manager.rooms


def test_a_seat_stays_its_accounts_when_the_device_comes_back_as_a_guest():
    world, mina, jo = ranked_match()
    account = world.room.players[0].who.player
    mina.client.step_out()
    del world.accounts["Mina"]  # as if it had been removed, or the database were down
    world.run(1)
    mina = world.join("", secret="Mina")
    assert world.run(3, lambda: mina.live and mina.live.playing) and mina.client.me.claimed
    mina.client.close()
    assert finish(world, [jo], 5) and world.finished[0].seats[0].player == account


def test_a_player_whose_account_cannot_be_looked_up_is_sent_back_to_the_queue():
    world = World()
    world.arrange("Mina", "Jo", BLOCKS)
    del world.accounts["Mina"]
    mina = Person(world, Hello("join", "ROOM", make=False, secret="Mina"))
    assert world.run(1, lambda: mina.client.fault) and was_missed(mina.client.fault)


def test_nobody_loses_if_one_never_comes():
    world = World()
    world.arrange("Mina", "Jo", BLOCKS)
    mina = world.join("", secret="Mina")
    world.run(NO_SHOW_SECONDS + 1)
    assert mina.reason == "no_show" and not world.room_manager.rooms and not world.finished


def test_the_servers_replay_is_the_players_own():
    world, a, b = duel(first_to=2)
    for _ in range(2):
        assert world.run(9, lambda: a.live.playing and a.game.in_hand)
        b.press(ButtonInput(Button.HARD_DROP))
        b.path.drop(1)
        world.run(3)
        a.press(ButtonInput(Button.RETIRE))
        world.run(1)
    assert finish(world, [a, b], 5)
    replay = replayed(world.finished[0].messages)
    assert replay.data == a.live.replay.data() and replay.figures[1]["pieces"] == 2
