import itertools
import re

import pytest

from chagok.chains.puzzles import LESSONS, PUZZLES
from chagok.core.game import End
from chagok.match.match import Match

from helpers.desk import KEYS, Desk
from helpers.desk import puzzle as puzzle_setup
from helpers.games import PAIR_PLACES, after_pair, pair_words, play_seat


def solutions(game, field, pairs, goal):
    for place in PAIR_PLACES:
        steps, after = after_pair(game, field, pairs[0], *place)
        if len(steps) >= goal:
            yield [place]
        elif pairs[1:]:
            yield from ([place, *rest] for rest in solutions(game, after, pairs[1:], goal))


@pytest.mark.slow(keep_every=6)
@pytest.mark.parametrize("number", range(1, len(PUZZLES) + 1))
def test_every_puzzle_is_solved_with_keys_and_not_by_luck(number):
    puzzle, match = PUZZLES[number - 1], Match(puzzle_setup(number))
    game, pairs = match.games[0], puzzle.pairs.split()
    assert game.grid.rows(game.field) == puzzle.start.rows
    assert not game.grid.popping(game.field)
    found = list(solutions(game, game.field, pairs, puzzle.goal))
    assert 0 < len(found) < len(PAIR_PLACES) ** len(pairs) / 3
    assert len(pairs) <= 1 + game.rules.pairs.previews  # so that all of it can be seen
    for place in found[0]:
        play_seat(match, " ".join([*pair_words(*place), "2000"]))
    assert match.end is End.GOAL


def test_they_are_many_and_rise_through_each_lesson():
    assert len({(puzzle.field, puzzle.pairs) for puzzle in PUZZLES}) == len(PUZZLES) >= 30
    lessons = [
        (name, [p.goal for p in some])
        for name, some in itertools.groupby(PUZZLES, lambda p: p.lesson)
    ]
    assert [name for name, _ in lessons] == list(LESSONS)
    assert all(goals == sorted(goals) for _, goals in lessons)


def test_progress_is_kept(desk, home):
    assert desk.open().play(puzzle_setup(1)).wait(100).game.falling.pair.y == 11  # no gravity
    assert "pairs ran out" in desk.press("f space").wait(2).text
    desk.pick("Play again").press(" ".join(KEYS.get(w, w) for w in pair_words(1, 1))).wait(3)
    assert "SOLVED!" in desk.text
    assert "Puzzle 2" in desk.pick("Next puzzle").text
    assert desk.press("left").wait(6).press("q").store.unfinished() == []
    later = Desk(home).open().pick("Chains").press("left left enter")
    assert "Chains puzzles: 1 of" in later.text
    listed = later.pick("All puzzles").text
    assert re.search(r" 1 +1-chain +Easy +solved", listed) and re.search(r"> +2 +1-chain", listed)
