"""`chagok import`. The file's name has an underscore because `import` is one of Python's words."""

import argparse
import os

from chagok.cli.common import Context, print_table, print_text
from chagok.core.problem import Problem, Translate, plain
from chagok.core.text import MAX_TEXT_BYTES, decode
from chagok.storage.files import (
    LARGEST_FILE,
    naming,
    read_bytes,
    unused_path,
    write_atomically,
    writing,
)
from chagok.storage.settings_file import save_settings
from chagok.ui.files import is_tetrio_replay
from chagok.ui.screens.settings.importing import differences
from chagok.ui.stored.tetrio import import_config

EXAMPLE = "chagok import match.ttrm\n  chagok import config.ttc"


def configure(parser: argparse.ArgumentParser, say: Translate) -> None:
    about = say("a replay (.ttrm or .ttr) or a config (.ttc) that TETR.IO has exported")
    parser.add_argument("file", metavar="FILE", help=about)
    about = say("for a replay, print a line of JSON for each player in each round")
    parser.add_argument("--json", action="store_true", help=about)


def run(context: Context, options: argparse.Namespace) -> int:
    data = read_bytes(options.file, LARGEST_FILE)
    if is_tetrio_replay(options.file, data):
        from chagok.cli.import_replay import import_replay

        import_replay(context, options.file, data, options.json)
    elif options.json:
        raise Problem("not a TETR.IO replay, which --json is for").at(options.file)
    else:
        _import_config(context, options.file, data)
    return 0


def _import_config(context: Context, file: str, data: bytes) -> None:
    say, path, before = context.say, context.folders.settings_file, context.settings
    with naming(file):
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


def _keep_a_copy(path: str) -> str:
    """Give the copy's path, or "" if there are no settings yet."""
    if not os.path.exists(path):
        return ""
    copy = unused_path(path.removesuffix(".toml") + "-before-import", ".toml")
    with writing(copy):
        write_atomically(copy, read_bytes(path, MAX_TEXT_BYTES))
    return copy
