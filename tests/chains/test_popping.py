from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chagok import api

from helpers import vectors
from helpers.flood import columns_of, flood_fill

STAIRS = [".GBYR.", ".RGBYR", ".RGBYR", "RRGBYR"]


@pytest.mark.parametrize(("steps", "score"), list(enumerate([40, 360, 1000, 2280, 4840], 1)))
def test_plain_chains(steps, score):
    result = api.chain([row[: steps + 1].ljust(6, ".") for row in STAIRS])
    assert (result["chain"], result["score"], result["all_clear"]) == (steps, score, steps == 5)


@pytest.mark.parametrize(
    ("field", "score", "after"),
    [
        (["RRR..."], 0, ["RRR..."]),
        (["GGGG..", "RRRR.."], 240, []),
        (["RRRRR.", "RRRRRR"], 1100, []),
        (["R.....", "......", ".RRR.."], 40, []),
        (["O.....", "OO....", "RRRROO"], 40, ["O....O"]),
        (["OOOO.."], 0, ["OOOO.."]),
        (["R....."] * 4 + ["O....."] * 9, 0, ["R....."] * 4 + ["O....."] * 9),
        (
            ["O....."] + ["R....."] * 4 + ["B.....", "G....."] * 4,
            40,
            ["O....."] + ["B.....", "G....."] * 4,
        ),
        (["G....."] + ["O....."] * 13, 0, ["O....."] * 13),
    ],
)
def test_bonuses_nuisance_and_the_hidden_row(field, score, after):
    result = api.chain(field)
    assert (result["score"], result["after"]) == (score, after)


def test_the_reference_answers():
    for case in vectors("chains"):
        assert api.chain(case["field"]).items() <= case.items()


@settings(max_examples=500)
@given(st.integers(0, 2**32), st.sampled_from(["RG", "RGB", "RGBO", "RGBYPO."]))
def test_bitboards_agree_with_a_flood_fill(seed, letters):
    random = Random(seed)
    rows = ["".join(random.choices(letters, k=6)) for _ in range(random.randint(1, 13))]
    result = api.chain(rows)
    assert (result["chain"], result["score"], columns_of(result["after"])) == flood_fill(
        columns_of(rows)
    )
