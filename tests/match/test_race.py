import pytest

from chagok.bots.match_bots import MatchBots
from chagok.core.game import End
from chagok.core.inputs import Button, ButtonInput
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.ticks import MINUTE, SECOND
from chagok.match.games import RULE_SETS, rule_sets_in
from chagok.match.match import Match
from chagok.match.setup import FIRST_REVISION_SEATS, MAX_SEATS, versus_setup
from chagok.match.setup_table import read_setup, write_setup
from chagok.modes import versus
from chagok.modes.catalogue import RACE
from chagok.net.encoding import FROM_SERVER, decode, encode
from chagok.net.live_match import LiveMatch
from chagok.net.messages import Go, Start
from chagok.net.referee import Referee
from chagok.replay.recording import Recording

from helpers.games import play_seat, rows

ONE_LINE = Position(rows("XXX....XXX " * 2), "III")  # each hard drop clears a line
DROP, RETIRE = ButtonInput(Button.HARD_DROP), ButtonInput(Button.RETIRE)


@pytest.fixture
def one_line(monkeypatch):
    monkeypatch.setattr(versus, "RACE_LINES", 1)


def race(teams=(0, 0), rules="modern", start=ONE_LINE, **changes):
    setup = versus_setup([RULE_SETS[rules]] * len(teams), 1, [100] * len(teams))
    seats = [s._replace(team=t, start=start) for s, t in zip(setup.seats, teams, strict=True)]
    return setup._replace(mode=RACE, seats=tuple(seats), **changes)


@pytest.mark.parametrize(
    ("teams", "finishers", "out", "winners"),
    [
        ((0, 0, 0), [1], [], [1]),
        ((0, 0, 0), [0, 2], [], []),
        ((1, 2, 1, 2), [3], [1], [1, 3]),
        ((1, 2, 1, 2), [0, 2], [], [0, 2]),
        ((0, 0), [0], [1], [0]),
        ((0, 0, 0), [], [0, 1], [2]),
        ((0, 0, 0), [], [0], None),
    ],
)
def test_who_wins_a_race(one_line, teams, finishers, out, winners):
    match = Match(race(teams))
    for seat in out:
        match.apply(seat, RETIRE)
    for seat in finishers:
        match.apply(seat, DROP)
    match.advance(SECOND)
    assert match.winners == winners
    assert match.end is (None if winners is None else End.GOAL if winners else End.DRAW)


def test_a_race_has_no_attacks_and_no_targets():
    match = Match(race((0, 0, 0), start=Position(rows("XXXXXXXXX. " * 13), "III")))
    play_seat(match, "cw >> drop", 0)
    match.advance(SECOND)
    assert match.games[0].tally.lines == 4
    assert [game.incoming for game in match.games] == [0, 0, 0]
    assert match.router.targets(0) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["modern", "tsu"])
def test_bots_race_to_the_goal(rules):
    recording = Recording.begin(race(rules=rules, start=Position()).with_bots([3, 5]))
    for _ in MatchBots(recording).play_out():
        pass
    match = recording.match
    assert match.winners == [1] and match.games[1].end is End.GOAL
    assert RACE.part_done(match.games[0]) < 1 == RACE.part_done(match.games[1])
    assert match.tick < 3 * MINUTE


def test_the_first_revision_has_no_race_and_no_more_than_eight_seats():
    full = race([0] * MAX_SEATS)
    assert read_setup(write_setup(full)) == full

    def first_revision(seats):
        return versus_setup([rule_sets_in(1)["modern"]] * seats, 1, [100] * seats)._replace(
            revision=1
        )

    assert len(read_setup(write_setup(first_revision(FIRST_REVISION_SEATS))).seats) == 8
    for setup in first_revision(9), first_revision(2)._replace(mode=RACE):
        with pytest.raises(Problem):
            read_setup(write_setup(setup))


class Table:
    """A referee and its players. What a player sends waits until the test delivers it."""

    def __init__(self, setup):
        start = Start(1, tuple(range(len(setup.seats))), setup._replace(online=True))
        start = decode(encode(start), FROM_SERVER)
        self.now = 0.0
        self.unsent = [[] for _ in start.members]
        self.lives = [LiveMatch(start, n, self.unsent[n].append) for n in start.members]
        self.referee = Referee(start, self.now, self)

    def send_to_all(self, data, except_seat=None):
        for seat in range(len(self.lives)):
            if seat != except_seat:
                self.send_to_seat(seat, data)

    def send_to_seat(self, seat, data):
        self.lives[seat].receive(decode(data, FROM_SERVER), self.now)

    def keep_result(self, now):
        pass

    def wait(self, seconds):
        self.now += seconds
        for live in self.lives:
            live.advance(self.now)

    def deliver(self, *seats):
        for seat in seats:
            while self.unsent[seat]:
                moves = self.unsent[seat].pop(0)
                self.referee.receive(seat, moves, encode(moves), self.now)

    def agreed_winners(self):
        for live in self.lives:
            while live.replay.behind:
                live.replay.work()
            assert live.finished
        assert len({live.replay.data() for live in self.lives}) == 1
        assert self.lives[0].replay.match.winners == self.referee.match.winners
        return self.referee.match.winners


@pytest.mark.parametrize(("gap", "winners"), [(0.02, [15]), (0, [])])
def test_finishes_count_by_tick_and_not_by_arrival(one_line, gap, winners):
    table = Table(race([0] * MAX_SEATS))
    table.wait(1)
    table.lives[15].press(DROP, table.now)
    table.wait(gap)
    table.lives[0].press(DROP, table.now)
    table.wait(1)
    table.deliver(*range(15))
    assert table.referee.match.winners is None
    table.deliver(15)
    assert table.agreed_winners() == winners


def test_frozen_time_counts_against_a_racer(one_line):
    table = Table(race())
    frozen, steady = table.lives
    table.wait(1)
    table.deliver(0, 1)
    frozen.freeze()
    table.referee.mark_away(0)
    table.wait(2)
    steady.press(DROP, table.now)
    table.wait(1)
    frozen.receive(Go(0, 4 * SECOND), table.now)
    frozen.press(DROP, table.now)
    table.wait(1)
    assert frozen.match.games[0].tick < steady.match.games[1].tick
    table.deliver(0, 1)
    assert table.agreed_winners() == [1]
    assert frozen.frozen_ticks == 3 * SECOND
