"""What `--quick` and `--no-skips` do to a run, and what `./test` may do to the machine."""

import os
import shutil
import subprocess
import sys

import pytest

from helpers import ROOT

TESTS = """
import subprocess, sys, pytest

def test_plain(): pass
def test_on_a_pty(terminal): pass
def test_with_a_child(): subprocess.run([sys.executable, "-V"])
@pytest.mark.slow
def test_slow(): pass
@pytest.mark.slow(keep_every=2)
@pytest.mark.parametrize("seed", range(4))
def test_seeds(seed): pass
"""
SKIPS = "import pytest\ndef test_skipped(): pytest.skip()"


@pytest.mark.parametrize(
    ("tests", "options", "status", "summary"),
    [
        (TESTS, "-n0 --no-skips", 0, "8 passed in"),
        (TESTS, "-n0 --quick", 0, "3 passed, 1 skipped, 4 deselected"),
        (SKIPS, "-n1 --no-skips", 1, "counts as a failure"),
    ],
    ids=["all", "quick", "skipped"],
)
def test_a_run(tmp_path, tests, options, status, summary):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "tests/helpers", tmp_path / "tests/helpers")
    shutil.copy(ROOT / "tests/conftest.py", tmp_path / "tests")
    (tmp_path / "tests/test_made_up.py").write_text(tests)
    command = [sys.executable, "-m", "pytest", *options.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert done.returncode == status and summary in done.stdout


@pytest.mark.parametrize(("options", "called"), [([], ""), (["--install"], "sudo\n")])
def test_sudo_is_used_only_when_asked_for(tmp_path, options, called):
    for name, answer in {"id": "1000", "sudo": "sudo", "apt-get": "apt-get"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\necho {answer}\n")
        (tmp_path / name).chmod(0o755)
    command = [ROOT / "scripts/system-packages", *options]
    done = subprocess.run(
        command, env={"PATH": os.fspath(tmp_path)}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (0, called)
    if not called:
        assert "xvfb" in done.stderr and "./test --install" in done.stderr
