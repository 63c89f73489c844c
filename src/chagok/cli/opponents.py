"""What `--vs` names."""

from typing import NamedTuple

from chagok.core.problem import Problem
from chagok.core.schema import brief, word
from chagok.match.games import Rules
from chagok.match.setup import ANY_BOT_LEVEL, BOT_LEVEL, MOST_BOTS, USUAL_BOT, Setup


class Opponent(NamedTuple):
    bot: int = 0  # its level, or for an outside bot the level whose pace it has
    command: str = ""


def read_opponents(typed: list[str]) -> list[Opponent]:
    opponents = [opponent for text in typed for opponent in _read(text)]
    if len(opponents) > MOST_BOTS:
        raise Problem("the most opponents is {most}", most=MOST_BOTS).at("--vs")
    if len(opponents) > 1 and not all(opponent.bot for opponent in opponents):
        raise Problem("local is for two people and no more").at("--vs")
    return opponents


def _read(text: str) -> list[Opponent]:
    kind, colon, rest = text.partition(":")
    if word(kind) == "local" and not colon:
        return [Opponent()]
    if word(kind) == "tbp" and rest.strip():
        return [Opponent(BOT_LEVEL.high, rest.strip())]
    if word(kind) == "bot":
        levels = rest.lower().replace("bot:", "").split(",") if colon else [str(USUAL_BOT)]
        return [Opponent(int(ANY_BOT_LEVEL.read(level, "--vs"))) for level in levels]
    problem = Problem(
        "{value} is not allowed; use {allowed}",
        value=brief(text),
        allowed="local, bot, bot:1-11, tbp:COMMAND",
    )
    raise problem.at("--vs")


def seated(setup: Setup, first: int, opponents: list[Opponent]) -> tuple[Setup, dict[int, str]]:
    """The set-up with its bots, and the command for each seat that an outside bot has."""
    setup = setup.with_bots([first, *(opponent.bot for opponent in opponents)])
    seats = list(setup.seats)
    commands = {seat: each.command for seat, each in enumerate(opponents, 1) if each.command}
    for seat in commands:
        _check_suits(seats[seat].rules)
        seats[seat] = seats[seat]._replace(name="TBP")
    return setup._replace(seats=tuple(seats)), commands


def _check_suits(rules: Rules) -> None:
    from chagok.bots.tbp.messages import suits

    if not suits(rules):
        raise Problem(
            "an outside bot plays Blocks in a 10 x 20 well, with hold and the usual pieces; "
            "add --vs-game blocks, or --vs-rules modern"
        ).at("--vs")
