"""The package, installed away from the checkout, plays."""

import os
import shutil
import subprocess
import sys

import pytest

from chagok.core.problem import MachineProblem
from chagok.hosts.extras import require_window

from helpers import ROOT
from helpers.terminal import BLOCKS

UV = shutil.which("uv", path=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))


def run(*command):
    subprocess.run(command, check=True, capture_output=True, timeout=240)


def repository(tmp_path):
    """The checkout, or if this is only a copy of its files, a repository made of those."""
    if (ROOT / ".git").exists():
        return ROOT
    made = tmp_path / "repository"
    run("git", "init", made)
    git = "git", "-C", ROOT, "--git-dir", made / ".git", "--work-tree", ROOT
    run(*git, "add", "src", "pyproject.toml", "README.md", "LICENSE")
    run(
        *git, "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "-m", "All"
    )
    return made


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_from(source, tmp_path, terminal):
    if source == "git":
        package = f"git+{repository(tmp_path).as_uri()}"
    else:
        run(UV, "build", "--out-dir", tmp_path / "dist", ROOT)
        (package,) = (tmp_path / "dist").glob("*.whl")
    run(UV, "venv", "--python", sys.executable, tmp_path / "env")
    run(
        UV,
        "pip",
        "install",
        "--python",
        tmp_path / "env",
        "-c",
        ROOT / "requirements.lock",
        package,
    )
    term = terminal(*BLOCKS, "--lang", "ko", program=[tmp_path / "env/bin/chagok"])
    term.playing().drop().until(lambda: term.screen.fact("점수") not in (None, "0"))
    assert term.send("q").exit_status() == 0
    done = subprocess.run([tmp_path / "env/bin/chagok", "serve"], capture_output=True, text=True)
    assert done.returncode == 1 and "needs the extra chagok[server]" in done.stderr


def test_a_missing_extra_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    with pytest.raises(MachineProblem) as raised:
        require_window("--window")
    assert str(raised.value) == (
        "--window needs the extra chagok[window]; in Chagok's folder run "
        "uv tool install '.[window,server,engine]', or the same with pipx or pip"
    )
