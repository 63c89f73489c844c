import itertools
import json
import random

import pytest

from chagok.blocks.analysis import read_board
from chagok.blocks.perfect_clear import find_perfect_clear
from chagok.blocks.placements import search_for
from chagok.blocks.rulesets import MODERN
from chagok.core.slices import finish


def solve(rows, queue, hold="", height=4, rules=MODERN, can_hold=True):
    board = read_board(rows.split())
    found = finish(find_perfect_clear(rules, board, queue, hold, height, can_hold))
    if found:
        check(board, found, hold + queue)
    return found


def check(board, solution, pieces):
    for piece in solution:
        letter = piece.shape.letter
        assert letter in pieces[:2]
        assert piece.cells in [each.cells for each in search_for(MODERN, letter).placements(board)]
        board, pieces = board.with_piece(piece).cleared(), pieces.replace(letter, "", 1)
    assert not board.rows


def by_every_move(board, pieces, height):
    """The plain way, which is too slow for the game."""
    if not height:
        return True
    for letter in set(pieces[:2]):
        for placement in search_for(MODERN, letter).placements(board):
            after = board.with_piece(placement.piece)
            rest, rows = pieces.replace(letter, "", 1), height - len(after.full_rows())
            if len(after.rows) <= height and by_every_move(after.cleared(), rest, rows):
                return True
    return False


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "first", "solvable"),
    [
        ("XXXXX....X XXXXXX...X XXXXXXX..X XXXXXX...X", "", 514),
        ("XXXXX..... XXXXXX.... XXXXXXX... XXXXXX....", "I", 711),
    ],
)
def test_the_counts_that_solution_finder_publishes(rows, first, solvable):
    queues = [first + "".join(four) for four in itertools.permutations("IOTSZJL", 4)]
    assert sum(bool(solve(rows, queue)) for queue in queues) == solvable


def test_it_agrees_with_trying_every_move():
    """The boards have overhangs, and rows that must clear in the middle of a piece."""
    chance, solvable = random.Random(1), 0
    for _ in range(150):
        gaps = set(chance.sample([(x, y) for x in range(3, 7) for y in range(4)], 12))
        if len({y for _, y in gaps}) == 4:
            rows = " ".join(
                "".join("." if (x, y) in gaps else "X" for x in range(10)) for y in range(4)
            )
            queue = "".join(chance.choices("IOTSZJLTJL", k=4))
            found = bool(solve(rows, queue))
            assert found == by_every_move(read_board(rows.split()), queue, 4), (rows, queue)
            solvable += found
    assert solvable >= 5


def test_hold():
    two_rows = "XXXXXX.... XXXXXX...."
    assert solve(two_rows, "SOO", height=2) and not solve(two_rows, "SZOO", height=2)
    assert solve(two_rows, "O", hold="O", height=2)  # once the queue has run out
    assert not solve(two_rows, "SO", hold="O", height=2, can_hold=False)
    no_hold = MODERN._replace(pieces=MODERN.pieces._replace(hold=False))
    assert not solve(two_rows, "SOO", height=2, rules=no_hold)


@pytest.mark.parametrize(
    ("rows", "queue", "height"),
    [("X.........", "IOTSZJL", 2), ("XX........ XX........", "II", 1), ("", "IIOO", 2)],
    ids=["odd cells", "too high", "too few pieces"],
)
def test_what_cannot_add_up_has_no_solution(rows, queue, height):
    assert solve(rows, queue, height=height) is None


def test_a_whole_first_perfect_clear_is_found_in_slices():
    work = find_perfect_clear(MODERN, read_board([]), "TILJSZOTILJ", "", 4)
    assert len(list(itertools.islice(work, 5))) == 5
    assert len(finish(work)) == 10


def test_analyze_answers_and_names_what_is_wrong(cli, tmp_path):
    board = ["XXXXXX....", "XXXXXX...."]
    questions = [
        {"board": board, "queue": "si", "hold": "I", "perfect_clear": 2},
        {"board": board, "queue": ["S", "Z"], "hold": None, "perfect_clear": 2},
        {"board": board, "queue": "IQ", "perfect_clear": 2},
        {"board": board, "queue": "II", "perfect_clear": 99},
        {"board": board, "perfect_clear": 2},
    ]
    (file := tmp_path / "questions").write_text("\n".join(map(json.dumps, questions)))
    status, output, _ = cli("analyze", "blocks", "--jsonl", file)
    found, none, *bad = map(json.loads, output.splitlines())
    assert found["solution"] == [{"piece": "I", "cells": [[6, 0], [7, 0], [8, 0], [9, 0]]}] * 2
    assert (none, status) == ({"solution": None}, 2)
    assert [each["error"].split(": ")[1] for each in bad] == ["queue[1]", "perfect_clear", "queue"]
