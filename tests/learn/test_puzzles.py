"""The puzzles themselves: their files, the command that lists them, and the script."""

import json
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.chains.puzzles import PUZZLES
from chagok.cli.main import main
from chagok.core.inputs import Button
from chagok.core.problem import Problem
from chagok.hosts.course import course_files
from chagok.learn.puzzle import DIFFICULTIES, THEMES
from chagok.learn.puzzle_file import read_puzzle, read_puzzles, write_puzzle
from chagok.learn.task import filled_cells, is_solved, keys_for, play_through
from chagok.match.games import GAMES
from chagok.modes.aims import write_goal
from chagok.ui import routes
from chagok.ui.input.keys import Key

from helpers.learning import puzzles

SCRIPT = Path(__file__).parents[2] / "scripts" / "make_puzzles.py"
SHARES = 12


def play_by_keys(app, puzzle):
    """With no painting, and no saving, as there are so many."""
    layout = app.settings.keys.layout()
    app.open(routes.PlayPuzzle(puzzle))
    match = app.screens[-1].match
    for move in puzzle.solution:
        assert not match.end, f"puzzle {puzzle.number} has a piece to spare"
        for button in *keys_for(match, move), Button.HARD_DROP:
            app.key(Key(layout[button.name.lower()][0]))
        app.advance(app.now + 0.5)
        while not (match.game.in_hand or match.end):
            app.advance(app.now + 1)
    app.advance(app.now + 1)
    title = app.screens[-1].menu.page().title
    app.pop()
    return title


@pytest.mark.slow(keep_every=SHARES)
@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("game", GAMES)
def test_every_solution_is_played_through_the_screen_by_keys(desk, game, share):
    for puzzle in puzzles(game)[share::SHARES]:
        assert play_by_keys(desk.app, puzzle) == "SOLVED!", puzzle.number


@pytest.mark.parametrize("game", GAMES)
def test_solutions_hold_under_the_usual_rules_too(game):
    """The script checks them all. This takes one in twenty."""
    for puzzle in puzzles(game)[::20]:
        assert is_solved(play_through(puzzle.task(GAMES[game].default_rules))), puzzle.number


@pytest.mark.parametrize("game", GAMES)
def test_there_are_enough_of_every_theme_and_difficulty(game):
    every = puzzles(game)
    assert len(every) >= 500
    assert [puzzle.number for puzzle in every] == list(range(1, len(every) + 1))
    assert {puzzle.theme for puzzle in every} == set(THEMES[game])
    difficulties = Counter(puzzle.difficulty for puzzle in every)
    assert all(difficulties[each] >= 30 for each in range(len(DIFFICULTIES)))


def test_chains_go_up_to_twelve_steps():
    steps = Counter(write_goal(puzzle.goal)["chain"] for puzzle in puzzles("chains"))
    assert all(steps[length] >= 20 for length in range(2, 13))


def test_every_cell_and_piece_can_be_seen_from_the_start():
    assert max(len(each.start.rows) for each in puzzles("chains")) <= 12
    blocks, chains = GAMES["blocks"].default_rules, GAMES["chains"].default_rules
    assert max(len(each.start.queue) for each in puzzles("blocks")) <= 1 + blocks.pieces.previews
    assert max(len(each.solution) for each in puzzles("chains")) <= 1 + chains.pairs.previews


def pattern_of(rows):
    """Each cell as the place where its letter first comes, so that colours do not matter."""
    cells = "/".join(rows)
    return tuple(cell if cell in "./O" else cells.index(cell) for cell in cells)


@pytest.mark.parametrize("game", GAMES)
def test_no_well_comes_twice_even_mirrored_or_in_other_colours(game):
    seen = {}
    for puzzle in puzzles(game):
        rows = filled_cells(puzzle.start.rows) if game == "blocks" else puzzle.start.rows
        for pattern in pattern_of(rows), pattern_of(row[::-1] for row in rows):
            first = seen.setdefault(pattern, puzzle.number)
            # The first release had these two, with different pairs, and they keep their numbers.
            assert first == puzzle.number or (game, first, puzzle.number) == ("chains", 18, 19)


def test_the_first_release_s_puzzles_keep_their_numbers():
    for old, new in zip(PUZZLES, puzzles("chains")[:37], strict=True):
        assert (new.start.rows, new.start.queue) == (old.start.rows, old.start.queue)
        assert write_goal(new.goal) == {"chain": old.goal}


@pytest.mark.parametrize(
    ("game", "keys", "move_keys", "aims"),
    [
        ("blocks", "board queue hold", "piece cells spin", "lines spin_lines perfect_clear"),
        ("chains", "field pairs", "x turn", "chain all_clear"),
    ],
)
def test_the_command_lists_them(capsys, game, keys, move_keys, aims):
    assert main(["puzzles", game, "--json"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    stored = course_files("puzzles")[f"{game}.jsonl"].splitlines()
    assert lines == [json.loads(line) for line in stored]
    assert set(lines[0]) == {"id", "theme", "rating", "goal", "solution", *keys.split()}
    assert set(lines[0]["solution"][0]) == set(move_keys.split())
    assert {aim for line in lines for aim in line["goal"]} == set(aims.split())
    assert main(["puzzles", game, "--json", "--number", "40"]) == 0
    assert json.loads(capsys.readouterr().out) == lines[39]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("go --json", "use one of blocks, chains"),
        ("--json", "name a game"),
        ("chains --number 0", "--number"),
        ("chains --json --window", "--window"),
    ],
)
def test_the_command_refuses_bad_input(capsys, words, said):
    assert main(["puzzles", *words.split()]) == 2
    assert said in capsys.readouterr().err


def test_a_damaged_file_is_told_by_its_line():
    first, second = (write_puzzle(puzzle) for puzzle in puzzles("blocks")[:2])
    second["solution"][0]["cells"] = [[0, 0], [2, 0], [4, 0], [6, 0]]
    with pytest.raises(Problem, match=r"blocks\.jsonl:2: solution\.cells: these cells are not"):
        read_puzzles("blocks", f"{json.dumps(first)}\n{json.dumps(second)}".encode())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 50) | st.text("RGTIX.O/ 1", max_size=11),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["x", "turn", "piece", "cells", "spin", "chain"]), inner)
    ),
    max_leaves=10,
)


@given(st.sampled_from(list(GAMES)), st.data())
def test_any_line_is_read_or_refused(game, data):
    table = write_puzzle(puzzles(game)[50])
    changed = data.draw(st.sampled_from([table, table["solution"][0], table["goal"]]))
    changed[data.draw(st.sampled_from(list(changed)))] = data.draw(JSON)
    with suppress(Problem):
        puzzle = read_puzzle(game, table)
        assert read_puzzle(game, write_puzzle(puzzle)) == puzzle


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_script_makes_the_first_game_s_puzzles_again(game, tmp_path):
    out = tmp_path / "few.jsonl"
    command = [sys.executable, SCRIPT, game, "--games", "1", "--out", out]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    made = read_puzzles(game, out.read_bytes())
    assert len(made) > (len(PUZZLES) if game == "chains" else 0)
    assert made == puzzles(game)[: len(made)]
