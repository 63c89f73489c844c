"""Writing the site to a folder, for any web server to serve."""

import contextlib
from pathlib import Path

from chagok.core.problem import Problem
from chagok.site.build import PAGE, RUNTIME, WORKER, build_site
from chagok.site.runtime import find_runtime
from chagok.storage.files import write_atomically, writing

LIST = "chagok-files.txt"  # what was written, so that the next export replaces nothing else


def export_site(folder: str, runtime_copy: str | None = None) -> None:
    """The folder must be new, empty or an earlier export."""
    root = Path(folder)
    with writing(folder):
        earlier = _earlier_export(root)
    files = {RUNTIME + name: data for name, data in find_runtime(runtime_copy).items()}
    files |= build_site(online=False)
    with writing(folder):
        _write(root / LIST, _listing(earlier | set(files)))
        # The page goes last, so that a folder which is being served works at every moment.
        for name in sorted(files, key=lambda name: name in (PAGE, WORKER)):
            _write(root / name, files[name])
        for name in earlier - set(files):
            (root / name).unlink()
            with contextlib.suppress(OSError):
                (root / name).parent.rmdir()
        _write(root / LIST, _listing(set(files)))


def _earlier_export(root: Path) -> set[str]:
    if root.exists() and not root.is_dir():
        raise Problem("is a file, not a folder").at(root)
    listed = (root / LIST).read_text("utf-8", "replace").split() if (root / LIST).is_file() else []
    found = set()
    for path in root.rglob("*"):
        name = path.relative_to(root).as_posix()
        if path.is_symlink() or (path.is_file() and name not in (LIST, *listed)):
            problem = Problem("holds {name}, which no export wrote; use an empty folder", name=name)
            raise problem.at(root)
        if path.is_file():
            found.add(name)
    return found - {LIST}


def _listing(names: set[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(str(path), data)
