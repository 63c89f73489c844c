"""`chagok config`."""

import argparse
import os

from chagok.cli.common import Context, print_json, print_text
from chagok.core.problem import Translate, plain
from chagok.core.schema import OneOf
from chagok.storage.settings_file import check_settings, load_settings
from chagok.ui.stored.settings import KEY_TABLES, write_settings

EXAMPLE = "chagok config check my-config.toml"
ACTIONS = ("path", "show", "check")


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    about = say("print the file's path, print the settings in effect as JSON, or check them")
    parser.add_argument("action", metavar="|".join(ACTIONS), nargs="?", default="show", help=about)
    parser.add_argument("file", metavar="FILE", nargs="?", help=say("another settings file"))


def run(context: Context, options: argparse.Namespace) -> int:
    action = OneOf(*ACTIONS).read(options.action, "config")
    path = options.file or context.folders.settings_file
    if action == "path":
        print_text(plain(os.path.abspath(path)))
        return 0
    settings = check_settings(path) if options.file else load_settings(path)
    if action == "show":
        table = write_settings(settings)
        for name in KEY_TABLES:
            table[name] |= getattr(settings, name).layout()
        print_json(table)
    elif os.path.exists(path):
        print_text(context.say("{path} is fine.").format(path=plain(path)))
    else:
        print_text(context.say("There is no {path}; the defaults apply.").format(path=plain(path)))
    return 0
