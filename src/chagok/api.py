"""The public interface, described in docs/api.md. All other modules are private."""

from collections.abc import Callable, Sequence
from typing import Any

from chagok.blocks import analysis as _blocks
from chagok.bots import custom as _custom
from chagok.chains import analysis as _chains
from chagok.replay.format import read_replay as _read_replay
from chagok.replay.playback import rerun as _rerun
from chagok.replay.report import report as _report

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
) -> dict[str, Any]:
    """Let a bot of your own play, alone or against the built-in bot of a level."""
    return _custom.play(game, bot, seed, pieces, against)
