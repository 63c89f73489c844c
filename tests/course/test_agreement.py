"""The course's finished games and Chagok's, given the same pieces and the same moves."""

import random

import pytest

from chagok.core.game import End

from helpers.games import blocks, cells, chains, play

ACTIONS = ["left", "left", "right", "right", "right", "turn", "turn", "down", "fall", "drop"]
WORDS = {"turn": "cw"}  # the other keys have the same names


def letters(piece):
    """A new piece's letters from the bottom up, which for a pair is the pivot first."""
    return "".join(reversed(piece.shape)).replace(".", "")


def stack(board):
    """A course board as Chagok has it: from the floor up, without the empty rows."""
    return tuple("".join(row) for row in reversed(board) if set(row) != {"."})


def dealt(deal, seed):
    """The first pieces of a seed, which is then ready to deal them again."""
    random.seed(seed)
    pieces = [deal() for _ in range(300)]
    random.seed(seed)
    return pieces


@pytest.mark.parametrize("program, name", [("ch05_game", "Game"), ("ch06_stages", "StageGame")])
def test_the_blocks_game_is_console(example, program, name):
    covered, best_plan = example("ch02_falling").cells, example("ch10_bot").best_plan
    lines = 0
    for seed in range(8):
        pieces = dealt(example("ch04_turning").random_piece, seed)
        ours = getattr(example(program), name)()
        queue = "".join(letters(piece)[0] for piece in pieces)
        # With its guard, Chagok would ignore a drop that comes in the instant after a lock.
        theirs = blocks(queue, rules="console", mode="endless", drop_guard=0)
        chance = random.Random(seed)
        while not ours.over:
            # The bot clears some lines, and then keys at random try the walls and the stack.
            careful = seed < 3 and theirs.pieces < 20
            keys = best_plan(ours.board, ours.piece) if careful else chance.choices(ACTIONS, k=12)
            for action in [*keys, "fall"]:
                ours.step(action)
                play(theirs, "42" if action == "fall" else WORDS.get(action, action))
                assert (stack(ours.board), ours.score) == (theirs.board.rows, theirs.score)
                assert ours.over == (theirs.end is End.BLOCK_OUT)
                if not ours.over:
                    assert sorted((x, 14 - y) for x, y, _ in covered(ours.piece)) == cells(theirs)
        lines += ours.lines
    assert lines > 10


@pytest.mark.parametrize("lines", [1, 2, 3, 4])
def test_several_lines_at_once_go_as_in_console(example, lines):
    board = ["L.L......."] + ["J.JJJJJJJ."] * (4 - lines) + ["S.SSSSSSSS"] * lines
    random.seed(672)  # which deals I, I
    ours = example("ch05_game").Game()
    ours.board[10:] = [list(row) for row in board]
    ours.step("drop")
    ours.step("fall")
    theirs = play(blocks("II", " ".join(board), rules="console", mode="endless"), "drop 42")
    assert stack(ours.board) == theirs.board.rows
    assert ours.score == theirs.score == 100 * lines


def step_both(ours, theirs, action):
    """One action in each game of pairs, with all of any chain that it sets off."""
    ours.step(action)
    play(theirs, "60" if action == "fall" else WORDS.get(action, action))
    while ours.piece is None and not ours.over:
        ours.step("fall")
    while not (theirs.falling or theirs.end):
        theirs.advance(theirs.next_change())
    assert (stack(ours.board), ours.score) == (theirs.grid.rows(theirs.field), theirs.score)
    assert ours.over == (theirs.end is End.TOP_OUT)


def test_the_pairs_game_is_simple(example):
    course, covered = example("ch08_chains"), example("ch02_falling").cells
    longest = 0
    for seed in range(25):
        theirs = chains("".join(map(letters, dealt(course.random_pair, seed))), rules="simple")
        ours, chance = course.ChainGame(), random.Random(seed)
        while not ours.over:
            pair = {(x, 11 - y, colour) for x, y, colour in covered(ours.piece)}
            assert pair == set(theirs.falling.pair.cells)
            step_both(ours, theirs, chance.choice(["left", *ACTIONS]))
            longest = max(longest, ours.chain)
    assert longest >= 2


def test_long_chains_and_large_groups_score_as_in_simple(example):
    course, chance = example("ch08_chains"), random.Random(1)
    longest = 0
    for seed in range(60):
        colours = "RGBY"[: 2 + seed % 3]
        field = " ".join("".join(chance.choices(colours, k=6)) for _ in range(9))
        pairs = "".join(map(letters, dealt(course.random_pair, seed)))
        ours = course.ChainGame()
        ours.board[3:] = [list(row) for row in field.split()]
        step_both(ours, chains(pairs, field, rules="simple"), "drop")
        longest = max(longest, ours.chain)
    assert longest >= 5


def test_a_recorded_game_replays_to_the_same_end(example):
    course = example("ch09_replay")
    game, chance = course.RecordedGame(5), random.Random(5)
    while not game.over:
        game.step(chance.choice(course.ACTIONS))
    untidy = " " + game.as_text().upper().replace(" ", " \r\n")
    assert vars(course.replayed(untidy)) == vars(game)


def test_each_stage_is_faster_until_the_tenth(example):
    game, delays = example("ch06_stages").StageGame(), []
    for lines in 0, 4, 5, 10, 20, 45, 500:
        game.lines = lines
        delays.append(round(game.delay(), 2))
    assert delays == [0.7, 0.7, 0.56, 0.45, 0.29, 0.1, 0.1]
