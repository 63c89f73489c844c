from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok import api
from chagok.blocks.placements import search_for
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import RULE_SETS
from chagok.match.games import allowed_sizes

from helpers import vectors
from helpers.games import blocks, cells, play


@pytest.mark.parametrize(
    ("letter", "count"), list(zip(LETTERS, (17, 9, 34, 17, 17, 34, 34), strict=True))
)
def test_an_empty_well(letter, count):
    assert len(api.placements([], letter)) == count


def test_a_t_spin_slot():
    found = api.placements(["XX........", "X...XXXXXX", "XX.XXXXXXX"], "T")
    assert {"cells": [[1, 1], [2, 0], [2, 1], [3, 1]], "spin": "full"} in found


def test_a_blocked_entry_has_none():
    assert api.placements(["....X....."] * 21, "T") == []


def test_the_reference_answers():
    def tidy(placements):
        return sorted((sorted(each["cells"]), each["spin"]) for each in placements)

    for case in vectors("placements"):
        assert tidy(api.placements(case["board"], case["piece"])) == tidy(case["placements"])


def by_playing(game):
    """Press every key in every position that the playing engine can get to."""
    found, seen, waiting = {}, set(), [game.snapshot()] if game.falling else []
    while waiting:
        snapshot = waiting.pop()
        game.restore(snapshot)
        if game.falling.grounded:
            place = tuple(cells(game))
            found[place] = max(found.get(place, 0), game.falling.spin)
        for key in ("left", "right", "cw", "ccw", *["down"] * (not game.falling.grounded)):
            game.restore(snapshot)
            state = play(game, key).falling.piece, game.falling.spin
            if state not in seen:
                seen.add(state)
                waiting.append(game.snapshot())
    return found


@pytest.mark.slow(keep_every=6)
@pytest.mark.parametrize("name", RULE_SETS)
@settings(max_examples=30)
@given(
    letter=st.sampled_from(LETTERS + "TTT"),
    width=st.integers(4, 10),
    height=st.integers(5, 9),
    seed=st.integers(0, 2**32),
)
def test_the_search_and_the_playing_engine_agree(name, letter, width, height, seed):
    letters = RULE_SETS[name].pieces.letters
    letter = letter if letter in letters else letters[seed % len(letters)]
    width = max(width, allowed_sizes(RULE_SETS[name], "width")[0])
    random = Random(seed)
    stack = [
        "".join(random.choice("X..") for _ in range(width)).replace("X" * width, "." * width)
        for _ in range(random.randrange(height + 1))
    ]
    game = blocks(letter, " ".join(stack), RULE_SETS[name].resized(width, height))
    found = search_for(game.rules, letter).placements(game.board)
    assert len({placement.cells for placement in found}) == len(found)
    assert {placement.cells: placement.spin for placement in found} == by_playing(game)
