"""Reads a lesson from its TOML file. docs/lessons.md describes the format."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from chagok.blocks.rules import BlocksRules
from chagok.bots.chains.situation import Move
from chagok.chains.rules import ChainsRules
from chagok.core import schema
from chagok.core.position import Position
from chagok.core.problem import N_, Problem
from chagok.core.schema import Flag, ListOf, OneOf, ShortText, WholeNumber
from chagok.core.text import decode, parse_toml
from chagok.learn.builds import BuildGuide, read_build
from chagok.learn.forms import Form, FormGuide
from chagok.learn.lesson import KEY_NAME, KEYS, Exercise, Lesson, Picture, Words
from chagok.learn.task import Assist, Solution, Task, is_solved, play_through
from chagok.match.games import GAMES, Rules
from chagok.match.practice import playable
from chagok.modes.aims import Aim, Goal, read_goal

VERSION = 1
MOST_STEPS = 40
WATCHED_SEED = 1  # so that a demonstration is always the one that was checked
BLOCKS_HEIGHT = 13  # a low well leaves room for the words below it
_MOST_LETTERS = {"title": 22, "about": 120, "say": 230}
_STEP_KEYS = ("say", "stages", "picture", "pieces", "goal", "incoming", "gravity")
_OWN_KEYS = {"blocks": ("whole", "finesse"), "chains": ("moves", "form", "unlike")}
_STAGES = ListOf(OneOf(*(assist.value for assist in Assist)), 1, 5)
_DIRECTIONS = "urdl"  # of a pair's partner, by turn
Table = dict[str, Any]
MakeTask = Callable[[int], Task]


def read_course(files: Mapping[str, bytes]) -> list[Lesson]:
    """Files are named as in `03-quads.toml`. The number only puts them in order."""
    lessons = []
    for name, data in files.items():
        with _at(name):
            lessons.append(read_lesson(data, name.removesuffix(".toml").partition("-")[2]))
    return lessons


def read_lesson(data: bytes, name: str = "") -> Lesson:
    """This checks the file's form. `check_lesson` finds out whether it can be done."""
    table = parse_toml(decode(data))
    schema.take_version(table, VERSION)
    found = schema.entries(table, ("game", "rules", "title", "about", "step"))
    schema.require(found, ("game", "title", "step"))
    game = GAMES[OneOf(*GAMES).read(found["game"], "game")]
    chosen = found.get("rules", game.default_rules.name)
    rules = for_a_lesson(game.rule_sets[OneOf(*game.main_rule_sets).read(chosen, "rules")])
    steps = found["step"]
    if not isinstance(steps, list) or not 1 <= len(steps) <= MOST_STEPS:
        raise Problem("write from 1 to {most} steps, each under [[step]]", most=MOST_STEPS).at(
            "step"
        )
    exercises: list[Exercise] = []
    pictures = []
    for number, step in enumerate(steps, 1):
        place = f"step {number}"
        with _at(place):
            picture, more = _read_step(step, rules, place)
        pictures.append(picture)
        exercises += more
    title = read_words(found, "title")
    about = read_words(found, "about") if "about" in found else title
    fullest = max(
        pictures,
        key=lambda picture: len("".join(picture.rows).replace(".", "")) + len(picture.outlines),
    )
    return Lesson(
        name and f"{game.name}/{name}", game.name, title, about, fullest, tuple(exercises)
    )


def check_lesson(lesson: Lesson) -> None:
    """Raise a Problem if any step cannot be done."""
    for make_task in dict.fromkeys(exercise.task for exercise in lesson.exercises):
        make_task(WATCHED_SEED)


def for_a_lesson(rules: Rules) -> Rules:
    """Without the half turn, a hint names only the keys that the lessons have taught."""
    if not isinstance(rules, BlocksRules):
        return rules
    rules = rules._replace(turning=rules.turning._replace(half_turn=False))
    return rules.resized(rules.well.width, BLOCKS_HEIGHT)


def read_words(found: Table, key: str) -> Words:
    """One text, or a table of them by language. Line breaks are only for the file's own sake."""
    schema.require(found, (key,))
    given = found[key] if isinstance(found[key], dict) else {"en": found[key]}
    texts = {}
    for language, text in schema.entries(given, ("en", "ko"), key).items():
        joined = " ".join(text.split()) if isinstance(text, str) else text
        texts[language] = ShortText(_MOST_LETTERS[key]).read(joined, f"{key}.{language}")
        for name in KEY_NAME.findall(texts[language]):
            if name not in KEYS:
                raise OneOf(*KEYS).refuse(name, f"{key}.{language}")
    if not any(texts.values()):
        raise Problem("missing").at(key)
    return Words(texts)


def read_picture(text: object, rules: Rules) -> list[str]:
    """Its rows, the floor's first. Unlike a position's, its small letters differ from capitals."""
    if not isinstance(text, str):
        raise Problem("must be a list of rows, each a string")
    rows, (width, height) = text.split(), rules.size
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise Problem(
                "row {row} is {found} cells wide; it must be {width}",
                row=number,
                found=len(row),
                width=width,
            )
    if len(rows) > height:
        raise Problem("has {found} rows; the most is {height}", found=len(rows), height=height)
    return rows[::-1]


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise problem.at(place) from None


def _read_step(step: object, rules: Rules, place: str) -> tuple[Picture, list[Exercise]]:
    """A step is one task, which is played once for each of its stages."""
    found = schema.entries(step, _STEP_KEYS + _OWN_KEYS[rules.game])
    if isinstance(rules, BlocksRules):
        picture, make = _read_build(found, rules)
    elif "form" in found:
        picture, make = _read_form(found, rules)
    else:
        picture, make = _read_moves(found, rules)
    incoming = int(WholeNumber(0, 999).read(found.get("incoming", 0), "incoming"))
    gravity = Flag().read(found.get("gravity", False), "gravity")

    def make_task(seed: int) -> Task:
        with _at(place):
            task = make(seed)._replace(incoming=incoming, gravity=gravity)
            if seed == WATCHED_SEED:
                _check(task)
        return task

    words, finesse = read_words(found, "say"), Flag().read(found.get("finesse", False), "finesse")
    stages = _STAGES.read(found.get("stages", [assist.value for assist in Assist]), "stages")
    return picture, [
        Exercise(words, Assist(stage), make_task, finesse, "form" in found) for stage in stages
    ]


def _check(task: Task) -> None:
    match = play_through(task)
    if not is_solved(match):
        aim = next((aim for aim in task.goal if aim.measure(match.game) < aim.wanted), task.goal[0])
        raise Problem(
            "cannot be reached: it is at {found} after piece {number}, where the solution stops",
            found=int(aim.measure(match.game)),
            number=match.game.pieces,
        ).at(f"goal.{aim.name}")


def _read_start(found: Table, rows: tuple[str, ...], rules: Rules) -> Position:
    schema.require(found, ("pieces",))
    with _at("picture"):
        start = playable(Position(rows), rules)
    queue = "".join(ShortText(100).read(found["pieces"], "pieces").split())
    with _at("pieces"):
        if not queue:
            raise Problem("missing")
        return playable(start._replace(queue=queue), rules)


def _read_build(found: Table, rules: BlocksRules) -> tuple[Picture, MakeTask]:
    schema.require(found, ("picture",))
    with _at("picture"):
        build = read_build(read_picture(found["picture"], rules), rules)
        if not build.parts:
            raise Problem("has no piece to place; draw one in small letters")
    start = _read_start(found, build.rows, rules)
    goal = read_goal(found["goal"], rules.game) if "goal" in found else None
    whole = Flag().read(found.get("whole", False), "whole")

    def make(seed: int) -> Task:
        with _at("picture"):
            guide = BuildGuide(rules, [build], start.queue, whole)
            if not guide.possible:
                raise Problem("cannot be built with the pieces {pieces}", pieces=start.queue)
        return Task(rules, start, goal or built_goal(guide), guide)

    return Picture(build.rows, build.outlines), make


def built_goal(guide: BuildGuide) -> Goal:
    return (Aim("built", "", guide.is_finished),)


def _read_moves(found: Table, rules: ChainsRules) -> tuple[Picture, MakeTask]:
    schema.require(found, ("moves",))
    with _at("picture"):
        rows = tuple(read_picture(found.get("picture", ""), rules))
    start, moves = _read_start(found, rows, rules), []
    for word in ShortText(200).read(found["moves"], "moves").lower().split():
        if not re.fullmatch(f"[1-{rules.well.width}][{_DIRECTIONS}]", word):
            problem = Problem(
                "{word} is no move; use a column and u, r, d or l, as in 3u", word=word
            )
            raise problem.at("moves")
        moves.append(Move(int(word[0]) - 1, _DIRECTIONS.index(word[1])))
    if not moves:
        raise Problem("missing").at("moves")
    goal = read_goal(found["goal"], rules.game) if "goal" in found else None

    def make(seed: int) -> Task:
        # With no goal of its own, the aim is the field that the moves leave.
        trial = Task(rules, start, _NO_GOAL, Solution(rules, start, _NO_GOAL, moves))
        played = play_through(trial).game
        if not goal and played.pieces < len(moves):
            raise Problem("move {move} cannot be made", move=played.pieces + 1).at("moves")
        field = played.position().rows
        same = Aim(
            "built", "", lambda game: game.pieces >= len(moves) and game.position().rows == field
        )
        return trial._replace(goal=goal or (same,))

    return Picture(start.rows), make


_NO_GOAL = (Aim("", "", lambda game: 0),)


def _read_form(found: Table, rules: ChainsRules) -> tuple[Picture, MakeTask]:
    for key in "picture", "pieces", "moves", "goal", "incoming":
        if key in found:
            raise Problem("cannot be used with {option}", option="form").at(key)
    unlike = ListOf(ShortText(10), 0, 50).read(found.get("unlike", []), "unlike")
    with _at("form"):
        drawn = [row.upper() for row in read_picture(found["form"], rules)]
        form = Form(rules, drawn, tuple(letters.upper() for letters in unlike))
    goal = (Aim("built", N_("Built"), lambda game: form.built(game.field), form.size),)
    return Picture((), form.outlines(0, 0)), lambda seed: Task(
        rules, Position(), goal, FormGuide(form), seed
    )
