"""Whatever is exported opens again: in every form, under every rule set, at any moment."""

import random

import pytest

from chagok.core.game import End, GameSetup
from chagok.core.inputs import Attack, Button, ButtonInput
from chagok.core.position import Position
from chagok.match.games import RULE_SETS, game_of
from chagok.match.position_link import read_position_link, write_position_link
from chagok.match.positions import exports, read_as_drawn, read_position_pages
from chagok.match.practice import playable, with_room
from chagok.modes.catalogue import PRACTICE, TRIAL

BUTTONS = [
    Button.LEFT,
    Button.RIGHT,
    Button.CLOCKWISE,
    Button.HOLD,
    Button.HARD_DROP,
    Button.SOFT_DROP,
]


def start(rules, position, seed=0, mode=TRIAL):
    return game_of(rules).start(
        rules, GameSetup(mode, seed, rules.starting_levels[0], start=position)
    )


def moments_of_a_lost_game(rules, seed):
    """Some wells from a game of random keys and attacks. The last is the one that lost it."""
    rng, game = random.Random(seed), start(rules, Position(), seed)
    while not game.end:
        game.apply(ButtonInput(rng.choice(BUTTONS)))
        if seed % 2 and rng.random() < 0.05:
            game.apply(Attack(rng.choice([1, 4, 60])))
        game.advance(rng.randrange(20))
        if game.end or rng.random() < 0.02:
            yield game.position()


def reopened(position, rules):
    """What each form of export gives back."""
    link = write_position_link("https://example.org/", rules, position)
    named, (page,) = read_position_link(link.partition("#")[2])
    assert named == rules
    yield "address", page.position
    for form, text in (exports(position, rules) | {"link": link}).items():
        (page,) = read_position_pages(text, rules)
        assert read_as_drawn(text, rules, 40) == (page,)  # as `chagok analyze` does
        yield form, page.position


def cells(rows):
    return {(x, y, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c != "."}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
@pytest.mark.parametrize("seed", range(6))
def test_every_export_opens_again(rules, seed):
    _, height = rules.size
    for position in moments_of_a_lost_game(rules, seed):
        rows = game_of(rules).without_full_rows(position).rows
        kept = cells(rows[: height + game_of(rules).hidden_rows])
        for form, found in reopened(position, rules):
            assert cells(found.rows) == kept and found.hold == position.hold
            assert found.queue == ("" if form == "puyonexus" else position.queue)
            opened = with_room(found, rules, seed)
            assert playable(opened, rules, seed) == opened
            assert cells(start(rules, opened, seed, PRACTICE).position().rows) == cells(opened.rows)
            if not start(rules, found, seed).end:
                assert opened == found
            lost = kept - cells(opened.rows)
            assert cells(opened.rows) <= kept
            assert len([y for _, y, _ in lost if y < height]) <= 8  # of those that can be seen


def test_a_stack_that_garbage_has_pushed_out_of_the_well_opens_again():
    rules = RULE_SETS["modern"]
    game = start(rules, Position(("X.........",) * 39))
    game.apply(Attack(8))
    while not game.end:
        game.apply(ButtonInput(Button.HARD_DROP))
        game.advance(60)
    position = game.position()
    assert game.end is End.GARBAGE_OUT and len(position.rows) > 40
    assert {found.rows for _, found in reopened(position, rules)} == {position.rows[:40]}


def test_rows_that_are_being_cleared_are_left_out():
    clearing = Position(("I" * 10, "X........."), "T")
    assert {found.rows for _, found in reopened(clearing, RULE_SETS["retro"])} == {("X.........",)}


def test_only_the_cell_that_lost_a_game_of_chains_is_removed():
    lost = Position(("OOOOO.",) * 12, "RG")
    assert with_room(lost, RULE_SETS["tsu"]).rows == (*lost.rows[:11], "OO.OO.")
