"""Pieces that a rule file draws."""

from random import Random

import pytest

from chagok.blocks.board import Board
from chagok.blocks.paths import Paths
from chagok.blocks.pieces import Piece, piece_set
from chagok.blocks.placements import search_for
from chagok.blocks.queue import PieceQueue
from chagok.blocks.rotation import try_turn
from chagok.blocks.rulesets import MODERN, PENTO
from chagok.core.inputs import QUARTER_TURNS, SIDEWAYS, Button
from chagok.core.rules import uses_version_2
from chagok.match.games import read_rules

from helpers.games import blocks, play


def with_pieces(**own):
    return read_rules({"pieces": {"own": own}})


def any_piece(random):
    """Up to eight cells, anywhere in a box of up to eight."""
    wide, high = random.randint(1, 8), random.randint(1, 8)
    cells = {(random.randrange(wide), random.randrange(high)) for _ in range(random.randint(1, 8))}
    return "/".join("".join(".#"[(x, y) in cells] for x in range(wide)) for y in range(high))


def test_pento_has_each_piece_of_five_cells_once():
    pieces = piece_set(PENTO).shapes.values()
    assert len({frozenset(shape.cells for shape in shapes) for shapes in pieces}) == 18
    assert {len(shapes[0].cells) for shapes in pieces} == {5}
    assert sorted(PieceQueue(PENTO.pieces, 1).peek(18)) == list(PENTO.pieces.letters)


def test_a_usual_piece_that_is_drawn_once_appears_and_turns_as_it_always_has():
    usual = piece_set(MODERN)
    drawn = dict(zip("IOTSZJL", (states[0] for states in MODERN.pieces.shapes), strict=True))
    rules = with_pieces(**drawn, P="#")
    assert uses_version_2(rules)
    own = piece_set(rules)
    for letter, shapes in usual.shapes.items():
        assert own.entries[letter].cells == usual.entries[letter].cells
        for before, now in zip(shapes, own.shapes[letter], strict=True):
            for quarters in 1, 2, 3:
                assert own.turn(now, quarters).offsets == usual.turn(before, quarters).offsets


def test_any_piece_can_turn_on_the_floor_and_at_either_wall():
    random, board = Random(1), Board(10, 40)
    for _ in range(60):
        rules = with_pieces(A=any_piece(random))
        pieces = piece_set(rules)
        for shape in pieces.shapes["A"]:
            for x in 0, 10 - shape.width:
                for quarters in 1, 2, 3:
                    turn = pieces.turn(shape, quarters)
                    assert try_turn(board, Piece(shape, x, 0), turn, rules.turning), shape


def test_the_quick_search_finds_just_what_keys_can_reach():
    random, keys = Random(2), (*SIDEWAYS, *QUARTER_TURNS, Button.SOFT_DROP)
    for _ in range(25):
        rules = with_pieces(A=any_piece(random)).resized(9, 10)
        rows = ["".join(random.choices("X.", (1, 4), k=9)) for _ in range(3)]
        board = Board(9, 30, rows)
        paths = Paths(rules, board)
        reached = [entry] if (entry := paths.entry("A")) else []
        seen = set(reached)
        for piece in reached:
            moved = {place[0] for key in keys if (place := paths._pressed(piece, key))} - seen
            seen |= moved
            reached += moved
        resting = {piece.cells for piece in seen if board.landing(*piece) == piece.y}
        assert {each.cells for each in search_for(rules, "A", True).placements(board)} == resting


@pytest.mark.parametrize("order", ["bag", "random", "reroll", "nes"])
@pytest.mark.parametrize("letters", ["A", "0123456ABCDEFGHIJKLMNOPQRSTUVWYZ"])
def test_every_order_deals_every_piece(order, letters):
    rules = read_rules({"pieces": {"order": order, "own": dict.fromkeys(letters, "#")}})
    assert set(PieceQueue(rules.pieces, 3).peek(600)) == set(letters)


def test_a_piece_that_is_too_long_to_lie_down_only_stands():
    rules = with_pieces(A="#/#/#/#/#/#/#/#").resized(4, 10)
    found = search_for(rules, "A").placements(Board(4, 30))
    assert sorted((each.x, each.shape.width) for each in found) == [(x, 1) for x in range(4)]


def test_eight_lines_are_worth_two_quads():
    rules = with_pieces(A="#/#/#/#/#/#/#/#")
    game = play(blocks("A", " ".join(["XXXX.XXXXX"] * 9), rules), "drop")
    assert (game.tally.lines, game.attack, game.counts["quad"]) == (8, 8, 1)
    assert game.score == 1600 + 2 * 13
