"""Make .venv hold Chagok and the packages that a command needs. Does nothing if it already does.

    python setup_windows.py test
    python setup_windows.py play ARGUMENTS

`setup.cmd` runs this with the Python in .venv. Together they do what `setup` does elsewhere.
"""

import compileall
import shutil
import subprocess
import sys
import zlib
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def lock_file_for(command: str, arguments: list[str]) -> str:
    if command == "test":
        return "requirements-dev.lock"
    if any(argument == "--window" or argument.startswith("--gif") for argument in arguments):
        return "requirements-window.lock"
    return "requirements-server.lock" if "serve" in arguments else "requirements.lock"


def asks_for_level_11(arguments: list[str]) -> bool:
    line = f" {' '.join(arguments)} "
    by_level = line.startswith(" bot ") and " --level 11 " in line
    return by_level or " bot:11" in line or " --bot 11 " in line


def install(*arguments: str) -> None:
    if shutil.which("uv"):
        command = ["uv", "pip", "install", "--python", sys.executable]
    else:
        if not find_spec("pip"):  # uv made .venv, and has since been removed
            run(sys.executable, "-m", "ensurepip")
        command = [sys.executable, "-m", "pip", "install", "--disable-pip-version-check"]
    run(*command, "--quiet", *arguments)


def run(*command: str) -> None:
    if subprocess.run(command, cwd=ROOT).returncode != 0:
        sys.exit("Chagok could not be set up.")


def set_up(lock: str) -> None:
    # The stamp says what was last installed, and where: a folder that has moved is set up again.
    stamp = ROOT / ".venv" / f".{lock}"
    checksum = zlib.crc32((ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    wanted = f"{ROOT} {checksum}"
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print("Setting up Chagok in .venv ...", file=sys.stderr)
    install("--require-hashes", "-r", lock)
    install("--no-deps", "-e", ".")
    compileall.compile_dir(ROOT / "src", quiet=1)
    stamp.write_text(wanted, "utf-8")


if __name__ == "__main__":
    set_up(lock_file_for(sys.argv[1], sys.argv[2:]))
    if sys.argv[1] == "play" and asks_for_level_11(sys.argv[2:]):
        set_up("requirements-engine.lock")
