"""Games to review, and advisers that behave as another process might."""

from chagok.bots.level_ten.games import level_ten_adviser
from chagok.core.position import Position
from chagok.core.problem import Problem
from chagok.core.slices import finish
from chagok.modes.retry import ChainsRetry
from chagok.replay.format import read_replay
from chagok.replay.recording import Recording
from chagok.replay.timeline import Timeline
from chagok.review.review import Review

from helpers.desk import solo
from helpers.games import play_seat, rows

# An O that is dropped on the left of the first covers the well. The second holds a 4-chain.
WELL = Position(rows(".XXXXXXXXX .XXXXXXXXX .XXXXXXXXX .XXXXXXXXX"), "OZIISZS")
STAIRS = Position(rows(".GBY.. .RGBY. .RGBY. ORGBY."), "PPRRRR")
UNDER_ATTACK = solo(ChainsRetry(incoming=24), "tsu", start=STAIRS._replace(queue="RRPPPP"))


def timeline_of(setup, script):
    return Timeline(read_replay(play_seat(Recording.begin(setup), script).take()))


def review_of(setup, script, start_adviser=level_ten_adviser):
    review = Review(timeline_of(setup, script), 0, start_adviser)
    finish(review.work())
    return review


class SlowAdviser:
    """It waits before each answer, and fails after so many."""

    level = 11
    compiling = None

    def __init__(self, answers=10_000):
        self.answers, self.asked, self.open = answers, [], 0

    def start(self, rules):
        self._real, self.open = level_ten_adviser(rules), self.open + 1
        return self

    def compare(self, situation, played, closely):
        if len(self.asked) >= self.answers:
            raise Problem("it stopped")
        self.asked.append(closely)
        yield 6
        return (yield from self._real.compare(situation, played, closely))

    def close(self):
        self.open -= 1
