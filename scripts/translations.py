"""Bring the catalogues up to date with the source, and compile them.

Run it, fill in any empty msgstr in the .po file, and run it again.
"""

import ast
import sys
from pathlib import Path

import jinja2
from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog

PACKAGE = Path(__file__).resolve().parents[1] / "src" / "chagok"
MARKERS = {"say", "N_", "Phrase", "Problem", "MachineProblem"}


def messages() -> list[str]:
    """Babel's own extractor misses calls inside f-strings and inside other marked calls."""
    found = [
        call.args[0].value
        for path in sorted(PACKAGE.rglob("*.py"))
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", getattr(call.func, "attr", "")) in MARKERS
        and isinstance(call.args[0], ast.Constant)
    ]
    for path in sorted(PACKAGE.rglob("templates/*.html")):
        calls = jinja2.Environment().parse(path.read_text("utf-8")).find_all(jinja2.nodes.Call)
        found += [
            call.args[0].value
            for call in calls
            if getattr(call.node, "name", "") == "say"
            and isinstance(call.args[0], jinja2.nodes.Const)
        ]
    return list(dict.fromkeys(found + rule_descriptions()))


def rule_descriptions() -> list[str]:
    """The comments of a printed rule file. Each is the text in a field's annotation."""
    return [
        note.value
        for path in [*sorted(PACKAGE.glob("*/rules.py")), PACKAGE / "core/own_mode.py"]
        for hint in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(hint, ast.Subscript) and getattr(hint.value, "id", "") == "Annotated"
        for note in hint.slice.elts
        if isinstance(note, ast.Constant)
    ]


def update(path: Path) -> list[str]:
    """Rewrite one catalogue, and give the messages that it still lacks."""
    with path.open("rb") as file:
        old = pofile.read_po(file)
    new = Catalog(old.locale, fuzzy=False, header_comment=old.header_comment)
    new.mime_headers = old.mime_headers
    for message in messages():
        new.add(message, old[message].string if message in old else "")
    with path.open("wb") as file:
        pofile.write_po(file, new, width=100, sort_output=True)  # so that moving code moves nothing
    with path.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, new)
    return [str(message.id) for message in new if not message.string]


if __name__ == "__main__":
    missing = [message for path in PACKAGE.glob("locale/*/*/*.po") for message in update(path)]
    print(*missing, sep="\n")
    sys.exit(bool(missing))
