"""The ten levels of each bot. They differ in pace and in judgement."""

from typing import NamedTuple

from chagok.match.setup import BOT_LEVEL


class Level(NamedTuple):
    think: int  # ticks before the first key, on average
    key: int  # ticks between keys
    width: int  # lines kept in the search
    depth: int  # pieces that it looks at
    slips: int  # per cent of moves that it picks by chance from its first few
    goal: int = 0  # in Chains, the chain that it builds toward
    novice: bool = False  # it never holds or sets up attacks, and ignores the other well


LEVELS = {
    "blocks": (
        Level(90, 20, 1, 1, 30, novice=True),
        Level(68, 16, 1, 1, 10, novice=True),
        Level(50, 12, 1, 1, 8),
        Level(41, 10, 2, 2, 6),
        Level(34, 8, 2, 2, 3),
        Level(28, 7, 3, 3, 2),
        Level(25, 6, 3, 3, 1),
        Level(22, 6, 4, 4, 0),
        Level(21, 5, 6, 5, 0),
        Level(13, 4, 16, 6, 0),
    ),
    "chains": (
        Level(80, 20, 1, 1, 80, goal=1, novice=True),
        Level(70, 18, 1, 1, 55, goal=2, novice=True),
        Level(58, 16, 2, 2, 25, goal=3),
        Level(46, 13, 2, 2, 12, goal=4),
        Level(36, 10, 3, 2, 6, goal=5),
        Level(28, 8, 4, 2, 3, goal=6),
        Level(20, 6, 3, 3, 0, goal=7),
        Level(13, 4, 6, 3, 0, goal=9),
        Level(7, 2, 12, 3, 0, goal=11),
        Level(6, 1, 40, 3, 0, goal=12),
    ),
}
TOP = BOT_LEVEL.high


def level_of(game: str, number: int) -> Level:
    return LEVELS[game][number - 1]
