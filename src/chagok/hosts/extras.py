"""What to say when optional packages are missing."""

import sys
from importlib.util import find_spec
from pathlib import Path

from chagok.core.problem import MachineProblem


def missing_extra(option: str, extra: str) -> MachineProblem:
    return MachineProblem(
        "{option} needs the extra {extra}; in Chagok's folder run: {command}",
        option=option,
        extra=f"chagok[{extra}]",
        command=_command_for(extra),
    )


def _command_for(extra: str) -> str:
    """Whichever reaches the place where we are installed. Each installer leaves its mark there."""
    place = Path(sys.prefix)
    if any(place.glob(".requirements*.lock")):
        return f"scripts/setup requirements-{extra}.lock"
    # These two start afresh, and would drop an extra that was left out.
    if (place / "uv-receipt.toml").exists():
        return "uv tool install --force '.[window,server]'"
    if (place / "pipx_metadata.json").exists():
        return "pipx install --force '.[window,server]'"
    return f"pip install '.[{extra}]'"


def require_server() -> None:
    if not all(map(find_spec, ("aiohttp", "asyncssh", "prometheus_client", "redis"))):
        raise missing_extra("chagok serve", "server")
