"""Checks that the packages of an optional extra are installed."""

from importlib import import_module
from importlib.util import find_spec

from chagok.core.problem import MachineProblem

_SERVER_MODULES = (
    *("aiohttp", "asyncssh", "prometheus_client", "redis"),
    *("alembic", "confusable_homoglyphs", "jinja2", "openskill", "psycopg", "sqlalchemy"),
)


def require_server(command: str = "chagok serve") -> None:
    """Raise a problem that says what to install, unless a server can run here."""
    if not all(map(find_spec, _SERVER_MODULES)):
        raise missing_extra(command, "server")


def require_window(option: str, *modules: str) -> None:
    """Raise a problem that says what to install, unless pygame-ce and these modules load."""
    import_module("chagok.hosts.window")  # which sets what pygame reads as it is imported
    try:
        pygame = import_module("pygame")
        for module in modules:
            import_module(module)
    except ImportError:
        raise missing_extra(option, "window") from None
    if not getattr(pygame, "IS_CE", False):  # the older pygame has the same name
        raise missing_extra(option, "window")


def missing_extra(option: str, extra: str) -> MachineProblem:
    """Say that a command or an option needs an extra, and how to install it."""
    return MachineProblem(
        "{option} needs the extra {extra}; in Chagok's folder run {command}, "
        "or the same with pipx or pip",
        option=option,
        extra=f"chagok[{extra}]",
        command="uv tool install '.[window,server,engine]'",
    )
