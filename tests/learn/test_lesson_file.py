import contextlib
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chagok.core.problem import Problem
from chagok.hosts.course import course_files
from chagok.learn.lesson_file import check_lesson, read_lesson
from chagok.learn.task import play_through

PAGE = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
BLOCKS, CHAINS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def checked(text):
    lesson = read_lesson(text if isinstance(text, bytes) else text.encode())
    check_lesson(lesson)
    return lesson


@pytest.mark.parametrize("text", [BLOCKS, CHAINS], ids=["blocks", "chains"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_examples_in_the_docs_can_be_done_however_they_are_saved(text, encoding):
    saved = text.replace("\n", " \r\n").replace("game =", "Game =").encode(encoding)
    assert checked(saved).picture == checked(text).picture


@pytest.mark.parametrize(
    ("text", "old", "new", "message"),
    [
        (BLOCKS, "version = 1", "version = 2", "made by a newer Chagok"),
        (BLOCKS, '"blocks"', '"chess"', 'game: "chess" is not allowed'),
        (BLOCKS, "[[step]]", "[step]", "step: write from 1 to 40 steps"),
        (BLOCKS, "pieces =", "peices =", "step 1: peices: unknown key"),
        (BLOCKS, "ooXX*XXXXX", "ooXX*XXXX", "step 1: picture: row 3 is 9 cells wide"),
        (
            BLOCKS,
            ".....zz...",
            "......zz.z",
            "step 1: picture: the cells marked z are not the shape",
        ),
        (BLOCKS, '"OZT"', '"OST"', "step 1: picture: cannot be built with the pieces OST"),
        (BLOCKS, '"OZT"', '"OZQ"', "step 1: pieces: "),
        (BLOCKS, "spin_lines = 2", "spin_lines = 3", "step 1: goal.spin_lines: cannot be reached"),
        (BLOCKS, "spin_lines", "chain", "step 1: goal.chain: unknown key"),
        (BLOCKS, "{soft_drop}", "{slow}", 'step 1: say.en: "slow" is not allowed'),
        (BLOCKS, "Build the roof", "\\u001b[2J", "step 1: say.en: "),
        (CHAINS, '"2u"', '"9u"', "step 1: moves: 9u is no move"),
        (CHAINS, '"2u"', '"1l"', "step 1: goal.chain: cannot be reached: it is at 0 after piece 0"),
        (CHAINS, '"2u"', '""', "step 1: moves: missing"),
        (BLOCKS, ".....zz...\nooX***zzXX\nooXX*", "..XX.", "step 1: picture: has no piece"),
        (CHAINS, '"RR"', '"R"', "step 1: pieces: "),
        (CHAINS, "*.....", "AAAAAA", "step 2: goal.built: cannot be reached"),
    ],
)
def test_a_damaged_or_impossible_lesson_names_the_place(text, old, new, message):
    assert old in text
    with pytest.raises(Problem) as caught:
        checked(text.replace(old, new, 1))
    assert message in str(caught.value)


def test_a_move_that_cannot_be_made_is_refused_even_with_no_goal():
    text = CHAINS.replace('"2u"', '"1l"').replace("goal = { chain = 2 }", "")
    with pytest.raises(Problem, match="step 1: moves: move 1 cannot be made"):
        checked(text)


def test_with_no_goal_every_move_is_made_though_the_field_comes_round_sooner():
    step = 'say = "Twice"\npieces = "RR RR RR RR"\nmoves = "1u 1u 2u 2u"'
    lesson = checked(CHAINS.partition("say =")[0] + step)
    assert play_through(lesson.exercises[0].task(1)).game.pieces == 4


def test_the_command_checks_a_file(cli, tmp_path):
    (good := tmp_path / "good.toml").write_text(BLOCKS, "utf-8")
    (bad := tmp_path / "bad.toml").write_text(BLOCKS.replace("OZT", "OST"), "utf-8")
    assert cli("learn", good, "--check")[:2] == (0, "All 3 exercises can be done.\n")
    status, _, errors = cli("learn", bad)
    assert status == 2 and f"{bad}: step 1: picture: cannot be built" in errors
    assert cli("learn", "--check")[0] == cli("learn", tmp_path / "none.toml")[0] == 2


SOURCES = [
    BLOCKS,
    CHAINS.partition('[[step]]\nsay = "Build')[0],
    course_files("blocks")["04-tucks.toml"].decode(),
]


@given(
    st.sampled_from(SOURCES),
    st.integers(0, 10_000),
    st.integers(0, 6),
    st.text('.X*#toRO1u="[]{}\n ', max_size=4),
)
def test_any_damage_is_a_problem_or_harmless(text, place, length, new):
    at = place % len(text)
    with contextlib.suppress(Problem):
        assert checked(text[:at] + new + text[at + length :]).exercises
