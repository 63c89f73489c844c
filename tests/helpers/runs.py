"""Runs for a leaderboard: one that is over in a moment, and a desk at the leaderboards."""

from chagok.core.inputs import Button, ButtonInput
from chagok.core.ticks import SECOND
from chagok.net.messages import Hello
from chagok.net.run_messages import BoardRow, BoardsOpen, BoardView, RunTicket, ShowBoard
from chagok.replay.recording import Recording
from chagok.ui import online_routes

from helpers.simulated import SITE


def quick_run(setup, first_inputs=()):
    """Drop every piece until the well is full. Returns the replay, and the seconds that it took."""
    recording = Recording.begin(setup._replace(countdown=0))
    for given in first_inputs:
        recording.apply(0, given)
    while not recording.match.end:
        recording.advance(1)
        recording.apply(0, ButtonInput(Button.HARD_DROP))
    return recording.take(), recording.match.tick / SECOND


def at_leaderboards(desk):
    rows = [BoardRow(n, f"Alexandria No {n}", 0, 1500 + 77 * n) for n in range(1, 20)]
    own = BoardRow(1234, "Mina", 0, 9000, own=True)
    desk.world.queue_greeting = [BoardsOpen(), BoardView(ShowBoard(), (*rows, own))]
    return desk.open().open(online_routes.Leaderboards(SITE, Hello())).wait(0.5)


def after_a_run(desk):
    """Of Ultra, which has a result however it ends."""
    desk.press("enter").wait(0.2)
    desk.world.tell_queued(RunTicket("ultra", "", 7, "ticket"))
    game = desk.wait(3.5).top.match
    while not game.end:
        desk.press("space").wait(0.1)
    return desk.wait(3)
