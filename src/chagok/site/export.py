"""Writing the site to a folder, for any web server to serve."""

import contextlib
from pathlib import Path

from chagok.core.problem import Problem
from chagok.site.build import PAGE, RUNTIME_SERVED, WORKER, build_site
from chagok.site.runtime import find_runtime
from chagok.storage.files import write_atomically, writing

# An export lists what it has written, so that the next one can be sure to replace nothing else.
FILE_LIST = "chagok-files.txt"


def export_site(folder: str, runtime_copy: str | None = None) -> None:
    """Write the site to a folder, which must be new, empty or an earlier export."""
    root = Path(folder)
    with writing(folder):
        earlier = _earlier_export(root)
    runtime = find_runtime(runtime_copy)
    files = {address: runtime[name] for address, name in RUNTIME_SERVED.items()}
    files |= build_site(online=False)
    with writing(folder):
        # List the old and the new files first, so that an interrupted export can be run again.
        _write(root / FILE_LIST, _listing(earlier | set(files)))
        # The page goes last, so that a folder which is being served works at every moment.
        for name in sorted(files, key=lambda name: name in (PAGE, WORKER)):
            _write(root / name, files[name])
        for name in earlier - set(files):
            (root / name).unlink()
            with contextlib.suppress(OSError):  # the folder is not empty yet
                (root / name).parent.rmdir()
        _write(root / FILE_LIST, _listing(set(files)))


def _earlier_export(root: Path) -> set[str]:
    """Give the files of the export in this folder. Raise a Problem if it holds anything else."""
    if root.exists() and not root.is_dir():
        raise Problem("is a file, not a folder").at(root)
    listed = []
    if (root / FILE_LIST).is_file():
        listed = (root / FILE_LIST).read_text("utf-8", "replace").split()
    found = set()
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if path.is_symlink() or (path.is_file() and name not in (FILE_LIST, *listed)):
            problem = Problem("holds {name}, which no export wrote; use an empty folder", name=name)
            raise problem.at(root)
        if path.is_file():
            found.add(name)
    return found - {FILE_LIST}


def _listing(names: set[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(str(path), data)
