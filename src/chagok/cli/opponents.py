"""The players that `--vs` and `--bot` name."""

import argparse
import os
from typing import NamedTuple

from chagok.bots.program import BotFile, Command
from chagok.cli.common import refuse
from chagok.core.problem import N_, Problem, plain
from chagok.core.schema import brief, word
from chagok.match.games import Rules
from chagok.match.setup import ANY_BOT_LEVEL, BOT_LEVEL, MOST_BOTS, NAME, USUAL_BOT, Setup


class Player(NamedTuple):
    bot: int = 0  # its level, or for an outside bot the level whose pace it has. 0 for a person
    command: Command = ""


def read_opponents(typed: list[str]) -> list[Player]:
    opponents = [opponent for text in typed for opponent in _read(text)]
    if len(opponents) > MOST_BOTS:
        raise Problem("the most opponents is {most}", most=MOST_BOTS).at("--vs")
    if len(opponents) > 1 and not all(opponent.bot for opponent in opponents):
        raise Problem("local is for two people and no more").at("--vs")
    return opponents


def read_bot(typed: str | None) -> Player:
    """Who plays the first seat."""
    if typed is None:
        return Player()
    kind, colon, rest = typed.partition(":")
    if word(kind) == "py" and colon:
        return _in_file(rest, "--bot")
    try:
        return Player(int(ANY_BOT_LEVEL.read(typed, "--bot")))
    except Problem:
        raise _not_allowed(typed, "1-11, py:FILE").at("--bot") from None


def _read(text: str) -> list[Player]:
    kind, colon, rest = text.partition(":")
    if word(kind) == "local" and not colon:
        return [Player()]
    if word(kind) == "tbp" and rest.strip():
        return [Player(BOT_LEVEL.high, rest.strip())]
    if word(kind) == "py" and colon:
        return [_in_file(rest, "--vs")]
    if word(kind) == "bot":
        levels = rest.lower().replace("bot:", "").split(",") if colon else [str(USUAL_BOT)]
        return [Player(int(ANY_BOT_LEVEL.read(level, "--vs"))) for level in levels]
    raise _not_allowed(text, "local, bot, bot:1-11, py:FILE, tbp:COMMAND").at("--vs")


def _not_allowed(text: str, allowed: str) -> Problem:
    return Problem("{value} is not allowed; use {allowed}", value=brief(text), allowed=allowed)


def _in_file(typed: str, option: str) -> Player:
    path = os.path.expanduser(typed.strip())
    if not path:
        raise Problem("give a file, as in py:mine.py").at(option)
    if not os.path.isfile(path):
        raise Problem(N_("not a file") if os.path.exists(path) else N_("no such file")).at(path)
    stem, _ = os.path.splitext(os.path.basename(path))
    name = NAME.read(plain(stem)[: NAME.most], option) or "Python"
    return Player(BOT_LEVEL.high, BotFile(path, name))


def paced(players: list[Player], options: argparse.Namespace) -> list[Player]:
    """A file has the pace that is asked for, or that of the fastest built-in bot in the match."""
    if not any(isinstance(player.command, BotFile) for player in players):
        refuse(options, ("pace",), N_("this is for a bot's file; add py:FILE"))
        return players
    if options.pace is not None:
        pace = int(BOT_LEVEL.read(options.pace, "--pace"))
    else:
        others = [player.bot for player in players if not isinstance(player.command, BotFile)]
        pace = min(max(others, default=0) or BOT_LEVEL.high, BOT_LEVEL.high)
    return [p._replace(bot=pace) if isinstance(p.command, BotFile) else p for p in players]


def seated(setup: Setup, players: list[Player]) -> tuple[Setup, dict[int, Command]]:
    """The set-up with its bots, and the command for each seat that an outside bot has."""
    setup = setup.with_bots([player.bot for player in players])
    seats = list(setup.seats)
    commands = {seat: player.command for seat, player in enumerate(players) if player.command}
    for seat, command in commands.items():
        if isinstance(command, BotFile):
            name = command.name
            if name.lower() in [other.name.lower() for other in seats]:
                name = f"{name[: NAME.most - 2]}-{seat + 1}"
            commands[seat] = command._replace(name=name)
        else:
            _check_suits(seats[seat].rules)
            name = "TBP"
        seats[seat] = seats[seat]._replace(name=name)
    return setup._replace(seats=tuple(seats)), commands


def _check_suits(rules: Rules) -> None:
    from chagok.bots.tbp.messages import suits

    if not suits(rules):
        raise Problem(
            "an outside bot plays Blocks in a 10 x 20 well, with hold and the usual pieces; "
            "add --vs-game blocks, or --vs-rules modern"
        ).at("--vs")
