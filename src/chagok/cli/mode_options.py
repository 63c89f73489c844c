"""`--mode`, and a flag for each parameter that any mode has, such as `--goal`."""

import argparse

from chagok.core.problem import Problem, Translate
from chagok.core.schema import OneOf
from chagok.modes.catalogue import MODES
from chagok.modes.mode import Mode

_ALL_MODES = [mode for modes in MODES.values() for mode in modes.values()]
# A task's number has no flag of its own: it is given with --level.
_HELP = {
    parameter.name: parameter.help
    for mode in _ALL_MODES
    for parameter in mode.parameters
    if parameter.name != mode.task_parameter
}
MODE_OPTIONS = ("mode", *_HELP)


def add_mode_options(parser: argparse.ArgumentParser, say: Translate, about: str) -> None:
    parser.add_argument("--mode", metavar="NAME", help=about)
    for name, text in _HELP.items():
        parser.add_argument(f"--{name}", metavar="N", help=say(text))


def chosen_mode(options: argparse.Namespace, modes: dict[str, Mode], default: Mode) -> Mode:
    """One of these modes, with the parameters that were given."""
    mode = default if options.mode is None else modes[OneOf(*modes).read(options.mode, "--mode")]
    own = {parameter.name: parameter for parameter in mode.parameters}
    for name in _HELP:
        typed, flag = getattr(options, name), f"--{name}"
        if typed is None:
            continue
        if name not in own:
            having = dict.fromkeys(each.name for each in _ALL_MODES if name in each.values)
            raise Problem("this is for the modes {names}", names=", ".join(having)).at(flag)
        mode = mode.with_values(**{name: int(own[name].allowed.read(typed, flag))})
    return mode
