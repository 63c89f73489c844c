"""Other versions of Chagok, to run beside this one. Each function gives a PYTHONPATH."""

import re
import shutil
import tarfile

from helpers import ROOT, SAMPLES

PACKAGE = ROOT / "src" / "chagok"
ARCHITECTURE = ROOT / "docs" / "architecture.md"


def first_release(folder):
    """The terminal's part of the release that first spoke version 1 of the protocol."""
    with tarfile.open(SAMPLES / "client-v1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return str(folder)


def after_recipe(title, folder):
    """A copy of the source, changed as that recipe in docs/architecture.md says."""
    copy = shutil.copytree(PACKAGE, folder / "chagok")
    _, after_title = ARCHITECTURE.read_text("utf-8").split(f"\n### {title}\n")
    recipe, _, _ = after_title.partition("\n##")
    for name, lines in re.findall(r"^--- (\S+)\n((?:[ +-](?!-- ).*\n)+)", recipe, re.MULTILINE):
        _change(copy / name, lines.splitlines(keepends=True))
    return str(folder)


def _change(path, lines):
    before = "".join(line[1:] for line in lines if not line.startswith("+"))
    after = "".join(line[1:] for line in lines if not line.startswith("-"))
    text = path.read_text("utf-8") if before else ""
    assert text.count(before) == 1, f"{path.name} should have these lines once:\n{before}"
    path.write_text(text.replace(before, after), "utf-8")
