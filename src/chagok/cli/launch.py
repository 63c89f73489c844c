"""Opening screens in this terminal or in a window, for the commands that do."""

import argparse
import os
from collections.abc import Callable
from functools import partial
from time import perf_counter
from typing import TYPE_CHECKING

from chagok.cli.common import Context, complain
from chagok.core.problem import Translate
from chagok.core.schema import OneOf
from chagok.hosts.computer import ComputerDevice
from chagok.hosts.course import course_files
from chagok.hosts.engine_process import has_engine, start_engine
from chagok.hosts.locales import translator
from chagok.hosts.terminal.host import TerminalHost, open_console
from chagok.hosts.today import today
from chagok.ui.app import App, Route
from chagok.ui.host import Host
from chagok.ui.router import new_app
from chagok.ui.scene.themes import THEMES
from chagok.ui.stored.settings import LANGUAGES
from chagok.ui.stored.store import Store

if TYPE_CHECKING:
    from chagok.net.link import Link
    from chagok.ui.host import OwnServer


def add_look_options(parser: argparse.ArgumentParser, say: Translate) -> None:
    themes = ", ".join(THEMES)
    parser.add_argument(
        "--theme", metavar="NAME", help=say("the look: {names}").format(names=themes)
    )
    parser.add_argument("--lang", metavar="en|ko", help=say("the language"))


def add_window_option(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument("--window", action="store_true", help=say("open a window, with sound"))


def _read_file(path: str) -> bytes:
    from chagok.storage.files import read_players_file

    return read_players_file(path)


def _connect(url: str, app: App) -> "Link":
    from chagok.hosts.websocket import WebSocketLink

    return WebSocketLink(url, app.wake)


def _own_server() -> "OwnServer":
    from chagok.hosts.own_server import ChildServer

    return ChildServer()


def make_app(context: Context, options: argparse.Namespace, graphics: bool = False) -> App:
    translators = partial(translator, own_font=graphics)
    host = Host(int.from_bytes(os.urandom(8)), translators, graphics=graphics, today=today)
    host = host._replace(
        course=course_files, device=ComputerDevice(context.folders.device_key_file)
    )
    host = host._replace(connect=lambda url: _connect(url, app), own_server=_own_server)
    host = host._replace(read_file=_read_file, engine=start_engine if has_engine() else None)
    app = new_app(context.settings, host, perf_counter())
    if options.theme is not None:
        app.override("theme", OneOf("auto", *THEMES).read(options.theme, "--theme"))
    if options.lang is not None:
        app.override("language", OneOf(*LANGUAGES).read(options.lang, "--lang"))
    return app


def launch(
    context: Context,
    app: App,
    route: Route,
    opened: Callable[[TerminalHost], None] = lambda _: None,
) -> int:
    """Run the screens, from this one until the last is closed. Gives the exit status."""
    first = app.build(route)  # before the terminal is taken over, in case it raises a Problem

    def open_store() -> Store:
        from chagok.storage.disk import DiskStore

        return DiskStore(context.folders)

    if app.host.graphics:
        from chagok.hosts.extras import require_window

        require_window("--window")
        from chagok.hosts.window.host import WindowHost

        run = WindowHost(app, open_store()).run
        app.advance(perf_counter())
    else:
        host = TerminalHost(app, open_console(), open_store)
        opened(host)
        run = host.run
    app.ask(lambda store: store.prepare())
    app.push(first)
    status = run()
    for text in app.copied:  # the terminal may not have let us at the clipboard
        print(text)
    if app.problem:  # a notice may have been missed, or have come as the screen closed
        complain(app.problem, app.translate)
    return status or (1 if app.failed else 0)
