import pytest

from chagok.core.game import End
from chagok.core.inputs import Attack, Button, ButtonInput, Freeze
from chagok.core.ticks import SECOND
from chagok.net.messages import RoomOptions
from chagok.replay.format import read_replay
from chagok.replay.playback import rerun
from chagok.replay.timeline import Timeline

from helpers.simulated import Person, World, duel, finish, inputs_in, rough_match

DROP, RETIRE = ButtonInput(Button.HARD_DROP), ButtonInput(Button.RETIRE)


def result(person):
    match = person.live.replay.match
    return match.winners, match.tick, match.checksum()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 6, 12])
def test_everybody_agrees_over_bad_connections(seed):
    faults, counts = rough_match(seed)
    assert not faults
    assert counts["exchanged"] and counts["freezes"]


def test_a_key_moves_the_piece_before_the_server_has_heard_of_it():
    world, a, b = duel(delay=0.3)
    a.press(DROP)
    assert (a.game.pieces, world.room.referee.match.games[0].pieces) == (1, 0)
    world.run(0.65)
    assert b.live.match.games[0].board.rows == a.game.board.rows != ()


def test_knock_outs_count_by_tick_and_not_by_arrival():
    world, slow, quick = duel()
    slow.path.delay = 0.9
    slow.press(RETIRE)
    world.run(0.3)
    quick.press(RETIRE)
    world.run(0.3)
    assert world.room.referee.match.winners is None
    assert finish(world, [slow, quick])
    assert result(slow) == result(quick)
    assert result(slow)[0] == [1]


def test_falling_in_the_same_tick_is_a_draw():
    world, a, b = duel()
    a.press(RETIRE)
    b.press(RETIRE)
    assert finish(world, [a, b])
    assert a.live.replay.match.end is b.live.match.end is End.DRAW


@pytest.mark.slow
@pytest.mark.parametrize("noticed_by", [("client", "server"), ("client",), ("server",), ()])
def test_a_well_freezes_and_then_has_all_that_it_missed(noticed_by):
    world, a, bot = duel(levels=(0, 7))
    world.run(5)
    a.path.drop(28, noticed_by)
    a.press(DROP)  # which is lost on the way, or ignored
    world.run(3)
    frozen = a.game.digest()
    world.run(24)
    assert a.game.digest() == frozen
    world.run(2)
    copy = world.room.referee.match.games[0]
    assert a.client.away_since is None and a.game.pieces == copy.pieces
    risen = len([row for row in copy.board.rows if "X" in row])
    assert a.game.incoming == copy.incoming == bot.game.attack - risen > 0
    assert finish(world, [a, bot])
    assert a.live.replay.data() == bot.live.replay.data()
    (freeze,) = [input for _, input in inputs_in(a.live.replay.data()) if type(input) is Freeze]
    assert 25 * SECOND < freeze.ticks < 29 * SECOND


def test_a_client_that_was_stopped_comes_back_where_it_was():
    world, a, _ = duel()
    tick, a.stopped = a.game.tick, True
    world.run(20)
    a.stopped = False
    a.wake()
    world.run(0.5)
    assert a.live.playing and tick < a.game.tick < tick + SECOND


@pytest.mark.parametrize("outages", [[31], [18, 18]])
def test_thirty_seconds_in_all_is_a_forfeit(outages):
    world, a, b = duel(levels=(5, 1))
    for seconds in outages:
        a.path.drop(seconds)
        world.run(seconds + 1)
    assert finish(world, [a, b])
    assert a.client.fault and b.live.forfeits[0].reason == "away"
    assert result(b)[0] == [1]


def test_nobody_wins_against_a_well_that_may_yet_come_back():
    world, a, b = duel()
    a.path.drop(10)
    world.run(2)
    b.press(RETIRE)
    world.run(7)
    assert b.live.match.winners is None
    assert finish(world, [a, b], 5)
    assert result(a) == result(b) and result(a)[0] == [0]


def test_a_result_that_came_while_away_is_heard_on_return():
    world, a, b = duel()
    a.press(RETIRE)
    world.run(0.021)
    a.path.drop(10)
    assert finish(world, [b], 2) and not a.live.finished
    assert finish(world, [a], 12)
    assert result(a) == result(b)


def test_leaving_loses_every_round_at_once():
    world, a, b = duel(first_to=5)
    a.client.close()
    assert finish(world, [b], 2)
    assert b.live.replay.match.wins == [0, 5] and b.live.forfeits[0].reason == "left"
    assert rerun(read_replay(b.live.replay.data())).wins == [0, 5]


@pytest.mark.slow
def test_eight_in_two_teams_hit_only_the_other_team():
    world = World()
    people = [world.join(f"P{n}", 0, ("modern", "tsu")[n // 4]) for n in range(8)]
    world.run(1)
    for number, person in enumerate(people):
        person.choose(team=1 + number % 2)
        person.play(7 if number % 2 else 3)
    assert finish(world, people)
    assert len({person.live.replay.data() for person in people}) == 1
    assert result(people[0])[0] in ([0, 2, 4, 6], [1, 3, 5, 7])
    hits = [(s, e.sender) for s, e in inputs_in(people[0].live.replay.data()) if type(e) is Attack]
    assert hits and all((seat + sender) % 2 for seat, sender in hits)


def test_the_server_settles_whom_a_player_aims_at():
    world = World()
    a, b, c, _ = people = [world.join(name) for name in "abcd"]
    world.start(people)
    b.press(RETIRE)
    a.press(ButtonInput(Button.TARGET))  # from b to c, as a sees it; but b has gone, so from c to d
    assert a.live.match.router.targets(0) == [c.live.seat]
    world.run(0.2)
    assert world.room.referee.match.router.targets(0) == a.live.match.router.targets(0)


@pytest.mark.slow
def test_a_spectator_who_comes_late_sees_the_wells_and_keeps_the_whole_match():
    world, a, b = duel(levels=(9, 3), first_to=2)
    world.run(300, lambda: a.live.match.round == 1 and a.game.pieces > 10)
    late = world.join("late", watching=True)
    world.run(0.3)
    assert late.live.match.wins == [1, 0]
    assert 10 <= late.live.match.games[0].pieces <= a.game.pieces
    assert finish(world, [a, b, late])
    assert late.live.replay.data() == a.live.replay.data()


def test_a_rematch_needs_both_and_has_new_pieces():
    world, a, b = duel()
    first = a.live
    a.press(RETIRE)
    assert finish(world, [a, b])
    world.run(1)
    a.choose(ready=True)
    a.client.ask(RoomOptions(3))
    assert not world.run(5, lambda: a.live is not first)
    b.choose(ready=True)
    assert world.run(5, lambda: a.live is not first)
    assert a.live.start.setup.first_to == 3
    assert a.live.start.setup.seats[0].seed != first.start.setup.seats[0].seed
    assert [info.wins for info in a.client.room.faces] == [0, 1]


@pytest.mark.slow
def test_an_online_replay_seeks_through_a_freeze():
    world, a, b = duel(levels=(6, 9))
    a.path.drop(12)
    assert finish(world, [a, b])
    timeline = Timeline(read_replay(a.live.replay.data()))
    sums = {}
    for tick in [*range(0, timeline.length, 200), *range(0, timeline.length, 200)[::-1]]:
        timeline.seek(tick)
        assert sums.setdefault(tick, timeline.match.checksum()) == timeline.match.checksum()
    timeline.seek(800)
    assert timeline.match.games[0].tick < 300 < timeline.match.games[1].tick


def test_a_spectator_who_was_away_at_the_end_hears_it_too():
    world, a, _ = duel()
    watcher = world.join("S", watching=True)
    world.run(1)
    watcher.path.drop(10)
    a.press(RETIRE)
    assert finish(world, [watcher], 15) and watcher.live.finished


def test_a_very_slow_connection_can_still_resume():
    world, a, _ = duel()
    a.path.delay = 0.75
    a.path.drop(1)
    world.run(15)
    assert a.live.playing and a.client.away_since is None


def test_players_wait_for_a_server_whose_clock_has_slept():
    world, a, b = duel()
    for person in a, b:
        person.path.drop(6, noticed_by=())
    world.room.referee._round_began_at += 6
    world.run(12)
    assert a.live.playing and b.live.playing
    a.press(RETIRE)
    assert finish(world, [a, b], 2) and result(a) == result(b)


@pytest.mark.slow
def test_a_new_client_can_take_up_a_seat_and_its_well():
    world, a, b = duel(levels=(6, 6))
    world.run(30)
    well, hello = a.game.board.rows, a.client.step_out()
    world.run(5)
    again = Person(world, hello)
    world.run(0.3)
    assert again.game.board.rows == well
    again.play(6)
    assert finish(world, [again, b]) and not b.live.forfeits
    assert again.live.replay.data() == b.live.replay.data()


def test_a_match_that_all_its_players_leave_does_not_close_the_room():
    world, a, b = duel(first_to=3)
    late = world.join("late")
    world.run(1)
    a.client.close()
    b.client.close()
    world.run(1)
    assert (late.live, late.client.fault, late.client.room.playing) == (None, None, False)
    assert late.client.refusals[0].reason == "abandoned"
