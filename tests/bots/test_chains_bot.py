import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.bots.trial import solo_trial, versus_trial
from chagok.chains.analysis import GRID
from chagok.chains.paths import paths
from chagok.chains.popping import resolve
from chagok.chains.rules import TSU
from chagok.chains.triggers import longest_chain
from chagok.core.inputs import ButtonInput
from chagok.core.position import Position

from helpers.bots import bot_plays
from helpers.games import chains, rows

# A red in the first column sets off all five.
STAIRS = ".GBYG. .RGBYG .RGBYG .RGBYG"
CHOKED = "..O... " * 5 + "OOOOOO " * 2


@pytest.mark.slow
def test_the_top_level_fires_ten_within_fifty_pairs():
    assert bot_plays(solo_trial(TSU, 10, 1), 50).totals(0)["max_chain"] >= 10


def against(field, queue, pieces):
    """Our stairs, and a slow rival."""
    setup = versus_trial([TSU] * 2, [9, 3], 1)
    rival = setup.seats[1]._replace(start=Position(rows(field), queue))
    setup = setup._replace(seats=(setup.seats[0], rival))
    return bot_plays(setup, pieces, Position(rows(STAIRS), "RR" * 12))


@pytest.fixture(autouse=True)
def no_variety(monkeypatch):
    monkeypatch.setattr("chagok.bots.player.OPENING_PIECES", 0)


def test_it_keeps_its_chain_while_the_rival_could_answer():
    assert against(STAIRS, "PPPP", 1).totals(0)["max_chain"] == 0


def test_it_finishes_a_rival_who_is_half_buried():
    assert against(CHOKED, "PP", 1).totals(0)["max_chain"] == 5


def test_it_counters_a_chain_that_it_sees_going_off():
    setup = versus_trial([TSU] * 2, [9, 1], 1)
    popping = Position(rows(".GBY.. .RGBY. .RGBY. RRGBY."), "PP")
    setup = setup._replace(seats=(setup.seats[0], setup.seats[1]._replace(start=popping, bot=0)))
    match = bot_plays(setup, 14, Position(rows(STAIRS), "RGBY" * 2 + "RRGBYR" * 5))
    assert match.totals(1)["max_chain"] == 4
    assert match.totals(0)["max_chain"] >= 5 and "O" not in "".join(match.games[0].position().rows)


fields = st.lists(st.text("RGBO", max_size=9), min_size=6, max_size=6).map(
    lambda columns: resolve(
        GRID,
        TSU.scoring,
        GRID.dropped(0, [(x, y, c) for x, col in enumerate(columns) for y, c in enumerate(col)])[0],
    )[1]
)


@given(fields)
def test_the_longest_chain_is_what_dropping_cells_one_by_one_finds(field):
    def length(x, colour):
        added = field
        for _ in range(3):
            added = GRID.dropped(added, [(x, 13, colour)])[0]
            if steps := resolve(GRID, TSU.scoring, added)[0]:
                return len(steps)
        return 0

    found = longest_chain(TSU, field, 3)
    assert (found[0] if found else 0) == max(length(x, c) for x in range(6) for c in "RGB")
    if found:
        assert len(resolve(GRID, TSU.scoring, field | found[2])[0]) == found[0]


@pytest.mark.parametrize("field, count", [("", 22), (".O.O.. " * 12, 20)])
def test_the_keys_of_each_path_reach_its_spot(field, count):
    start = chains("RG", field, mode="practice")
    found = dict(reversed(list(paths(TSU.pairs, start.space(), start.falling.pair))))
    for spot, keys in found.items():
        game = chains("RG", field, mode="practice")
        for key in keys:
            game.apply(ButtonInput(key))
        assert (game.falling.pair.x, game.falling.pair.turn) == spot
    assert len(found) == count


def test_analyze_gives_a_move_for_pairs(cli, tmp_path):
    full = ["YB.BYB", *["OOOOOO"] * 9]
    questions = [
        {"field": [".RR.BY", "OORGBO", *["OOOOOO"] * 9], "pairs": ["rr"]},
        {"field": full, "pairs": ["RG", "BX"]},
        {"field": ["..O..."] * 12, "pairs": ["RG"]},
    ]
    (file := tmp_path / "in").write_text("\n".join(map(json.dumps, questions)))
    status, out, _ = cli("analyze", "chains", file, "--jsonl")
    moved, bad, blocked = map(json.loads, out.splitlines())
    assert (status, set(moved["move"])) == (2, {"x", "turn"})
    assert "pairs[1]" in bad["error"] and "no room" in blocked["error"]
