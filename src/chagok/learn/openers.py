"""An opener is a well-known way to stack the first bag. It may have several builds."""

from collections.abc import Mapping
from typing import NamedTuple

from chagok.blocks.queue import PieceQueue
from chagok.blocks.rules import LETTERS
from chagok.blocks.rulesets import MODERN
from chagok.core import schema
from chagok.core.position import Position
from chagok.core.text import decode, parse_toml
from chagok.learn.builds import Build, BuildGuide, read_build
from chagok.learn.lesson import Words
from chagok.learn.lesson_file import BLOCKS_HEIGHT, VERSION, built_goal, read_picture, read_words
from chagok.learn.task import Task

RULES = MODERN.resized(MODERN.well.width, BLOCKS_HEIGHT)


class Opener(NamedTuple):
    title: Words
    about: Words
    builds: tuple[Build, ...]  # the best first


class Deal(NamedTuple):
    bag: str
    task: Task | None  # None if this bag allows no build
    mirrored: bool = False


def read_openers(files: Mapping[str, bytes]) -> list[Opener]:
    openers = []
    for data in files.values():
        table = parse_toml(decode(data))
        schema.take_version(table, VERSION)
        builds = [read_build(read_picture(each, RULES), RULES) for each in table["builds"]]
        openers.append(
            Opener(read_words(table, "title"), read_words(table, "about"), tuple(builds))
        )
    return openers


def first_bag(seed: int) -> str:
    """As a real game with this seed would deal it."""
    return PieceQueue(RULES.pieces, seed).peek(len(LETTERS))


def deal(opener: Opener, bag: str) -> Deal:
    """Any of the builds counts, either way round. The outlines show the first that is possible."""
    mirrored = [build.mirrored(RULES.well.width) for build in opener.builds]
    builds = [each for both in zip(opener.builds, mirrored, strict=True) for each in both]
    guide = BuildGuide(RULES, builds, bag, whole=True)
    if not guide.possible:
        return Deal(bag, None)
    task = Task(RULES, Position(queue=bag), built_goal(guide), guide)
    return Deal(bag, task, mirrored=guide.possible[0] not in opener.builds)
