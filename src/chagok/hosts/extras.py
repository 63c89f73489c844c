"""What to say when optional packages are missing."""

from importlib.util import find_spec

from chagok.core.problem import Trouble


def missing_extra(option: str, extra: str) -> Trouble:
    return Trouble(
        "{option} needs the extra {extra}; in Chagok's folder run: {command}",
        option=option,
        extra=f"chagok[{extra}]",
        command=f"pip install '.[{extra}]'",
    )


def require_server() -> None:
    if not all(map(find_spec, ("aiohttp", "asyncssh", "prometheus_client", "redis"))):
        raise missing_extra("chagok serve", "server")
