"""The checks on imports can fail. Each runs the real settings on a small made-up package."""

import os
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT

LINT_IMPORTS = os.path.join(os.path.dirname(sys.executable), "lint-imports")


def lint(folder, contract, files):
    shutil.copy(ROOT / "pyproject.toml", folder)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for name, code in files.items():
        path = folder / "chagok" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(code)
    for package, _, _ in os.walk(folder / "chagok"):
        (folder / package / "__init__.py").touch()
    command = [LINT_IMPORTS, "--no-cache", "--contract", contract]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stdout


@pytest.mark.parametrize(
    ("file", "code", "refused"),
    [
        ("bots/blocks/search.py", "import numpy", "numpy"),
        ("core/game.py", "from aiohttp import web", "aiohttp"),
        ("net/room.py", "def now():\n    import time", "time"),
        ("ui/app.py", "import typing\nif typing.TYPE_CHECKING:\n    import pathlib", "pathlib"),
        ("net/link.py", "from urllib.request import urlopen", "urllib"),
        ("gfx/text.py", "import wcwidth", "wcwidth"),
        ("brand_new/__init__.py", "import json, os.path", "os"),
    ],
)
def test_a_pure_layer_may_import_only_what_is_listed(tmp_path, file, code, refused):
    status, said = lint(tmp_path, "pure", {file: code})
    assert status == 1 and f"{refused} is not allowed" in said


def test_what_is_listed_or_exempt_passes(tmp_path):
    files = {
        "net/link.py": "from collections.abc import Callable\nfrom urllib.parse import urlsplit",
        "vt/text.py": "import wcwidth\nimport chagok.net.link",
        "storage/files.py": "import filelock, os",
    }
    status, said = lint(tmp_path, "pure", files)
    assert status == 0 and "1 kept" in said


@pytest.mark.parametrize(
    "code",
    [
        "import chagok.ui.screens.play.first",
        "def later():\n    import chagok.ui.screens.play.first",
        "import typing\nif typing.TYPE_CHECKING:\n    import chagok.ui.screens.play.first",
    ],
)
def test_a_ring_is_found_at_any_depth(tmp_path, code):
    files = {
        "ui/screens/play/first.py": "import chagok.ui.screens.play.second",
        "ui/screens/play/second.py": code,
    }
    status, said = lint(tmp_path, "cycles", files)
    assert status == 1 and "chagok.ui.screens.play" in said and "1 broken" in said


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_first_frame_of_a_game_loads_no_slow_library(terminal, language):
    code = """if True:
        import os, sys
        from chagok.cli.main import main
        from chagok.hosts.terminal.host import TerminalHost

        def report(host):
            slow = {"filelock", "pygame", "sqlite3", "tomlkit", "tqdm", "wcwidth", "websockets"}
            print("loaded:", sorted(slow & set(sys.modules)), flush=True)
            os._exit(0)

        TerminalHost._start_storage = report  # which comes straight after the first frame
        main(["play", "blocks", "--lang", sys.argv[1]])
    """
    term = terminal("-c", code, language, program=[sys.executable])
    assert term.exit_status() == 0
    assert "←".encode() in term.output and b"loaded: []" in term.output
