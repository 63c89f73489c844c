"""Finding out whether the optional packages are there."""

from importlib import import_module

from chagok.core.problem import Trouble


def require_extra(option: str, *modules: str) -> None:
    try:
        found = [import_module(module) for module in ("pygame", *modules)]
    except ImportError:
        found = []
    if not found or not getattr(found[0], "IS_CE", False):  # the older pygame has the same name
        raise Trouble(
            "{option} needs the extra chagok[window]; in Chagok's folder run: {command}",
            option=option,
            command="pip install '.[window]'",
        )
