"""Gets Pyodide, the Python that runs in a browser.

It is too large to ship in our package. So it is downloaded once from npm, where its makers publish
it, and then cached. Visitors' browsers will run it, so wherever it comes from, it is used only if
it has exactly the checksums that are written here.
"""

import contextlib
import hashlib
import http.client
import io
import os
import re
import tarfile
import time
import urllib.error
import urllib.request
from typing import NamedTuple

from chagok.core.problem import MachineProblem, Problem
from chagok.storage.files import read_bytes, write_atomically

VERSION = "314.0.8"
REGISTRY = "https://registry.npmjs.org"
TARBALL = f"pyodide-{VERSION}.tgz"
SILENCE_SECONDS = 20  # a download is given up if nothing comes for this long
DOWNLOAD_SECONDS = 600  # or if it takes this long in all
_CHUNK_BYTES = 64 * 1024


class Fingerprint(NamedTuple):
    """What a file must be."""

    size: int
    sha256: str

    def matches(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256


PACKAGE = Fingerprint(6_487_361, "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
FILES = {
    "pyodide.mjs": Fingerprint(
        17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"
    ),
    "pyodide.asm.mjs": Fingerprint(
        1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"
    ),
    "pyodide.asm.wasm": Fingerprint(
        9_597_892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"
    ),
    "python_stdlib.zip": Fingerprint(
        2_545_550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"
    ),
    "pyodide-lock.json": Fingerprint(
        119_077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"
    ),
}
Runtime = dict[str, bytes]  # the contents of each of FILES


def find_runtime(copy: str | None = None) -> Runtime:
    """Get the runtime from the cache, or else from npm.

    `copy` is a path to use instead: either the npm package, or a folder of its files.
    """
    if copy is None:
        return _unpack(_cached_package())
    if os.path.isdir(copy):
        return {name: _read(os.path.join(copy, name), expected) for name, expected in FILES.items()}
    return _unpack(_read(copy, PACKAGE))


def cache_folder() -> str:
    if home := os.environ.get("CHAGOK_HOME", "").strip():
        return os.path.join(os.path.abspath(os.path.expanduser(home)), "cache")
    import platformdirs

    return platformdirs.user_cache_dir("chagok", appauthor=False)


def _read(path: str, expected: Fingerprint) -> bytes:
    data = read_bytes(path, expected.size)
    if not expected.matches(data):
        problem = Problem("its checksum is not that of Pyodide {version}", version=VERSION)
        raise problem.at(path)
    return data


def _cached_package() -> bytes:
    path = os.path.join(cache_folder(), TARBALL)
    with contextlib.suppress(Problem):  # it is missing or damaged
        return _read(path, PACKAGE)
    package = _download()
    with contextlib.suppress(OSError):  # without a cache it is just fetched again next time
        os.makedirs(cache_folder(), exist_ok=True)
        write_atomically(path, package)
    return package


def _download() -> bytes:
    env = os.environ
    registry = env.get("npm_config_registry") or env.get("NPM_CONFIG_REGISTRY") or REGISTRY
    url = f"{registry.strip().rstrip('/')}/pyodide/-/{TARBALL}"
    shown = re.sub("//[^/]*@", "//", url)  # without any password
    try:
        package = _get(url)
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason: object = error
        if url != shown:
            reason = type(error).__name__  # the error's own words might repeat the password
        elif type(error) is urllib.error.URLError:
            reason = error.reason
        raise MachineProblem(
            "cannot be fetched ({reason}); with a copy of it, use --runtime PATH", reason=reason
        ).at(shown) from None
    if not PACKAGE.matches(package):
        problem = MachineProblem("its checksum is not that of Pyodide {version}", version=VERSION)
        raise problem.at(shown)
    return package


def _get(url: str) -> bytes:
    """Download the package, but stop as soon as there is more of it than there should be."""
    data = bytearray()
    give_up = time.monotonic() + DOWNLOAD_SECONDS
    with urllib.request.urlopen(url, timeout=SILENCE_SECONDS) as response:
        while len(data) <= PACKAGE.size and (piece := response.read1(_CHUNK_BYTES)):
            if time.monotonic() > give_up:
                raise TimeoutError("timed out")
            data += piece
    return bytes(data)


def _unpack(package: bytes) -> Runtime:
    """Take our files out of the npm package, whose checksum must already have been checked."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(package)) as tar:
        for member in tar:
            name = member.name.removeprefix("package/")
            if name in FILES and (file := tar.extractfile(member)):
                files[name] = file.read()
    return files
