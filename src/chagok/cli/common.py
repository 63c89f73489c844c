"""What the commands share: the player's settings, their language, and printing."""

import argparse
import contextlib
import sys
from functools import cached_property, partial
from typing import NoReturn

from chagok.core.problem import Problem, Translate, plain
from chagok.hosts.locales import translator
from chagok.storage.folders import find_folders
from chagok.storage.settings_file import load_settings
from chagok.ui.stored.settings import LANGUAGES, Settings


class Context:
    """One run of the program."""

    def __init__(self) -> None:
        self.folders = find_folders()
        self.say = translator("auto")

    @cached_property
    def settings(self) -> Settings:
        return load_settings(self.folders.settings_file)

    def prefer_language(self, words: list[str]) -> None:
        """Settle the language before parsing, so that help and errors are in it too."""
        with contextlib.suppress(Problem):  # a command that needs the settings will say so
            self.say = translator(self.settings.language)
        typed = " ".join(words).lower().replace("=", " ") + " "
        for language in LANGUAGES:
            if f"--lang {language} " in typed:
                self.say = translator(language)


class _PlainHelp(argparse.RawDescriptionHelpFormatter):
    def _get_help_string(self, action: argparse.Action) -> str:
        """To argparse a % starts a placeholder, and a translation may have one."""
        return (action.help or "").replace("%", "%%")


class Parser(argparse.ArgumentParser):
    def __init__(self, name: str, about: str, example: str, say: Translate) -> None:
        super().__init__(
            prog=name,
            description=about,
            epilog=f"{say('example:')}\n  {example}",
            # With a width given, argparse does not spend 10 ms importing a way to find one.
            formatter_class=partial(_PlainHelp, width=80),
            allow_abbrev=False,
            add_help=False,
        )
        self.add_argument("-h", "--help", action="help", help=say("show this help"))

    def error(self, message: str) -> NoReturn:
        raise Problem("{reason} (see {command} --help)", reason=message, command=self.prog)


def refuse(options: argparse.Namespace, names: tuple[str, ...], reason: str) -> None:
    """Raise if any of these options was given."""
    for name in names:
        if getattr(options, name) is not None:
            raise Problem(reason).at("--from" if name == "start" else "--" + name.replace("_", "-"))


def refuse_with(option: str, options: argparse.Namespace, *others: str) -> None:
    for other in others:
        if getattr(options, other) not in (None, False):
            raise Problem("cannot be used with {option}", option=option).at(
                "--" + other.replace("_", "-")
            )


def complain(problem: Problem, say: Translate) -> None:
    with contextlib.suppress(OSError):
        print(f"chagok: {problem.phrase.render(say)}", file=sys.stderr)


def print_json(value: object, indent: int | None = 2) -> None:
    import json

    print(json.dumps(value, indent=indent), flush=True)


def print_table(rows: list[tuple[str, ...]], align: str) -> None:
    from chagok.vt.text import pad, width

    cells = [[plain(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print_text("  ".join(map(pad, row, widths, align)).rstrip())


def print_text(text: str) -> None:
    """Print what the output's encoding allows of somebody's text."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding))
