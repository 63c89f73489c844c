"""`chagok import`. The file's name has an underscore because `import` is one of Python's words."""

import argparse
import os

from chagok.cli.common import Context, print_table, print_text
from chagok.core.problem import Translate, plain
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.storage.files import naming, read_bytes, unused_path, write_atomically, writing
from chagok.storage.settings_file import save_settings
from chagok.ui.screens.settings.importing import differences
from chagok.ui.stored.tetrio import import_config

EXAMPLE = "chagok import config.ttc"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    parser.add_argument("file", metavar="FILE", help=say("a config that TETR.IO has exported"))


def run(context: Context, options: argparse.Namespace) -> int:
    say, path, before = context.say, context.folders.settings_file, context.settings
    data = read_bytes(options.file, MAX_TEXT_BYTES)
    with naming(options.file):
        after, notes = import_config(decode(data), before)
    if changes := differences(before, after, say):
        copy = _keep_a_copy(path)
        save_settings(path, before, after)
        print_table([(label, old, "->", new) for label, old, new in changes], "<<<<")
        if copy:
            print_text(say("Your old settings are in {path}").format(path=plain(copy)))
    else:
        print_text(say("Your settings already match it."))
    for note in notes:
        print_text(note.render(say))
    return 0


def _keep_a_copy(path: str) -> str:
    """Give the copy's path, or "" if there are no settings yet."""
    if not os.path.exists(path):
        return ""
    copy = unused_path(path.removesuffix(".toml") + "-before-import", ".toml")
    with writing(copy):
        write_atomically(copy, read_bytes(path, MAX_TEXT_BYTES))
    return copy
