"""The public interface, described in docs/api.md. All other modules are private."""

import os as _os
from collections.abc import Callable, Sequence
from typing import Any

from chagok.blocks import analysis as _blocks
from chagok.bots import custom as _custom
from chagok.chains import analysis as _chains
from chagok.core.problem import Problem as _Problem
from chagok.core.schema import OneOf as _OneOf
from chagok.match.games import GAMES as _GAMES
from chagok.replay.format import read_replay as _read_replay
from chagok.replay.playback import rerun as _rerun
from chagok.replay.report import report as _report
from chagok.storage.rule_file import rules_for as _rules_for

__all__ = ["chain", "check_replay", "placements", "play"]


def placements(board: Sequence[str], piece: str) -> list[dict[str, Any]]:
    """Where a Blocks piece can come to rest, as `chagok analyze blocks --jsonl` gives it."""
    return _blocks.placements(_blocks.read_board(board), piece)


def chain(field: Sequence[str]) -> dict[str, Any]:
    """What a Chains field sets off, as `chagok analyze chains --jsonl` gives it."""
    return _chains.chain(_chains.read_field(field))


def check_replay(data: bytes) -> dict[str, Any]:
    """Run a replay's bytes again and give the result, as `chagok replay --json` does."""
    replay = _read_replay(data)
    if replay.fault:
        raise replay.fault
    return _report(_rerun(replay))


def play(
    game: str,
    bot: Callable[[dict[str, Any]], dict[str, Any]],
    *,
    seed: int = 0,
    pieces: int | None = None,
    against: int | None = None,
    rules: str | _os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """Let a bot of your own play, alone or against the built-in bot of a level."""
    game = _OneOf(*_GAMES).read(game, "game")
    if not isinstance(rules, str | _os.PathLike | None):
        raise _Problem("must be a rule set's name or a file's path").at("rules")
    wanted = None if rules is None else _os.fspath(rules)
    return _custom.play(_rules_for(game, wanted), bot, seed, pieces, against)
