import pytest

from chagok.chains.field import grid_for
from chagok.learn.forms import Form
from chagok.learn.task import is_solved, play_through
from chagok.match.games import RULE_SETS

from helpers.games import rows
from helpers.learning import lessons

TSU = RULE_SETS["tsu"]
GTR = Form(TSU, list(rows("*..... AB.... AAB... BBC...")))


def field(drawing):
    return grid_for(TSU.well).from_rows(rows(drawing))


def colours(drawing):
    return {(x, y): letter for x, y, letter in GTR.outlines(field(drawing), field(drawing))}


@pytest.mark.parametrize("colour", "RGBY")
def test_the_outline_follows_the_colours_that_are_used(colour):
    outline = colours(f"{colour}.....")
    assert outline[1, 0] == outline[2, 1] == outline[1, 2] == colour
    assert outline[0, 1] == outline[1, 1] == outline[0, 2] != colour != outline[2, 0]
    assert (0, 0) not in outline


@pytest.mark.parametrize(
    "drawing",
    ["RG....", "R..... R.....", "RRR...", "Y..... G..... G..... R.....", "...R.. RRGB.."],
    ids=["unlike", "alike above", "alike beside", "trigger covered", "a neighbour outside"],
)
def test_a_field_that_breaks_the_pattern_has_built_nothing(drawing):
    assert GTR.choices(field(drawing)) is None and GTR.built(field(drawing)) == 0


def test_letters_that_do_not_touch_can_be_told_to_differ():
    assert Form(TSU, ["A.B..."]).built(field("R.R...")) == 2
    assert Form(TSU, ["A.B..."], unlike=("AB",)).built(field("R.R...")) == 0


@pytest.mark.slow
def test_the_guide_builds_each_form_from_other_pairs():
    forms = {each.task for lesson in lessons("chains") for each in lesson.exercises if each.is_form}
    assert len(forms) == 6
    assert all(is_solved(play_through(make(seed))) for make in forms for seed in (2, 3))


def test_letters_that_will_touch_must_differ_from_the_start():
    sandwich = Form(TSU, list(rows(".B.... .AC... .ABC.. .ABC.. *BCD..")))
    assert sandwich.built(field(".R.... .GY...")) == 3
    assert sandwich.choices(field(".R.... .GR...")) is None
