"""The package, installed away from the checkout, plays."""

import os
import shutil
import subprocess
import sys

import pytest

from chagok.hosts.extras import missing_extra

from helpers import ROOT
from helpers.terminal import BLOCKS

UV = shutil.which("uv", path=os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]]))


def run(*command):
    subprocess.run(command, check=True, capture_output=True, timeout=240)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_from(source, tmp_path, terminal):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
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
    assert done.returncode == 1 and "run: pip install '.[server]'" in done.stderr


@pytest.mark.parametrize(
    "mark, command",
    [
        (".requirements.lock", "scripts/setup requirements-server.lock"),
        ("uv-receipt.toml", "uv tool install --force '.[window,server]'"),
        ("pipx_metadata.json", "pipx install --force '.[window,server]'"),
    ],
)
def test_a_missing_extra_is_to_be_installed_where_we_are(mark, command, tmp_path, monkeypatch):
    (tmp_path / mark).touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    assert str(missing_extra("serve", "server")).endswith(f"run: {command}")
