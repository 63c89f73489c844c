"""The moves of an opener that paid off are no mistakes, however they look to a bot."""

import pytest

from chagok.bots.blocks.situation import Move
from chagok.bots.games import bot_for
from chagok.core.inputs import ButtonInput
from chagok.core.position import Position
from chagok.core.slices import finish
from chagok.replay.recording import Recording

from helpers.desk import solo
from helpers.reviews import review_of

# Each move is its piece, its state, and the lower left corner of its cells.
TKI = "I0:3,0 L1:0,0 O0:8,0 S1:6,0 Z0:3,1 J2:3,2 T2:1,0"
PERFECT_CLEAR = "O0:0,0 I0:2,0 O0:6,0 I0:2,1 O0:8,0"


def reviewed(moves, mode="practice"):
    words, bot = moves.split(), bot_for("blocks")
    setup = solo(mode, start=Position(queue="".join(word[0] for word in words) + "SZSZSZ"))
    match, script = Recording.begin(setup).match, []
    for word in words:
        x, y = map(int, word[3:].split(","))
        ways = bot.see(match, 0).placements(word[0])
        ways = [way for way in ways if (way.shape.state, way.x, way.y) == (int(word[1]), x, y)]
        way, game = max(ways, key=lambda way: way.spin), match.games[0]
        for key in [*finish(bot.keys(game, Move(way.piece, way.spin))), bot.drop_key(game)]:
            script.append(ButtonInput(key))
            match.apply(0, script[-1])
    return review_of(setup, [*script, 1])


def in_opener(review):
    return [turn.number for turn in review.turns if turn.in_opener]


def test_an_opener_is_no_mistake_once_it_has_paid_off():
    unfinished, finished = reviewed(TKI.rpartition(" ")[0]), reviewed(TKI + " O0:8,0")
    assert in_opener(unfinished) == [] and any(verdict.loss for verdict in unfinished.verdicts)
    assert in_opener(finished) == [1, 2, 3, 4, 5, 6, 7]
    assert [verdict.loss for verdict in finished.verdicts[:7]] == [0] * 7


@pytest.mark.parametrize("mode, count", [("practice", 5), ("sprint", 0)])
def test_a_perfect_clear_pays_off_except_in_a_race(mode, count):
    assert len(in_opener(reviewed(PERFECT_CLEAR, mode))) == count


def test_a_spin_that_took_too_many_pieces_does_not():
    late = TKI.replace("T2", "O0:8,2 O0:8,4 T2")
    assert in_opener(reviewed(late)) == []
