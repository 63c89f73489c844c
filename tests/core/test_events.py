"""What a game reports as it is played."""

from chagok.core import events
from chagok.core.events import EVENTS_KEPT, EventReader
from chagok.core.inputs import Attack

from helpers.games import blocks, chains, play


def reported(game, script):
    reader = EventReader(game.events)
    play(game, script)
    return reader.take()


def kinds(found):
    return [type(event).__name__ for event in found]


def test_only_a_move_that_works_is_reported():
    found = reported(blocks("OT"), "<< left right hold cw hold")
    assert kinds(found) == ["Moved", "Moved", "Held", "Turned"]
    assert [event.direction for event in found[:2]] == [-1, 1]


def test_a_quad_is_locked_cleared_and_sent():
    game = blocks("I", "XXXXXXXXX. " * 4 + "X.XXXXXXXX")
    play(game, [Attack(3)])
    locked, cleared, sent = reported(play(game, "cw >>"), "drop")
    assert (locked.cells, locked.dropped) == (tuple((9, y, "I") for y in range(1, 5)), 16)
    assert (cleared.lines, len(cleared.cells), cleared.perfect) == (4, 40, False)
    assert (type(sent), sent.amount, sent.cancelled) == (events.AttackSent, 4, 3)
    assert game.counts == {"quad": 1, "attack": 4}


def test_an_attack_is_taken_and_later_rises():
    game = blocks()
    assert kinds(reported(game, [Attack(2)])) == ["AttackTaken"]
    found = reported(game, "20 drop")
    assert (kinds(found), found[-1].rows) == (["Locked", "GarbageRose"], 2)


def test_a_chain_is_reported_step_by_step_however_time_is_cut_up():
    field = ".G.... .RG... .RG... .RG..."
    at_once = reported(play(chains("RR", field), "<<"), "drop 400")
    by_tick = reported(play(chains("RR", field), "<<"), "drop" + " 1" * 400)
    assert at_once == by_tick
    assert kinds(at_once) == [
        "Locked",
        *("ChainStep", "AttackSent", "Burst") * 2,
        "AllClear",
    ]
    steps = [event for event in at_once if isinstance(event, events.ChainStep)]
    assert [(step.number, len(step.cells), step.points) for step in steps] == [
        (1, 5, 100),
        (2, 4, 320),
    ]


def test_readers_do_not_take_events_from_each_other():
    game = blocks()
    one, other = EventReader(game.events), EventReader(game.events)
    play(game, "left")
    assert one.take() == other.take() != [] == one.take()


def test_a_log_that_nobody_reads_stays_small():
    game = blocks()
    assert (
        len(reported(game, "left right " * EVENTS_KEPT)) == len(game.events.latest) == EVENTS_KEPT
    )
