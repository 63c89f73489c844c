"""Finding out whether the optional packages are there."""

from importlib import import_module

from chagok.hosts.extras import missing_extra


def require_extra(option: str, *modules: str) -> None:
    try:
        found = [import_module(module) for module in ("pygame", *modules)]
    except ImportError:
        found = []
    if not found or not getattr(found[0], "IS_CE", False):  # the older pygame has the same name
        raise missing_extra(option, "window")
