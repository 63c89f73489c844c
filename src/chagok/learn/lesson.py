"""A lesson is a few exercises, each a task with some words and some help."""

import re
from collections.abc import Callable
from typing import NamedTuple

from chagok.core.position import Cells
from chagok.core.problem import N_, Translate
from chagok.learn.task import Assist, Task

KEY_NAME = re.compile(r"\{(\w*)\}")  # in a lesson's words, such as {hard_drop}
KEYS = (
    *("left", "right", "left_wall", "right_wall", "soft_drop", "hard_drop", "floor"),
    *("clockwise", "anticlockwise", "half_turn", "hold", "undo", "hint"),
)
_LANGUAGE = N_("en")  # each catalogue translates this to the code of its own language


class Words(NamedTuple):
    """A lesson's file has its own translations, so that anybody can write one."""

    by_language: dict[str, str]

    def render(self, translate: Translate) -> str:
        texts = self.by_language
        return texts.get(translate(_LANGUAGE)) or texts.get("en") or next(iter(texts.values()))


class Exercise(NamedTuple):
    words: Words
    assist: Assist
    task: Callable[[int], Task]  # for a seed. It takes a while, so it is left until it is needed
    finesse: bool = False  # a piece that takes more keys than it need comes back
    is_form: bool = False  # so what the player has built can then be set off


class Picture(NamedTuple):
    rows: tuple[str, ...]  # from the floor up
    outlines: Cells = ()


class Lesson(NamedTuple):
    name: str  # under which progress is kept
    game: str
    title: Words
    about: Words
    picture: Picture
    exercises: tuple[Exercise, ...]
