"""`chagok bot new`: a bot's file that already plays, with comments in the player's language."""

import contextlib
import os
import shlex
import textwrap

from chagok.cli.common import print_text
from chagok.core.problem import Problem, Translate, plain
from chagok.core.schema import OneOf
from chagok.match.games import GAMES
from chagok.storage.files import reason, writing


def _blocks(say: Translate) -> str:
    return f"""\
def choose(turn):
    # {say("Chagok calls this once for each piece. It must return one of the moves.")}
    return max(turn["moves"], key=worth)


def worth(move):
    # {say("The well after the move, as rows from the top down. A dot is an empty cell.")}
    rows = move["after"]
    heights = []
    holes = 0
    for cells in zip(*rows):
        column = "".join(cells).lstrip(".")
        heights.append(len(column))
        holes += column.count(".")
    bumps = 0
    for x in range(len(heights) - 1):
        bumps += abs(heights[x] - heights[x + 1])
    # {say("A low, flat stack with no holes is best. Try other numbers here.")}
    return -sum(heights) - 8 * holes - bumps
"""


def _chains(say: Translate) -> str:
    return f"""\
def choose(turn):
    # {say("Chagok calls this once for each piece. It must return one of the moves.")}
    in_danger = len(turn["field"]) > turn["height"] - 4 or turn["incoming"] > 5
    return max(turn["moves"], key=lambda move: worth(move, in_danger))


def worth(move, in_danger):
    # {say("Wait for a chain of three steps, unless the well is in danger.")}
    if move["chain"] >= 3 or (in_danger and move["chain"] > 0):
        return 1000 + move["score"]
    # {say("The well after the move, as rows from the top down. A dot is an empty cell.")}
    rows = move["after"]
    columns = ["".join(cells) for cells in zip(*rows)]
    links = 0
    for line in rows + columns:
        for at in range(len(line) - 1):
            if line[at] == line[at + 1] and line[at] not in ".O":
                links += 1
    # {say("Keep like colours side by side, and the stack low. Try other numbers here.")}
    return 10 * links - 10 * len(rows) - 100 * move["chain"]
"""


_STARTERS = {"blocks": _blocks, "chains": _chains}


def write_starter(words: list[str], say: Translate) -> None:
    if len(words) != 2 or not words[1].strip():
        example = "chagok bot new blocks mine.py"
        raise Problem("give a game and a file, as in {example}", example=example).at("bot new")
    game, path = OneOf(*GAMES).read(words[0], "bot new"), os.path.expanduser(words[1])
    heading = say("A bot for Chagok. docs/own-bot.md says what is in a turn and in a move.")
    _create(path, f"# {heading}\n\n\n{_STARTERS[game](say)}".encode())
    bot = f'"py:{path}"' if shlex.quote(path) != path else f"py:{path}"
    print_text(plain(say("Wrote {path}. Watch it, play against it, or test it:").format(path=path)))
    for command in "play {} --bot {}", "play {} --vs {} --pace 3", "bot {} --bot {} --games 5":
        print_text(textwrap.indent(plain("chagok " + command.format(game, bot)), "  "))


def _create(path: str, data: bytes) -> None:
    try:
        file = open(path, "xb")  # noqa: SIM115  ("x" refuses any name that is taken)
    except FileExistsError:
        raise Problem("exists already, and is left as it is; give another name").at(path) from None
    except OSError as error:
        raise Problem("cannot be written: {reason}", reason=reason(error)).at(path) from None
    with writing(path):
        try:
            with file:
                file.write(data)
        except OSError:  # half a bot would be in the way of the next try
            with contextlib.suppress(OSError):
                os.remove(path)
            raise
