"""Choosing a command, and turning whatever goes wrong into one line and an exit status."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from chagok import __version__
from chagok.cli.common import Context, Parser, complain
from chagok.core.problem import N_, MachineProblem, Problem

COMMANDS = {
    "play": N_("start a game straight away"),
    "learn": N_("take lessons, from a first game up"),
    "puzzles": N_("solve puzzles that suit your rating, or list them"),
    "scores": N_("show the best games"),
    "stats": N_("show your time played, your bests and your progress"),
    "config": N_("find, show or check the settings"),
    "import": N_("bring in replays, or your handling and keys, from TETR.IO"),
    "rules": N_("list the rule sets, or print one to edit"),
    "doctor": N_("show what this terminal can do, and test keys"),
    "replay": N_("watch or check a recorded game"),
    "review": N_("find the mistakes in a recorded game"),
    "analyze": N_("work out a position"),
    "bot": N_("let a bot play with no screen, or serve it to another game"),
    "join": N_("play on a server"),
    "account": N_("claim a name on a server, and look after its devices"),
    "serve": N_("run a server for online play"),
    "admin": N_("look after a server: bans, invitations and backups"),
}
_MODULES = {"": "menu", "import": "import_"}  # any other command's has the command's own name


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    context = Context()
    try:
        status = _run(context, words)
        if sys.stdout:
            sys.stdout.flush()
        return status
    except Problem as problem:
        complain(problem, context.say)
        return 1 if isinstance(problem, MachineProblem) else 2
    except OSError as error:
        # Or Python would try the failed output again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if not isinstance(error, BrokenPipeError):
            complain(MachineProblem("{reason}", reason=error), context.say)
        return 1
    except Exception as error:
        if os.environ.get("CHAGOK_DEBUG"):
            raise
        fault = MachineProblem(
            "internal error: {reason} (CHAGOK_DEBUG=1 shows where)", reason=repr(error)
        )
        complain(fault, context.say)
        return 1


def _command_first(words: list[str]) -> list[str]:
    """The menu's options may come before a command too."""
    at = 0
    while at < len(words) and words[at].partition("=")[0] in ("--window", "--lang", "--theme"):
        at += 2 if words[at] in ("--lang", "--theme") else 1
    return words[at:] + words[:at] if words[at:] and words[at].lower() in COMMANDS else words


def _run(context: Context, words: list[str]) -> int:
    words = _command_first(words)
    named = words[0].lower() if words and not words[0].startswith("-") else ""
    if named and named not in COMMANDS:
        raise Problem("unknown command; use one of {names}", names=", ".join(COMMANDS)).at(words[0])
    # Only the command that was asked for is loaded.
    command = import_module(f"chagok.cli.{_MODULES.get(named, named)}")
    context.prefer_language(words)
    say = context.say
    if named:
        parser = Parser(f"chagok {named}", say(COMMANDS[named]), command.EXAMPLE, say)
    else:
        listing = "\n".join(f"  {name:9}{say(about)}" for name, about in COMMANDS.items())
        about = say("Falling-piece puzzle games. With no command, the menu opens.")
        parser = Parser("chagok", f"{about}\n\n{say('commands:')}\n{listing}", command.EXAMPLE, say)
        parser.usage = "chagok [COMMAND] [OPTIONS]"
        parser.add_argument(
            "--version",
            action="version",
            version=f"chagok {__version__}",
            help=say("show the version"),
        )
    command.configure(parser, say)
    arguments = words[1:] if named else words
    options, left_over = parser.parse_known_args(arguments)
    if left_over:  # perhaps an option has come between two other words. This way is slower.
        options = parser.parse_intermixed_args(arguments)
    if not gc.isenabled():  # see `__main__.py`
        gc.freeze()  # or its first run would look at all that has been loaded
        gc.enable()
    status: int = command.run(context, options)
    return status
