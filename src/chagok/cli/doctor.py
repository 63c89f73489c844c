"""`chagok doctor`."""

import argparse
import os
import platform

from chagok import __version__
from chagok.cli.common import Context, print_table
from chagok.cli.launch import add_look_options, launch, make_app
from chagok.core.problem import Problem, Translate
from chagok.hosts.locales import unicode_locale
from chagok.hosts.terminal.console import terminal_size, unusable
from chagok.hosts.terminal.host import TerminalHost
from chagok.storage.disk import DiskStore
from chagok.ui import routes
from chagok.ui.scene.page import Fact, Tone
from chagok.ui.stored.settings import Settings
from chagok.vt.colour import depth_of
from chagok.vt.keyboard import Keyboard

EXAMPLE = "chagok doctor"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    add_look_options(parser, say)


def run(context: Context, options: argparse.Namespace) -> int:
    say = context.say
    files = _files(context)
    app = make_app(context, options)
    keyboards: list[Keyboard] = []

    def findings() -> tuple[Fact, ...]:
        return *_terminal(context, keyboards[0] if keyboards else None), *files

    def opened(host: TerminalHost) -> None:
        keyboards.append(host.keyboard)

    trouble = unusable()
    status = 0 if trouble else launch(context, app, routes.Doctor(findings), opened)
    # Printed as well, to be pasted into a report.
    rows: list[tuple[str, ...]] = [(fact.label, fact.value) for fact in findings()]
    if trouble:
        rows.append((say("Keys"), trouble.phrase.render(say)))
    print_table(rows, "<<")
    return status


def _terminal(context: Context, keyboard: Keyboard | None) -> list[Fact]:
    say, env = context.say, os.environ
    inside = " (tmux)" if "TMUX" in env else ""
    size = "{}x{}".format(*terminal_size())
    facts = [
        Fact("Chagok", f"{__version__}, Python {platform.python_version()}, {platform.system()}"),
        Fact(say("Terminal"), f"{env.get('TERM', '?')}{inside}, {size}"),
        Fact(say("Colours"), depth_of(env, context.settings.colours).value),
        Fact(say("Characters"), "UTF-8" if unicode_locale() else "ASCII"),
    ]
    if keyboard:
        for label, found in (
            (say("Key releases"), keyboard.releases),
            (say("Synchronized output"), keyboard.synchronized),
        ):
            facts.append(Fact(label, say("yes") if found else say("no")))
    return facts


def _files(context: Context) -> list[Fact]:
    """Where things are kept, or what is wrong there. Bad settings give way to the defaults."""
    say, folders = context.say, context.folders
    settings, data = Fact(say("Settings"), folders.settings_file), Fact(say("Data"), folders.data)
    try:
        _ = context.settings
    except Problem as problem:
        context.settings = Settings()
        settings = Fact(settings.label, problem.phrase.render(say), Tone.BAD)
    try:
        store = DiskStore(folders)
        store.prepare()
        store.tables(1)
    except Problem as problem:
        data = Fact(data.label, problem.phrase.render(say), Tone.BAD)
    return [settings, data]
